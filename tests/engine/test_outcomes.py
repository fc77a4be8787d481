"""Every pairing of a player's result with a dealer's."""

from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from cardrules import FIVE_CARD_TRICK, NATURAL, HandClass, Outcome, Reason
from cardrules.testing import check_round
from tests.engine.helpers import blackjack, position, spades

# name: (cards, strength); a natural beats a trick, which beats any total.
HANDS = {
    "17": ("T7", 17),
    "18": ("T8", 18),
    "20": ("TT", 20),
    "21": ("T56", 21),
    "trick of 14": ("22334", 30),
    "trick of 21": ("2234T", 30),
    "natural": ("AK", 40),
    "bust": ("T6T", 0),
}
TIES = {"push": 0, "dealer": -1, "player": 1}


@pytest.mark.parametrize("ties, natural_ties", list(product(TIES, [None, *TIES])))
def test_every_pairing(ties, natural_ties):
    rules = blackjack(
        ranking=(NATURAL, FIVE_CARD_TRICK),
        hole_card="no_peek",
        ties=ties,
        natural_ties=natural_ties,
    )
    for player, dealer in product(HANDS, repeat=2):
        (mine, my_strength), (theirs, their_strength) = HANDS[player], HANDS[dealer]
        actions = "hit " * (len(mine) - 2) + ("stand" if player in ("17", "18", "20") else "")
        cards = spades(mine[0] + theirs[0] + mine[1] + theirs[1] + mine[2:] + theirs[2:])
        tie = TIES[natural_ties or ties if player == "natural" else ties]
        sign = (my_strength > their_strength) - (my_strength < their_strength) or tie
        sign = -1 if player == "bust" else sign
        ratio = {40: Fraction(3, 2), 30: 2}.get(my_strength, 1) if sign > 0 else 1
        (result,) = position(rules, cards, actions).results
        assert result.net == 10 * sign * ratio, (player, dealer)
        assert result.outcome is [Outcome.PUSH, Outcome.WIN, Outcome.LOSE][sign]


@pytest.mark.parametrize(
    "rules, cards, actions, reason",
    [
        (blackjack(), "TT98", "stand", Reason.HIGHER_TOTAL),
        (blackjack(), "TT78", "stand", Reason.LOWER_TOTAL),
        (blackjack(), "TT88", "stand", Reason.TIE),
        (blackjack(), "TT68T", "hit", Reason.BUST),
        (blackjack(), "TT66T", "stand", Reason.DEALER_BUST),
        (blackjack(), "ATK8", "", Reason.HAND_CLASS),
        (blackjack(), "TT8A", "", Reason.DEALER_NATURAL),
        (blackjack(ranking=[FIVE_CARD_TRICK]), "T282222", "stand", Reason.DEALER_CLASS),
        (blackjack(dealer_pushes_on=22), "TT666", "stand", Reason.DEALER_PUSHES),
        (blackjack(surrender="late"), "TT68", "surrender", Reason.SURRENDERED),
    ],
)
def test_the_reason(rules, cards, actions, reason):
    assert [result.reason for result in position(rules, spades(cards), actions).results] == [reason]


SEVENS = HandClass(name="three sevens", ranks="7 7 7", pays=5)


def test_a_bonus_changes_only_what_a_win_pays():
    rules = blackjack(bonuses=[SEVENS])
    table = check_round(rules, spades("7T797"), "hit", net=50)
    assert table.results[0].hand_class == SEVENS
    check_round(rules, spades("7T7576"), "hit", net=0)


def test_the_highest_ratio_is_paid_and_a_lower_bonus_takes_nothing_away():
    small = HandClass(name="any three", min_cards=3, pays="1:2")
    large = HandClass(name="hearts", suit="hearts", max_cards=3, pays=9)
    check_round(blackjack(bonuses=[small, large, SEVENS]), "7H TS 7H 9S 7H", "hit", net=90)
    table = check_round(blackjack(bonuses=[small]), spades("7T797"), "hit", net=10)
    assert table.results[0].hand_class is None


def test_a_bonus_never_ends_a_hand():
    rules = blackjack(bonuses=[FIVE_CARD_TRICK])
    check_round(rules, spades("2T27223T"), "hit hit hit hit", net=20)


def test_a_hand_ranks_by_the_first_class_that_it_matches():
    low, high = HandClass(name="21", total=21, pays=2), SEVENS
    check_round(blackjack(ranking=[low, high]), spades("7T797"), "hit", net=20)
    check_round(blackjack(ranking=[high, low]), spades("7T797"), "hit", net=50)


def test_a_class_above_the_natural_beats_it():
    rules = blackjack(ranking=[SEVENS, NATURAL], hole_card="none")
    check_round(rules, spades("7A77"), "hit", net=50)


