"""What players and other programs call our keys and names, and how their values become ours.

These words only make hints. None is accepted, because programs disagree on what some of them mean.
"""

from collections.abc import Callable
from typing import NamedTuple

from attrs import evolve

from cardrules._rules.custom_card import CustomCard
from cardrules._rules.hand_class import HAND_CLASSES, NATURAL
from cardrules._rules.ready_side_bets import SIDE_BETS
from cardrules._text.spellings import EXTENDS, PUSH, read_value, squashed
from cardrules._values import kinds
from cardrules._values.errors import BadValue
from cardrules.presets import ZAPPIT

_LOWEST_STIFF_HAND = 12
JOKER = CustomCard("JS:joker", points=0)
_WILD = CustomCard("JS:wild", points=range(1, 12))

Translation = Callable[[object], object]
"""From their value to ours. Raises ``BadValue`` where that would be a guess."""


class Counterpart(NamedTuple):
    key: str
    translate: Translation


def unchanged(value: object) -> object:
    return value


def _unclear(value: object) -> object:
    raise BadValue


def _yes_no(on: object, off: object = None) -> Translation:
    """Translates true to ``on`` and false to ``off``. False is unclear if there is no ``off``."""

    def translate(value: object) -> object:
        ours = on if read_value(kinds.Flag(), value) else off
        return _unclear(value) if ours is None else ours

    return translate


opposite = _yes_no(False, True)


def _plus(more: int) -> Translation:
    count = kinds.Whole(0, kinds.MAX_TOTAL)
    return lambda value: count.check(read_value(count, value)) + more


def _totals_worth_a_redraw(value: object) -> object:
    totals = kinds.Totals()
    lowest = min(totals.check(read_value(totals, value)), default=0)
    return value if lowest >= _LOWEST_STIFF_HAND else _unclear(value)


def _zap(value: object) -> object:
    return _yes_no(ZAPPIT.redraw_on, ())(value) if isinstance(value, bool) else value


def _charlie(value: object) -> object:
    cards = 5 if value is True else read_value(kinds.Whole(5, 7), value)
    charlies = (each for each in HAND_CLASSES.values() if each.name.endswith("_charlie"))
    return [NATURAL.name, *(each.name for each in charlies if each.min_cards == cards)]


def _copies_of(card: CustomCard) -> Translation:
    copies = kinds.Whole(1, 100)
    return lambda value: evolve(
        card, copies=2 if value is True else copies.check(read_value(copies, value))
    )


def _by_word(*rows: tuple[str, Translation, str]) -> dict[str, Counterpart]:
    return {
        squashed(word): Counterpart(key, translate)
        for key, translate, words in rows
        for word in words.split()
    }


