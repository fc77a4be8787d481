"""Choosing an effect that the table accepts."""

from cardrules import Card, Table, TurnKind, apply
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
from cardrules.testing._generate.random_calls import Choose
from cardrules.testing._invariants.transition import is_stacked
from cardrules.testing._referee.event_reader import as_text
from cardrules.testing._referee.scoring import shoe_of

_DEPTH = 4
"""How far into the shoe the effects reach."""
_CARDS_TO_SPARE = 20


def choose_effect(choose: Choose, table: Table, deck: list[Card]) -> tuple[str, Call]:
    """Any cards to stack first, and an effect that is then accepted at this table."""
    stacked, left = is_stacked(table), table.shoe.remaining
    depth = _DEPTH if stacked or left is None or shuffles_first(table) else min(left, _DEPTH)
    hands = open_hands(table)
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
    return as_text(lacking), call_of(apply, effect, step=table.step)


def shuffles_first(table: Table) -> bool:
    return not table.turn and table.shoe.shuffle_due


def open_hands(table: Table) -> list[list[Place]]:
    settled = settled_hands(table)
    return [
        [HandCard(number, index, card) for card in range(len(hand.cards))]
        for number, box in enumerate(table.boxes)
        for index, hand in enumerate(box.hands)
        if (number, index) not in settled
    ]


def settled_hands(table: Table) -> list[tuple[int, int]]:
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
