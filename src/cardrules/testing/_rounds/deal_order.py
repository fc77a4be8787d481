"""A round that is written hand by hand, and the order in which its cards leave the shoe."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import Any, NamedTuple, TypeAlias

from cardrules import (
    Card,
    CardRulesError,
    InvalidCard,
    ShoeExhausted,
    Table,
    TableRules,
    events,
    stack,
)
from cardrules._values.cards import to_cards
from cardrules.testing._call import Call
from cardrules.testing._referee.event_reader import as_text
from cardrules.testing._referee.scoring import highest_card

Cards: TypeAlias = str | Iterable[Card | str]
Boxes: TypeAlias = Cards | Sequence[Cards]
Players: TypeAlias = Boxes | Mapping[str, Boxes]

MOST_ORDERS = 2000
"""How many of the orders in which resplit hands could have been dealt are tried."""

_MORE_THAN_A_CALL_CAN_DEAL = 500
_QUOTED_LABEL = r'"(?:[^"\\]|\\.)*"'


class WrittenBox(NamedTuple):
    owner: str | None
    hands: list[list[Card]]
    """There are several if the box is written as it lies after splitting."""


class DealOrder(NamedTuple):
    """The cards in the order of the shoe, as far as the round could be followed."""

    cards: list[Card]
    table: Table
    problem: str | None = None
    call_refused: bool = False


def read_cards(cards: Cards) -> list[Card]:
    return list(to_cards(cards))


def read_boxes(player: Players, rules: TableRules) -> list[WrittenBox]:
    owners: Mapping[Any, Boxes] = player if isinstance(player, Mapping) else {None: player}
    boxes = [
        WrittenBox(name, _hands(box, rules))
        for name in owners
        for box in _boxes(owners[name], rules.cards_dealt)
    ]
    if not boxes or not all(hand for box in boxes for hand in box.hands):
        raise InvalidCard("invalid_card", 'a hand has no cards: write it like player="TS 6H"')
    return boxes


def _boxes(given: Boxes, cards_dealt: int) -> list[Any]:
    if isinstance(given, str | set | frozenset) or not isinstance(given, Iterable):
        return [given]
    items = list(given)
    if cards_dealt == 1 and all(isinstance(item, str) for item in items):
        return items  # One card is a whole box here.
    return [items] if all(map(_is_one_card, items)) else items


def _is_one_card(item: Any) -> bool:
    if isinstance(item, Card):
        return True
    with suppress(InvalidCard):
        if isinstance(item, str) and len(to_cards(item)) > 1:
            return False  # Or the cards after a label would be read as part of it.
    try:
        return bool(Card.parse(item))
    except InvalidCard:
        return False


def _hands(box: Cards, rules: TableRules) -> list[list[Card]]:
    if not isinstance(box, str):
        return [read_cards(box)]
    # A bar inside a card's label does not separate two hands.
    labels = sorted((it.card.label or "" for it in rules.custom_cards), key=len, reverse=True)
    spellings = "|".join([_QUOTED_LABEL, *map(re.escape, labels)])
    hands = re.findall(rf"((?::(?:{spellings})|[^|])*+)\|", f"{box}|")
    return [read_cards(hand) for hand in hands]


def deal_order(
    start: Table, calls: list[Call], boxes: list[WrittenBox], dealer: list[Card], draws: list[Card]
) -> DealOrder:
    """Follow the calls, giving each box and the dealer their own cards, and then the draws."""
    orders = product(*(islice(_orders_dealt(box.hands), MOST_ORDERS) for box in boxes))
    tried = []
    for order in islice(orders, MOST_ORDERS):
        dealt = _follow(start, calls, [list(cards) for cards in order], dealer[:], draws[:])
        if not (dealt.problem or dealt.call_refused or dealt.table.turn):
            dealt = dealt._replace(problem=_misplaced(boxes, dealt.table))
            if not dealt.problem:
                return dealt
        tried.append(dealt)
    if next(orders, None):
        problem = "there are too many resplits to order: write each box as it is dealt, without |"
        return DealOrder([], start, problem)
    return max(tried, key=lambda dealt: dealt.table.step)


def _orders_dealt(hands: list[list[Card]]) -> Iterator[list[Card]]:
    """Each order in which a box could get its cards, and end with these hands."""
    if len(hands) == 1:
        yield hands[0]
    # The box's second card starts one of the later hands, and each side may be split again.
    for second in range(1, len(hands)):
        for left in _orders_dealt(hands[:second]):
            for right in _orders_dealt(hands[second:]):
                yield [left[0], right[0], *left[1:], *right[1:]]


def _follow(
    table: Table, calls: list[Call], boxes: list[list[Card]], dealer: list[Card], draws: list[Card]
) -> DealOrder:
    own: dict[int | None, list[Card]] = dict(enumerate(boxes))
    own[None] = dealer
    cards: list[Card] = []
    for call in calls:
        while True:
            try:
                table = call(table)
                break
            except ShoeExhausted:
                box = _next_to_get_a_card(table, call)
            except CardRulesError:
                return DealOrder(cards, table, call_refused=True)
            if not (source := own[box] or draws):
                argument = "dealer" if box is None else "player"
                problem = f"{_named(box)} needs another card: add it to {argument} or to draws"
                return DealOrder(cards, table, problem)
            cards.append(source.pop(0))
            table = stack(table, cards[-1:])
    left = [f"{as_text(rest)} to {_named(box)}" for box, rest in own.items() if rest]
    left += [f"the draws {as_text(draws)}"] if draws else []
    if left and not table.turn:
        return DealOrder(cards, table, f"the round ended without dealing {' or '.join(left)}")
    return DealOrder(cards, table)


def _next_to_get_a_card(table: Table, call: Call) -> int | None:
    """The box that this call deals to when the shoe has run out; ``None`` for the dealer."""
    trial = call(stack(table, [highest_card(table.rules)] * _MORE_THAN_A_CALL_CAN_DEAL))
    dealt = [
        e for e in trial.last_events if isinstance(e, events.CardDealt | events.DealerCardDealt)
    ]
    event = dealt[table.shoe.remaining or 0]
    return event.box if isinstance(event, events.CardDealt) else None


def _misplaced(boxes: list[WrittenBox], table: Table) -> str | None:
    for index, (written, box) in enumerate(zip(boxes, table.boxes, strict=True)):
        held = [list(hand.cards) for hand in box.hands]
        if len(written.hands) > 1 and not (
            len(held) == len(written.hands)
            and all(a[: len(b)] == b for a, b in zip(held, written.hands, strict=True))
        ):
            lying, wanted = (" | ".join(map(as_text, hands)) for hands in (held, written.hands))
            return f"{_named(index)} ends with {lying}, not {wanted}"
    return None


def _named(box: int | None) -> str:
    return "the dealer" if box is None else f"box {box + 1}"
