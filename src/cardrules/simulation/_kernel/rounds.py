"""The order of a round, as in the engine."""

from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel import offers
from cardrules.simulation._kernel.asking import is_waiting
from cardrules.simulation._kernel.boxes import play_box
from cardrules.simulation._kernel.game_state import DEALERS, GameState, finish_hand, note_new_hand
from cardrules.simulation._kernel.lookup import EMPTY_HAND, NO_CARD, VOID_HAND, Lookup
from cardrules.simulation._kernel.shoe import Shoe, card_of_round, draw_first_cards
from cardrules.simulation._kernel.showdown import play_dealer, settle_against


@inlined
def play_round(lookup: Lookup, shoe: Shoe, game: GameState, level: int) -> None:
    """Play one round, and leave its results in ``game``."""
    now, variations = game.round, game.variations
    now["bet"] = lookup.bets.amount[level]
    now["open"] = now["insured"] = now["net"] = 0
    if variations.boxes_per_bet > 1:
        now["own_boxes_seen"] = variations.switches or variations.max_raise > 0
    draw_first_cards(shoe, variations.cards_dealt * len(game.boxes) + lookup.dealer_cards_dealt)
    _deal_to_boxes(lookup, shoe, game)
    up_card, dealer = _deal_to_dealer(lookup, shoe, game)
    column = lookup.columns[now["column"]]
    if variations.max_raise:
        offers.offer_raises(lookup, game, up_card)
    if lookup.early_surrender:
        offers.offer_early_surrender(lookup, game)
    if (game.counts or variations.asks) and column["offers_insurance"]:
        offers.offer_insurance(lookup, shoe, game, level)

    natural_known = column["natural_known"]
    # This avoids `and`, whose branch the processor could not predict.
    cut_short = natural_known & lookup.dealers[dealer]["natural"]
    now["natural_possible"] &= cut_short | (not natural_known)
    for box in range(len(game.boxes)):
        if cut_short:
            seat = game.boxes[box]
            seat["final"] = seat["hand"]
            finish_hand(lookup, game, box, seat["hand"], seat["bet"], 0)
        else:
            play_box(lookup, shoe, game, box)
    if not is_waiting(game):
        settle_against(lookup, game, up_card, play_dealer(lookup, shoe, game, up_card, dealer))


@inlined
def _deal_to_boxes(lookup: Lookup, shoe: Shoe, game: GameState) -> None:
    boxes, cards = len(game.boxes), game.variations.cards_dealt
    for box in range(boxes):
        seat, first, second = game.boxes[box], card_of_round(shoe, box), NO_CARD
        if cards == 1:
            seat["hand"] = lookup.hand_after[first, EMPTY_HAND]
        else:
            second = card_of_round(shoe, boxes + 1 + box)
            seat["hand"] = offers.two_cards(lookup, EMPTY_HAND, first, second)
        seat["first"], seat["second"], seat["bet"] = first, second, game.round["bet"]
        if lookup.face_down:
            seat["hidden"], seat["hidden_tags"] = cards, shoe.tags[first] + shoe.tags[second]
        if len(game.side_nets):
            waits = cards == 1 or lookup.face_down or game.variations.switches
            is_over = lookup.hands[seat["hand"]]["ended"] and not waits
            seat["third"], seat["final"] = NO_CARD, seat["hand"] if is_over else VOID_HAND
        if game.variations.asks:
            seat["hands"], seat["doubles"], seat["free"] = 1, 0, False
        note_new_hand(game, box, first, second)


@inlined
def _deal_to_dealer(lookup: Lookup, shoe: Shoe, game: GameState) -> tuple[int, int]:
    """Return the dealer's first card, and the dealer's hand."""
    now, boxes = game.round, len(game.boxes)
    first, second = card_of_round(shoe, boxes), NO_CARD
    dealer = lookup.dealer_after[first, EMPTY_HAND]
    if lookup.dealer_cards_dealt == 2:
        second = card_of_round(shoe, game.variations.cards_dealt * boxes + 1)
        dealer = lookup.dealer_after[second, dealer]
    note_new_hand(game, DEALERS, first, second)
    now["column"] = lookup.column_of[first, second]
    now["natural_possible"] = lookup.columns[now["column"]]["natural_possible"]
    if game.counts:
        now["hole_tags"] = shoe.tags[second] if lookup.dealer_up_cards < 2 else 0
        now["hole_tags"] += shoe.tags[first] if lookup.dealer_up_cards == 0 else 0
    return first, dealer
