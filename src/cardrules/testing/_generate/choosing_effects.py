"""The calls of the "effects" feature: choosing good ones and bad ones."""

from collections.abc import Iterator

from cardrules import Card, Rank, Suit, Table, TurnKind, apply
from cardrules.effects import (
    DealerCard,
    Discard,
    Effect,
    HandCard,
    Place,
    Replace,
    Reveal,
    ShoeCard,
    Swap,
)
from cardrules.testing._call import Call, call_of
from cardrules.testing._generate.choosing import Choose
from cardrules.testing._invariants.transition import is_stacked
from cardrules.testing._referee.reading import highest_card, shoe_of
from cardrules.testing._referee.story import spelt

_DEPTH = 4
"""How far into the shoe the effects reach."""
_CARDS_TO_SPARE = 20


def choose_effect(choose: Choose, table: Table, deck: list[Card]) -> tuple[str, Call]:
    """Any cards to stack first, and an effect that is then accepted at this table."""
    stacked, left = is_stacked(table), table.shoe.remaining
    depth = _DEPTH if stacked or left is None or _shuffles_first(table) else min(left, _DEPTH)
    hands = _open_hands(table)
    dealer = [DealerCard(index) for index in range(len(table.dealer.cards)) if table.turn]
    rows: list[list[Place]] = [[*map(ShoeCard, range(depth))], [*dealer], *hands]
    if turn := table.turn:  # The hand in turn gets twice its share.
        rows += [row for row in hands if row[0] == HandCard(turn.box, turn.hand_index, 0)]
    rows = [row for row in rows if row]
    place, other = choose(row := choose(rows)), choose(choose(rows))
    effects: list[Effect] = [Reveal(place, choose([None, *table.bankrolls, *table.bankrolls]))]
    effects += [Replace(place, choose(deck))]
    effects += [Swap(place, other)] if place != other else []
    effects += [Discard(place)] if _can_spare(table, place, len(row)) else []
    effect = choose(effects)
    reached = [place, other] if isinstance(effect, Swap) else [place]
    needed = max(it.depth + 1 if isinstance(it, ShoeCard) else 0 for it in reached)
    lacking = [choose(deck) for _ in range(needed - (left or 0)) if stacked]
    return spelt(lacking), call_of(apply, effect, step=table.step)


def _shuffles_first(table: Table) -> bool:
    return not table.turn and table.shoe.shuffle_due


def _open_hands(table: Table) -> list[list[Place]]:
    settled = _settled_hands(table)
    return [
        [HandCard(number, index, card) for card in range(len(hand.cards))]
        for number, box in enumerate(table.boxes)
        for index, hand in enumerate(box.hands)
        if (number, index) not in settled
    ]


def _settled_hands(table: Table) -> list[tuple[int, int]]:
    return [(result.box, result.hand_index) for result in table.results if result.wager == "main"]


def _can_spare(table: Table, place: Place, cards_in_its_row: int) -> bool:
    rules, turn = table.rules, table.turn
    if isinstance(place, ShoeCard):
        # Or a small shoe could be left with too few cards for a deal.
        spare = shoe_of(rules).total() - rules.burn_cards - 2 * (rules.max_boxes + 1)
        is_dealt = turn is not None and turn.kind is TurnKind.PLAY
        return is_dealt or not rules.decks or spare >= _CARDS_TO_SPARE or is_stacked(table)
    if isinstance(place, HandCard) and turn and _may_yet_be_switched(table, place.box):
        return False
    return cards_in_its_row > 1


def _may_yet_be_switched(table: Table, box: int) -> bool:
    turn = table.turn
    if not (turn and table.rules.switch_second_cards) or turn.kind is TurnKind.BANK:
        return False
    return turn.kind not in (TurnKind.PLAY, TurnKind.REDRAW) or box // 2 > turn.box // 2


def bad_effects(table: Table) -> Iterator[tuple[Call, str]]:
    """Effects that must be refused at this table, each with its code."""
    card, top, left = highest_card(table.rules), ShoeCard(), table.shoe.remaining
    refused: list[tuple[Effect, str]] = [(Swap(top, top), "invalid_effect")]
    nowhere: list[Place] = [HandCard(len(table.boxes), 0, 0), DealerCard(len(table.dealer.cards))]
    nowhere += [ShoeCard(-1)] + ([] if left is None or _shuffles_first(table) else [ShoeCard(left)])
    refused += [(Reveal(place), "no_such_place") for place in nowhere]
    settled: list[Place] = [HandCard(*hand, 0) for hand in _settled_hands(table)[-2:]]
    settled += [DealerCard(0)] if table.boxes and not table.turn else []
    refused += [(Replace(place, card), "hand_settled") for place in settled]
    if table.turn:
        refused += [(Swap(DealerCard(0), place), "hand_settled") for place in settled]
        unknown = Card(Rank.ACE, Suit.SPADES, label="in no deck of the kit's")
        refused += [(Replace(DealerCard(0), unknown), "unknown_custom_card")]
        refused += [(Discard(row[0]), "card_needed") for row in _open_hands(table) if len(row) == 1]
    if table.turn and table.turn.kind is TurnKind.SWITCH:
        refused += [(Discard(HandCard(table.turn.box, 0, 1)), "card_needed")]
    yield from ((call_of(apply, effect), code) for effect, code in refused)
    yield call_of(apply, Reveal(top), step=table.step - 1), "stale_step"
