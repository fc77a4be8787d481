"""Recognises the rules files that 0.1.0 and 0.2.0 wrote, in spellings that are now slips."""

from collections.abc import Mapping

from cardrules._rules.table_rules import TableRules
from cardrules._text.rules_data import changes_to_data
from cardrules._text.syntax import has_comment

_KEYS_OF_0_1 = """
name terms decks penetration burn_cards ranks points target dealer_stands_on dealer_hits_soft_17
dealer_up_cards hole_card dealer_natural_takes dealer_pushes_on min_stand_total auto_stand
max_doubles double_on double_max_cards double_after_split hit_after_double double_for_less
free_double_on max_hands split_on hit_after_split resplit_aces hit_split_aces double_split_aces
natural_after_split free_split_on surrender surrender_against_ace surrender_max_cards
surrender_after_split surrender_after_double insurance insurance_pays natural_pays ranking bonuses
ties natural_ties min_bet max_bet chip max_boxes max_boxes_per_player max_back_bets face_down
side_bets
"""
_OTHER_KEYS_OF_0_2 = """
half_points ace_points two_aces_total cards_dealt max_hand_cards custom_cards banker_chooses
banker_min_stand_total banker_stops_on banker_compares_early bank_passes switch_second_cards
redraw_on first_ace_gets_one_card double_after_hit max_double_bets natural_collects max_raise
boxes_per_bet face_down_draws extends $schema
"""
_LATER_SIDE_BETS = "over_13", "under_13", "super_sevens"


def is_released_file(text: str, given: Mapping[str, object], rules: TableRules) -> bool:
    """Whether this is such a release's full file, edited or not, or its brief file as written."""
    required = set(_KEYS_OF_0_1.split())
    if not given.keys() <= required.union(_OTHER_KEYS_OF_0_2.split()):
        return False
    brief = {"name": rules.name} | changes_to_data(rules)
    if any(bet.name in _LATER_SIDE_BETS for bet in rules.side_bets):
        brief["side_bets"] = given.get("side_bets")  # Those releases could not write "extends".
    is_brief = list(given.items()) == list(brief.items()) and not has_comment(text)
    return is_brief or required <= given.keys()
