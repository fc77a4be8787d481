"""The fields of the rules that the analyser supports. Rules that set any other are refused."""

from collections.abc import Iterable, Iterator, Mapping

import attrs

from cardrules._judging.deck import deck_of
from cardrules._rules.conditions import Also
from cardrules._rules.custom_card import CustomCard
from cardrules._rules.fields import changed_fields
from cardrules._rules.hand_class import HandClass
from cardrules._rules.scoring import points_of, total_in_words
from cardrules._rules.side_bet import PayLine, SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import Card
from cardrules.analysis._model.limits import unsupported

_CONDITIONS = """min_cards max_cards total min_total max_total aces_low ranks suit only_ranks
    contains colour same_rank same_suit same_colour straight soft bust natural first"""

ANALYSER_FIELDS: Mapping[type, str] = {
    TableRules: """name terms decks penetration burn_cards ranks points target dealer_stands_on
        dealer_hits_soft_17 dealer_up_cards hole_card dealer_natural_takes dealer_pushes_on
        min_stand_total auto_stand max_doubles double_on double_max_cards double_after_split
        hit_after_double double_for_less free_double_on max_hands split_on hit_after_split
        resplit_aces hit_split_aces double_split_aces natural_after_split free_split_on surrender
        surrender_against_ace surrender_max_cards surrender_after_split surrender_after_double
        insurance insurance_pays natural_pays ranking bonuses ties natural_ties min_bet max_bet
        chip max_boxes max_boxes_per_player max_back_bets face_down side_bets banker_chooses
        banker_min_stand_total banker_stops_on banker_compares_early bank_passes half_points
        ace_points two_aces_total cards_dealt double_after_hit max_double_bets natural_collects
        max_raise face_down_draws boxes_per_bet switch_second_cards redraw_on
        first_ace_gets_one_card custom_cards max_hand_cards win_pays""",
    HandClass: f"""name pays after_split after_double dealer_too ends_hand dealer_only collects
        {_CONDITIONS}""",
    CustomCard: "card points copies",
    Card: "rank suit label",
    SideBet: "name looks_at lines min_bet max_bet",
    PayLine: f"name pays dealer_natural also {_CONDITIONS}",
    Also: f"looks_at {_CONDITIONS}",
}


def unsupported_fields(value: attrs.AttrsInstance, supported: Mapping[type, str]) -> Iterator[str]:
    """Yield the fields that are set in ``value`` or in any part of it, and are not supported."""
    known = " ".join(names for cls, names in supported.items() if isinstance(value, cls)).split()
    for name, given in changed_fields(value).items():
        if name not in known:
            yield name
        for part in given if isinstance(given, tuple) else (given,):
            if attrs.has(type(part)):
                yield from (f"{name}.{inner}" for inner in unsupported_fields(part, supported))


def check_supported(rules: TableRules) -> None:
    if field := next(unsupported_fields(rules, ANALYSER_FIELDS), None):
        raise unsupported("unsupported_field", f"the analyser does not support {field}")


def check_cards_add(rules: TableRules, extra_cards: Iterable[int] = ()) -> None:
    """Each card of the shoe, and of ``extra_cards``, must bring a hand nearer to its end."""
    deck = deck_of(rules)
    for card in deck.cards_of([*deck.distinct, *extra_cards]) if deck.custom else ():
        if (least := points_of(rules, card)[0]) <= 0:
            raise unsupported(
                "card_adds_nothing",
                f"{card} can count {total_in_words(rules, least)}, and only cards that add points "
                "are priced",
            )
