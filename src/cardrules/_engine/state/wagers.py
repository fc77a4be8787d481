"""The money on each box, as the events of a round tell it."""

from collections.abc import Iterable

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


def wagers_by_box(events: Iterable[Event], boxes: int) -> list[tuple[Wager, ...]]:
    # Each is keyed by the first three fields of a Wager, and holds the other three.
    tallies: list[dict[tuple[str, str, int], tuple[Money, Money, Result | None]]]
    tallies = [{} for _ in range(boxes)]
    for event in events:
        if type(event) is StakePlaced:
            tally, key = tallies[event.box], (event.player, event.wager, event.hand_index)
            stake, free, _ = tally.get(key, (0, 0, None))
            tally[key] = simplest(stake + event.amount), simplest(free + event.free_amount), None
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
    return [tuple([Wager(*key, *money) for key, money in tally.items()]) for tally in tallies]