# Words such as "allow", "no" and "enabled" around these are understood by `hints`.
OTHER_KEYS = _by_word(
    (EXTENDS, unchanged, "base based_on preset parent inherit inherits template game variant"),
    ("name", unchanged, "title label table_name game_name"),
    ("terms", unchanged, "words labels names vocabulary terminology"),
    ("decks", unchanged, "deck num_decks n_decks number_of_decks deck_count decks_in_shoe packs"),
    ("decks", _yes_no("infinite"), "infinite_deck infinite_decks infinite_shoe"),
    ("decks", _unclear, "shoe shoe_size"),
    ("penetration", unchanged, "pen deck_penetration shoe_penetration"),
    ("penetration", _yes_no(0), "csm continuous_shuffle shuffle_every_round shuffle_every_hand"),
    ("penetration", _unclear, "cut_card shuffle_point shuffle_at reshuffle_at reshuffle_threshold"),
    ("burn_cards", unchanged, "burn burn_count"),
    ("ranks", _unclear, "deck_composition deck_size remove_tens spanish_deck"),
    ("points", unchanged, "card_values values card_points rank_values"),
    ("points", _unclear, "ace_value"),
    ("custom_cards", _copies_of(JOKER), "joker jokers num_jokers joker_count jokers_per_deck"),
    ("custom_cards", _copies_of(_WILD), "wild wilds wild_card wild_cards"),
    ("custom_cards", _unclear, "extra_cards special_cards added_cards joker_value joker_points"),
    ("max_hand_cards", unchanged, "max_cards card_limit hand_limit max_hand_size"),
    ("half_points", unchanged, "halves half_point half_values fractional_points"),
    ("ace_points", _unclear, "ace_values ace_by_cards variable_ace flexible_ace"),
    ("two_aces_total", unchanged, "two_aces double_ace double_aces pair_of_aces aces_total"),
    ("cards_dealt", unchanged, "initial_cards starting_cards first_cards deal_cards hand_size"),
    ("cards_dealt", _yes_no(1, 2), "one_card_deal"),
    ("banker_chooses", unchanged, "banker_decides bank_chooses dealer_chooses dealer_decides"),
    ("banker_chooses", _unclear, "banker bank player_banker player_banks player_dealer"),
    ("banker_min_stand_total", unchanged, "banker_min banker_minimum banker_needs bank_needs"),
    ("banker_stops_on", unchanged, "bank_stops_on banker_must_stand_on banker_must_stick_on"),
    ("banker_compares_early", unchanged, "compare compare_early open_hands open_early catch"),
    ("bank_passes", _yes_no("in_turn", "never"), "rotate_bank rotate_banker rotate_dealer"),
    ("bank_passes", _yes_no("in_turn", "never"), "bank_rotates banker_rotates dealer_rotates"),
    ("bank_passes", _yes_no("to_top_class", "never"), "pontoon_takes_bank natural_takes_bank"),
    ("bank_passes", _unclear, "pass_bank pass_the_bank change_banker next_banker"),
    ("max_raise", _unclear, "raise raising raises bet_after_first_card"),
    ("max_raise", unchanged, "raise_limit raise_up_to"),
    ("max_doubles", unchanged, "max_buys"),
    ("max_doubles", _yes_no(None, 0), "buy buying"),
    ("max_double_bets", unchanged, "max_buy buy_limit buy_up_to"),
    ("double_after_hit", unchanged, "buy_after_twist buy_after_twisting"),
    ("face_down_draws", _yes_no("doubles", "none"), "buy_face_down bought_cards_face_down"),
    ("face_down_draws", _yes_no("all", "none"), "hidden_draws draw_face_down hit_face_down"),
    ("natural_collects", unchanged, "pontoon_collects blackjack_collects banker_collects"),
    ("natural_collects", _yes_no(2, 1), "banker_wins_double bank_wins_double pay_double"),
    ("switch_second_cards", unchanged, "switch switching swap swap_cards switch_cards"),
    ("switch_second_cards", unchanged, "blackjack_switch swap_second_cards switch_top_cards"),
    ("redraw_on", _zap, "zap zap_on zap_totals zapping zappit"),
    ("redraw_on", unchanged, "redraw redraw_totals burn_on burning burn_totals mulligan"),
    ("first_ace_gets_one_card", unchanged, "ace_one_card one_card_on_ace one_card_to_ace"),
    ("boxes_per_bet", unchanged, "hands_per_bet linked_boxes linked_hands"),
    ("boxes_per_bet", _yes_no(2, 1), "two_hands two_boxes"),
    ("min_stand_total", unchanged, "min_stick stick_on min_stand"),
    ("target", unchanged, "target_score target_total goal bust_over bust_limit blackjack_value"),
    ("dealer_stands_on", unchanged, "dealer_stand dealer_stands_at dealer_stand_value stand_on"),
    ("dealer_hits_soft_17", unchanged, "h17 hit_17 hit_soft_17 hit_on_soft_17 hits_soft_17"),
    ("dealer_hits_soft_17", opposite, "s17 stand_17 stand_soft_17 stand_on_soft_17 stay_soft_17"),
    ("dealer_hits_soft_17", opposite, "dealer_stands_soft_17 dealer_stands_on_soft_17"),
    ("dealer_hits_soft_17", opposite, "dealer_sticks_on_soft_17 dealer_stands_on_all_17s"),
    ("dealer_hits_soft_17", _unclear, "soft_17 dealer_soft_17"),
    ("dealer_up_cards", _yes_no(2, 1), "double_exposure"),
    ("hole_card", _yes_no("peek", "no_peek"), "peek peeks dealer_peeks dealer_checks_blackjack"),
    ("hole_card", _yes_no("peek", "no_peek"), "peek_for_blackjack dealer_peeks_for_blackjack"),
    ("hole_card", _yes_no("none", "peek"), "enhc nhc european no_hole_card european_no_hole_card"),
    ("dealer_natural_takes", _yes_no("original", "all"), "obo original_bets_only"),
    ("dealer_pushes_on", _yes_no(22, "none"), "push_22 dealer_22_pushes"),
    ("max_doubles", _yes_no(1, 0), "double doubling double_down"),
    ("max_doubles", _unclear, "redouble redoubling"),
    ("double_on", unchanged, "double_totals double_range double_rule double_restriction"),
    ("double_on", _yes_no("any"), "doa da2 double_any double_any_two double_on_any_two_cards"),
    ("double_on", _yes_no([9, 10, 11]), "d9"),
    ("double_on", _yes_no([10, 11]), "d10"),
    ("double_after_split", unchanged, "das double_down_after_split"),
    ("double_after_split", opposite, "ndas"),
    ("max_hands", unchanged, "max_split_hands split_hands split_to resplit_to"),
    ("max_hands", _plus(1), "max_splits splits num_splits"),
    ("max_hands", _plus(2), "max_resplits resplits"),
    ("max_hands", _yes_no(4, 1), "split splitting"),
    ("max_hands", _yes_no(4, 2), "resplit resplitting"),
    ("max_hands", _unclear, "split_limit resplit_limit"),
    ("split_on", _yes_no("value", "rank"), "split_by_value split_unlike_tens split_any_tens"),
    ("resplit_aces", unchanged, "rsa"),
    ("resplit_aces", opposite, "nrsa"),
    ("hit_split_aces", unchanged, "hsa draw_to_split_aces hit_after_split_aces"),
    ("hit_split_aces", opposite, "nhsa split_aces_one_card one_card_on_split_aces"),
    ("double_split_aces", unchanged, "dsa double_after_split_aces"),
    ("natural_after_split", unchanged, "blackjack_after_split"),
    ("surrender", unchanged, "surrender_type surrender_rule"),
    ("surrender", _yes_no("late", "none"), "surrender"),
    ("surrender", _yes_no("late"), "ls late_surrender"),
    ("surrender", _yes_no("early"), "es early_surrender"),
    ("surrender_after_double", unchanged, "ddr rescue double_down_rescue"),
    ("insurance_pays", unchanged, "insurance_payout insurance_odds"),
    ("natural_pays", unchanged, "blackjack_pays blackjack_payout blackjack_odds bj_pays bj_payout"),
    ("natural_pays", unchanged, "natural_payout pontoon_pays pontoon_payout"),
    ("natural_pays", _unclear, "payout blackjack_multiplier"),
    ("win_pays", unchanged, "win_payout win_odds wins_pay regular_payout"),
    ("win_pays", _unclear, "commission vig vigorish"),
    ("ranking", _charlie, "charlie charlie_cards charlie_rule n_card_charlie"),
    ("ranking", _yes_no([NATURAL.name, "five_card_trick"]), "five_card_trick 5_card_trick"),
    ("ranking", _yes_no([NATURAL.name, "five_card_charlie"]), "five_card_charlie 5_card_charlie"),
    ("ranking", _yes_no([NATURAL.name, "six_card_charlie"]), "six_card_charlie 6_card_charlie"),
    ("ranking", _yes_no([NATURAL.name, "seven_card_charlie"]), "seven_card_charlie 7_card_charlie"),
    ("ties", unchanged, "tie push pushes tie_rule"),
    ("ties", _yes_no("dealer", "push"), "dealer_wins_ties banker_wins_ties ties_lose"),
    ("ties", _yes_no("player", "push"), "player_wins_ties"),
    ("min_bet", unchanged, "minimum minimum_bet table_min table_minimum min_wager min_stake"),
    ("max_bet", unchanged, "maximum maximum_bet table_max table_maximum max_wager max_stake"),
    ("chip", unchanged, "chip_size smallest_chip bet_increment"),
    ("max_boxes", unchanged, "boxes seats spots max_seats max_players players num_players"),
    ("max_back_bets", _unclear, "bet_behind back_betting"),
    *(("side_bets", _yes_no([name]), name) for name in SIDE_BETS),
)

