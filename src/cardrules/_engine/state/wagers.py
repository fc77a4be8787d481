"""The money on each box, as the events of a round tell it."""

from collections.abc import Iterable
from typing import TypeAlias

from attrs import evolve, frozen

from cardrules._judging.result import Result
from cardrules._rules.side_bet import MAIN
from cardrules._values.money import Money, simplest
from cardrules._values.outcome import Reason
from cardrules.events import Event, HandSplit, StakePlaced, WagerSettled


@frozen(slots=False)
class Wager:
    """One bettor's money on a hand, on insurance or on a side bet."""

    player: str
    name: str
    """``"main"``, ``"insurance"`` or a side bet's name."""
    hand_index: int
    """0 for insurance and side bets."""
    stake: Money
    """The bettor's own money, with any raise or double."""
    free_stake: Money = 0
    """What the house has put up for the bettor."""
    result: Result | None = None
    """``None`` while the wager is open."""


Wagers: TypeAlias = tuple[tuple[Wager, ...], ...]
"""Those of each box."""


def wagers_after(before: Wagers, events: Iterable[Event]) -> Wagers:
    boxes = [*before]
    for event in events:
        if type(event) is StakePlaced:
            boxes[event.box] = _with_stake(boxes[event.box], event)
        elif type(event) is WagerSettled and event.result.reason is not Reason.PAYMENT:
            boxes[event.result.box] = _with_result(boxes[event.result.box], event.result)
        elif type(event) is HandSplit:
            # The hands after the one that was split move along by one.
            boxes[event.box] = tuple(
                evolve(each, hand_index=each.hand_index + 1)
                if each.name == MAIN and each.hand_index > event.hand_index
                else each
                for each in boxes[event.box]
            )
    return tuple(boxes)


def wagers_by_box(events: Iterable[Event], boxes: int) -> Wagers:
    return wagers_after(((),) * boxes, events)


def _with_stake(box: tuple[Wager, ...], placed: StakePlaced) -> tuple[Wager, ...]:
    key, stake, free = (
        (placed.player, placed.wager, placed.hand_index),
        placed.amount,
        placed.free_amount,
    )
    if (at := _index_of(key, box)) < len(box):
        stake, free = simplest(stake + box[at].stake), simplest(free + box[at].free_stake)
    return (*box[:at], Wager(*key, stake, free), *box[at + 1 :])


def _with_result(box: tuple[Wager, ...], result: Result) -> tuple[Wager, ...]:
    at = _index_of(key := (result.player, result.wager, result.hand_index), box)
    return (*box[:at], Wager(*key, result.stake, result.free_stake, result), *box[at + 1 :])


def _index_of(key: tuple[str, str, int], box: tuple[Wager, ...]) -> int:
    """Where a wager is on its box, or where it goes if it is new."""
    for at, wager in enumerate(box):
        if (wager.player, wager.name, wager.hand_index) == key:
            return at
    return len(box)
