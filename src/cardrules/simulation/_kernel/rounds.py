"""The order of a round, as in the engine."""

from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel.boxes import play_box
from cardrules.simulation._kernel.felt import Felt, finish_hand
from cardrules.simulation._kernel.offers import (
    offer_early_surrender,
    offer_insurance,
    offer_raises,
    two_cards,
)
from cardrules.simulation._kernel.shoe import CountedShoe, card_of_round, draw_first_cards
from cardrules.simulation._kernel.showdown import play_dealer, settle_against
from cardrules.simulation._kernel.tables import EMPTY_HAND, NO_CARD, Tables


@inlined
def play_round(tables: Tables, shoe: CountedShoe, felt: Felt, rung: int) -> None:
    """Play one round, and leave its results on the felt."""
    now, variations = felt.round, felt.variations
    now["bet"] = tables.bets.amount[rung]
    now["open"] = now["insured"] = now["net"] = 0
    if variations.boxes_per_bet > 1:
        now["own_boxes_seen"] = variations.switches or variations.max_raise > 0
    draw_first_cards(shoe, variations.cards_dealt * len(felt.boxes) + tables.dealer_cards_dealt)
    _deal_to_boxes(tables, shoe, felt)
    up_card, dealer = _deal_to_dealer(tables, shoe, felt)
    column = tables.columns[now["column"]]
    if variations.max_raise:
        offer_raises(tables, felt, up_card)
    if tables.early_surrender:
        offer_early_surrender(tables, felt)
    if felt.counts and column["offers_insurance"]:
        offer_insurance(tables, shoe, felt, rung)

    natural_known = column["natural_known"]
    # `and` would be a branch, hard to predict.
    cut_short = natural_known & tables.dealers[dealer]["natural"]
    now["natural_possible"] &= cut_short | (not natural_known)
    for box in range(len(felt.boxes)):
        if cut_short:
            finish_hand(tables, felt, box, felt.boxes[box]["hand"], felt.boxes[box]["bet"], 0)
        else:
            play_box(tables, shoe, felt, box)
    settle_against(tables, felt, up_card, play_dealer(tables, shoe, felt, up_card, dealer))


@inlined
def _deal_to_boxes(tables: Tables, shoe: CountedShoe, felt: Felt) -> None:
    boxes, cards = len(felt.boxes), felt.variations.cards_dealt
    for box in range(boxes):
        seat, first, second = felt.boxes[box], card_of_round(shoe, box), NO_CARD
        if cards == 1:
            seat["hand"] = tables.hands[EMPTY_HAND]["after"][first]
        else:
            second = card_of_round(shoe, boxes + 1 + box)
            seat["hand"] = two_cards(tables, EMPTY_HAND, first, second)
        seat["first"], seat["second"], seat["bet"] = first, second, felt.round["bet"]
        if tables.face_down:
            seat["hidden"], seat["hidden_tags"] = cards, shoe.tags[first] + shoe.tags[second]


@inlined
def _deal_to_dealer(tables: Tables, shoe: CountedShoe, felt: Felt) -> tuple[int, int]:
    """Return the dealer's first card, and the dealer's hand."""
    dealers, now, boxes = tables.dealers, felt.round, len(felt.boxes)
    first, second = card_of_round(shoe, boxes), NO_CARD
    dealer = dealers[EMPTY_HAND]["after"][first]
    if tables.dealer_cards_dealt == 2:
        second = card_of_round(shoe, felt.variations.cards_dealt * boxes + 1)
        dealer = dealers[dealer]["after"][second]
    now["column"] = tables.column_of[first, second]
    now["natural_possible"] = tables.columns[now["column"]]["natural_possible"]
    if felt.counts:
        now["hole_tags"] = shoe.tags[second] if tables.dealer_up_cards < 2 else 0
        now["hole_tags"] += shoe.tags[first] if tables.dealer_up_cards == 0 else 0
    return first, dealer