OTHER_BACCARAT_KEYS = OTHER_KEYS | _by_word(
    ("wagers", _unclear, "commission banker_commission vig vigorish"),
    ("wagers", _unclear, "bets payouts paytable banker_pays banker_payout tie_pays tie_payout"),
    ("burn_by_first_card", unchanged, "burn burn_card burn_cards"),
    ("player_draws_on", _unclear, "player_stands_on player_draws player_hits_on"),
    ("banker_draws_against", _unclear, "tableau draw_table third_card_rule banker_rules"),
    ("totals_wrap_at", unchanged, "modulo modulus"),
)

SECOND_MEANINGS = _by_word(
    ("redraw_on", _totals_worth_a_redraw, "burn"), ("min_cards", _plus(0), "cards")
)
"""What a word means instead, if its value fits. A Pontoon player burns a hand of 14."""

OTHER_ENTRY_KEYS = _by_word(
    ("name", unchanged, "title label"),
    ("pays", unchanged, "pay payout odds ratio"),
    ("total", unchanged, "sum score value points"),
    ("ranks", unchanged, "cards"),
    ("only_ranks", unchanged, "made_of only_cards all_of"),
    ("dealer_too", unchanged, "banker_too bank_too"),
    ("dealer_only", unchanged, "banker_only bank_only"),
    ("collects", unchanged, "collect takes multiple multiplier"),
    ("min_cards", _unclear, "num_cards card_count"),
    ("min_total", unchanged, "total_min min_sum min_score at_least"),
    ("max_total", unchanged, "total_max max_sum max_score at_most"),
    ("min_total", _unclear, "over above"),
    ("max_total", _unclear, "under below"),
    ("aces_low", unchanged, "ace_low low_aces aces_count_one"),
    ("contains", unchanged, "has holds holding includes with card custom_card"),
    ("colour", unchanged, "color"),
    ("colour", _yes_no("red"), "red all_red"),
    ("colour", _yes_no("black"), "black all_black"),
    ("same_colour", unchanged, "same_color one_colour one_color coloured colored"),
    ("same_colour", opposite, "mixed mixed_colours mixed_colors"),
    ("same_suit", unchanged, "suited flush one_suit"),
    ("same_suit", opposite, "unsuited offsuit"),
    ("same_rank", unchanged, "pair trips three_of_a_kind"),
    ("straight", unchanged, "run sequence consecutive"),
    ("soft", opposite, "hard"),
    ("bust", unchanged, "busts busted"),
    ("natural", unchanged, "blackjack bj pontoon"),
    ("dealer_natural", unchanged, "dealer_blackjack dealer_bj"),
    ("winner", unchanged, "wins result outcome"),
    ("wins_by", unchanged, "margin win_by difference"),
    ("first", unchanged, "first_cards"),
    ("also", _unclear, "and when if dealer player dealer_hand"),
    ("pays", _yes_no(PUSH), "push pushes"),
    ("lines", _unclear, "paytable payouts pay_lines"),
    ("min_bet", unchanged, "minimum minimum_bet"),
    ("max_bet", unchanged, "maximum maximum_bet"),
)
"""Other words for the keys of a hand class, a side bet or a pay line."""

