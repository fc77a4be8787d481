"""Recognises the rules files that 0.1.0 and 0.2.0 wrote, in spellings that are now slips."""

from cardrules._text.reader import Reading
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


def is_released_file(text: str, reading: Reading) -> bool:
    """Whether this is such a release's full file, edited or not, or its brief file as written."""
    required = set(_KEYS_OF_0_1.split())
    if required <= reading.given.keys() <= required.union(_OTHER_KEYS_OF_0_2.split()):
        return True
    brief = {"name": reading.rules.name} | changes_to_data(reading.rules)
    return list(reading.given.items()) == list(brief.items()) and not has_comment(text)