def test_a_class_may_exclude_split_and_doubled_hands():
    strict = evolve(SEVENS, after_split=False, after_double=False)
    for bonus, pay in ((SEVENS, 5), (strict, 1)):
        rules = blackjack(bonuses=[bonus])
        check_round(rules, spades("7T787"), "double", net=20 * pay)
        check_round(rules, spades("7T7777T"), "split hit stand", net=10 * pay)


def test_without_the_natural_in_the_ranking_there_are_none():
    rules = blackjack(ranking=(), insurance=True)
    check_round(rules, spades("ATK9"), net=10)
    check_round(rules, spades("5A6KT"), "!insure hit", net=0)


@pytest.mark.parametrize("ratio, net", [("6:5", 6), (1.2, 6), ("7:3", "35/3"), (1, 5)])
def test_a_natural_pays_its_ratio_exactly(ratio, net):
    check_round(blackjack(natural_pays=ratio), spades("A9K9"), bets=5, net=net)


def test_what_is_paid_back_rounds_down_to_the_chip():
    rules = blackjack(chip=1, surrender="late")
    assert type(check_round(rules, spades("A9K9"), bets=5, net=7).bankrolls["ann"]) is int
    check_round(rules, spades("T969"), "surrender", bets=5, net=-3)
    check_round(blackjack(chip="2.5"), spades("A9K9"), bets="7.5", net=10)


def test_whole_money_is_an_int():
    table = check_round(blackjack(), spades("5T67T"), "double", bets="2.5", net=5)
    (result,) = table.results
    assert {type(result.stake), type(result.net), type(table.bankrolls["ann"])} == {int}


@pytest.mark.parametrize(
    "fields, cards, actions, reason",
    [
        ({"ties": "player"}, "TT88", "stand", Reason.TIE),
        ({"ties": "dealer"}, "TT88", "stand", Reason.TIE),
        ({"ranking": [FIVE_CARD_TRICK]}, "2T28 222", "hit hit hit", Reason.HAND_CLASS),
        ({"hole_card": "none", "surrender": "late"}, "TT6 A", "surrender", Reason.DEALER_NATURAL),
        (
            {"hole_card": "none", "dealer_natural_takes": "original"},
            "TT6 T A",
            "double",
            Reason.BUST,
        ),
    ],
)
def test_the_reason_when_the_result_waited_for_the_dealer(fields, cards, actions, reason):
    (result,) = position(blackjack(**fields), spades(cards), actions).results
    assert result.reason is reason


def test_natural_ties_is_only_for_two_naturals():
    two_cards = HandClass(name="two cards", max_cards=2, dealer_too=True)
    rules = blackjack(ranking=[two_cards, NATURAL], natural_ties="player", hole_card="no_peek")
    check_round(rules, spades("ATK9"), net=0)
    check_round(rules, spades("TT9A"), "stand", net=0)
    check_round(rules, spades("ATKA"), net=10)


def test_a_natural_that_would_lose_its_tie_waits_though_other_ties_are_won():
    rules = blackjack(ties="player", natural_ties="dealer", hole_card="no_peek")
    check_round(rules, spades("ATKA"), net=-10)


def test_a_class_that_wins_its_tie_is_paid_at_once():
    twenty = HandClass(name="twenty", total=20, dealer_too=True)
    rules = blackjack(
        ranking=[twenty, NATURAL], ties="player", natural_ties="dealer", hole_card="none"
    )
    check_round(rules, spades("TTT"), "stand", net=10)


def test_a_bonus_at_the_same_ratio_is_not_the_class_paid():
    bonus = HandClass(name="twenty-one", total=21, pays="3:2")
    (result,) = position(blackjack(bonuses=[bonus]), spades("A9K8")).results
    assert result.hand_class == NATURAL


def test_the_dealer_holds_only_the_classes_marked_so():
    twenty = HandClass(name="twenty", total=20)
    check_round(blackjack(ranking=[twenty]), spades("5T6T T"), "hit", net=10)
    check_round(
        blackjack(ranking=[evolve(twenty, dealer_too=True)]), spades("5T6T T"), "hit", net=-10
    )


def test_one_split_card_is_in_no_class():
    eight = HandClass(name="eight", total=8, ends_hand=True, pays=5)
    check_round(blackjack(ranking=[eight]), spades("8T87 T T"), "split stand stand", net=20)


def test_a_suited_class_ends_at_its_last_card():
    flush = HandClass(name="flush", suit="same", max_cards=3, pays=5)
    rules = blackjack(bonuses=[flush])
    check_round(rules, "5S TH 6S 7H 7S", "hit stand", net=50)
    check_round(rules, "5S TH 6S 7H 2S 5S", "hit hit stand", net=10)


def test_a_whole_payment_on_a_broken_stake_is_an_int():
    table = position(blackjack(), spades("TT98"), "stand", bets="2.5", bankrolls={"ann": "2.5"})
    assert (table.bankrolls["ann"], type(table.bankrolls["ann"])) == (5, int)
