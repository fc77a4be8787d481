"""Rounds with known results, many of them faults reported against other blackjack engines."""

from cardrules import Bet
from cardrules.presets import BLACKJACK, CASINO, EUROPEAN, PONTOON
from cardrules.testing import check_round
from tests.engine.helpers import blackjack


def test_a_natural_pays_3_to_2_exactly_and_the_dealer_draws_nothing():
    check_round(BLACKJACK, "AS 5D KH 6C", bets=5, net="7.5")


def test_two_naturals_push():
    check_round(BLACKJACK, "AS KD KH AC", net=0)


def test_a_dealer_natural_ends_the_round_before_anyone_acts():
    check_round(BLACKJACK, "5S KD 6H AC", net=-10)


def test_a_bust_loses_and_the_dealer_draws_nothing():
    check_round(BLACKJACK, "TS 6D 6H TC 9S", "hit", net=-10)


def test_two_aces_and_a_ten_are_a_hard_12():
    check_round(BLACKJACK, "AS TD AH 9C TS 8D", "hit hit stand", net=10)


def test_s17_stands_on_ace_six():
    check_round(BLACKJACK, "TS 6D 8H AC", "stand", net=10)


def test_h17_draws_to_a_three_card_soft_17():
    check_round(blackjack(dealer_hits_soft_17=True), "TS 2D 8H AC 4S 2H", "stand", net=-10)


def test_h17_stands_on_a_hard_17_that_holds_an_ace():
    check_round(blackjack(dealer_hits_soft_17=True), "TS TD 8H 6C AS", "stand", net=10)


def test_a_double_gets_one_card_even_on_a_low_total():
    check_round(BLACKJACK, "5S 6D 4H TC 2S 9H", "double", net=20)


def test_no_double_surrender_or_insurance_after_a_hit_or_at_a_table_without_them():
    check_round(
        BLACKJACK, "2S AD 3H 8C 5S TH", "!insure !surrender !split hit !double hit stand", net=10
    )


def test_two_boxes_share_one_bankroll():
    check_round(
        BLACKJACK,
        "5S 8S TD 6H 8H 7C 9S",
        "double !double !split stand",
        bets=[Bet("ann", 10), Bet("ann", 10)],
        bankrolls={"ann": 30},
        net=10,
    )


def test_king_and_ten_are_not_a_pair_by_rank():
    check_round(BLACKJACK, "KS 9D TH 9C", "!split stand", net=10)


def test_split_aces_get_one_card_each_and_ace_king_is_then_a_plain_21():
    check_round(BLACKJACK, "AS 9D AH 9C KS AD", "split", net=0)


def test_a_split_21_pushes_a_dealers_three_card_21():
    check_round(BLACKJACK, "AS 9D AH 2C KS QD TH", "split", net=0)


def test_four_hands_and_no_more_with_a_double_after_the_split():
    check_round(
        BLACKJACK,
        "8S 7D 8H TC 8D 8C 8S 3H TH TD 9S",
        "split split split !split stand double stand stand",
        net=20,
    )


def test_a_bust_split_hand_stays_lost_when_the_dealer_busts():
    check_round(BLACKJACK, "8S 6D 8H TC 7S TH TD KS", "split hit stand", net=0)


def test_late_surrender_gives_half_back_and_not_after_a_split():
    check_round(
        CASINO,
        "TS 8S TD 6H 8H 9C 7S TH",
        "surrender split !surrender stand stand",
        bets={"ann": 5, "bob": 10},
        net={"ann": "-2.5", "bob": -20},
    )


def test_early_surrender_comes_before_the_peek():
    check_round(blackjack(surrender="early"), "TS KD 6H AC", "!hit surrender", net=-5)


def test_late_surrender_without_a_peek_loses_everything_to_a_natural():
    check_round(blackjack(surrender="late", hole_card="none"), "TS KD 6H AC", "surrender", net=-10)


def test_an_insured_natural_wins_even_money_either_way_dealer_has_one():
    check_round(CASINO, "AS AD KH KC", "insure", net=10)


def test_an_insured_natural_wins_even_money_either_way_dealer_has_none():
    check_round(CASINO, "AS AD KH 5C", "insure", net=10)


def test_everyone_is_asked_about_insurance_before_the_first_player_acts():
    check_round(
        CASINO,
        "TS TD AD TH 9H 8C",
        "!stand insure !stand decline !insure stand stand",
        bets={"ann": 10, "bob": 10},
        net={"ann": 5, "bob": 0},
    )


def test_without_a_hole_card_insurance_on_a_bust_hand_is_still_paid():
    check_round(EUROPEAN, "TS AD 6H TH KC", "insure hit", net=0)


def test_without_a_hole_card_a_natural_takes_the_double_too():
    check_round(EUROPEAN, "5S KD 6H TH AC", "double", net=-20)


def test_original_bets_only_a_bust_split_hand_and_a_double_lose_one_bet_between_them():
    check_round(
        blackjack(hole_card="none", dealer_natural_takes="original"),
        "8S KD 8H 7S TH 3D 9C AC",
        "split hit double",
        net=-10,
    )


def test_a_back_bettor_who_declines_a_split_stays_on_the_first_hand():
    check_round(
        CASINO,
        "9S TD 9H 8C TS 7H",
        "split decline follow stand stand",
        bets=[Bet("ann", 10, behind={"bob": 20, "cat": 5})],
        net={"ann": 0, "bob": 20, "cat": 0},
    )


def test_pontoon_a_pontoon_pays_2_to_1():
    check_round(PONTOON, "AS 5D KH 6C", net=20)


def test_pontoon_the_dealers_pontoon_beats_the_players():
    check_round(PONTOON, "AS AD KH QC", net=-10)


def test_pontoon_no_sticking_on_14_and_the_dealer_wins_a_tie():
    check_round(PONTOON, "TS TD 4H 8C 4S", "!stand hit stand", net=-10)


def test_pontoon_a_bought_five_card_trick_of_14_beats_21_at_2_to_1_on_the_whole_stake():
    check_round(PONTOON, "2S TD 3H 6C 2D 3S 4H 5D", "double !double hit hit", net=40)


def test_pontoon_the_dealer_stops_at_five_cards_and_that_trick_beats_a_higher_one():
    check_round(PONTOON, "5S 2D 4H 2C 4D 4S 4C 3D 3S 2H", "hit hit hit", net=-10)


def test_pontoon_a_soft_21_does_not_stick_by_itself_a_hard_21_does():
    check_round(PONTOON, "AS TD 4H TC 6S TH", "hit double", net=20)


def test_pontoon_aces_resplit_to_three_hands_and_a_split_pontoon_beats_21():
    check_round(
        PONTOON, "AS TD AH 5C AD KS AC 7H 9D 6S", "split split !split hit stand stand", net=0
    )