OTHER_CARD_KEYS = _by_word(
    ("card", _unclear, "name label title id face rank suit"),
    ("points", unchanged, "value values worth score counts counts_as total"),
    ("points", _unclear, "wild joker"),
    ("copies", unchanged, "count number quantity qty amount per_deck"),
)
"""Other words for the keys of a custom card."""

OTHER_NAMES = {
    squashed(word): name
    for name, words in {
        "hit": "twist draw",
        "stand": "stick stay",
        "double": "buy double_down",
        "insure": "insurance",
        "raise": "bet_more up",
        "compare": "open catch",
        "switch": "swap blackjack_switch",
        "redraw": "zap burn mulligan",
        "double_down_madness": "ddm madness",
        "natural": "blackjack bj pontoon",
        "five_card_charlie": "charlie",
        "ban_luck": "ban_nag chinese_blackjack",
        "seven_and_a_half": "7.5 7½ sette_e_mezzo siete_y_media",
        "seventeen_and_four": "17+4 17_und_4 siebzehn_und_vier",
        "punto_banco": "baccarat mini_baccarat",
        "over_13": "over over_thirteen",
        "under_13": "under under_thirteen",
        "super_sevens": "super_7 super_7s",
        "21+3": "twenty_one_plus_three 21_plus_3",
    }.items()
    for word in words.split()
}
"""Other names for actions, hand classes, side bets and presets."""
