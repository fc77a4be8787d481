"""The fields that the kernel supports. Rules that set any other are played by the engine."""

from collections.abc import Mapping

from cardrules._rules.conditions import Also
from cardrules._rules.custom_card import CustomCard
from cardrules._rules.hand_class import HandClass
from cardrules._rules.side_bet import PayLine, SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import Card

_CONDITIONS = """min_cards max_cards total min_total max_total aces_low ranks suit only_ranks
    contains colour same_rank same_suit same_colour straight soft bust natural first"""

KERNEL_FIELDS: Mapping[type, str] = {
    TableRules: """name terms decks penetration burn_cards ranks points target dealer_stands_on
        dealer_hits_soft_17 dealer_up_cards hole_card dealer_natural_takes dealer_pushes_on
        min_stand_total auto_stand max_doubles double_on double_max_cards double_after_split
        hit_after_double double_for_less free_double_on max_hands split_on hit_after_split
        resplit_aces hit_split_aces double_split_aces natural_after_split free_split_on surrender
        surrender_against_ace surrender_max_cards surrender_after_split surrender_after_double
        insurance insurance_pays natural_pays ranking bonuses ties natural_ties min_bet max_bet
        chip max_boxes max_boxes_per_player max_back_bets face_down side_bets banker_chooses
        banker_min_stand_total banker_stops_on banker_compares_early bank_passes half_points
        ace_points two_aces_total cards_dealt switch_second_cards redraw_on first_ace_gets_one_card
        double_after_hit max_double_bets natural_collects max_raise boxes_per_bet
        face_down_draws win_pays max_hand_cards custom_cards""",
    CustomCard: "card points copies",
    HandClass: f"""{_CONDITIONS} name pays after_split after_double dealer_too ends_hand
        dealer_only collects""",
    SideBet: "name looks_at lines min_bet max_bet",
    PayLine: f"{_CONDITIONS} name pays dealer_natural also",
    Also: f"{_CONDITIONS} looks_at",
    Card: "rank suit label",
}
