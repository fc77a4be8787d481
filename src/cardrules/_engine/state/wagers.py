"""The money on each box, as the events of a round tell it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import starmap
from typing import TypeAlias

from attrs import frozen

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


# The first three fields of a Wager, and the other three.
_Key: TypeAlias = tuple[str, str, int]
_Tally: TypeAlias = tuple[Money, Money, Result | None]


def wagers_by_box(events: Iterable[Event], boxes: int) -> list[tuple[Wager, ...]]:
    tallies: list[dict[_Key, _Tally]] = [{} for _ in range(boxes)]
    for event in events:
        if type(event) is StakePlaced:
            tally, key = tallies[event.box], (event.player, event.wager, event.hand_index)
            stake, free = event.amount, event.free_amount
            if earlier := tally.get(key):
                stake, free = simplest(stake + earlier[0]), simplest(free + earlier[1])
            tally[key] = stake, free, None
        elif type(event) is WagerSettled and event.result.reason is not Reason.PAYMENT:
            result = event.result
            key = result.player, result.wager, result.hand_index
            tallies[result.box][key] = result.stake, result.free_stake, result
        elif type(event) is HandSplit:
            # The hands after the one that was split move along by one.
            tallies[event.box] = {
                (player, name, index + (name == MAIN and index > event.hand_index)): money
                for (player, name, index), money in tallies[event.box].items()
            }
    return [tuple(starmap(_wager, tally.items())) for tally in tallies]


@lru_cache(maxsize=256)  # Every view of a round in progress has the same few.
def _wager(key: _Key, tally: _Tally) -> Wager:
    return Wager(*key, *tally)
