"""Events kept as recipes, because building one costs more than the rule that caused it."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from cardrules._judging.result import Result
from cardrules._judging.verdicts import Verdict
from cardrules._values.money import Money, simplest
from cardrules.events import Event, WagerSettled

Entry: TypeAlias = tuple[Callable[..., Event], tuple[Any, ...]]


def settled(
    player: str,
    box: int,
    hand_index: int,
    wager: str,
    verdict: Verdict,
    real: Money,
    free: Money,
    back: Money,
) -> WagerSettled:
    outcome, reason, _, _, hand_class, lines, _ = verdict
    net = simplest(back - real)
    return WagerSettled(
        Result(player, box, hand_index, wager, outcome, reason, real, net, free, hand_class, lines)
    )


def events_of(log: Iterable[Entry]) -> tuple[Event, ...]:
    return tuple([build(*arguments) for build, arguments in log])


def results_of(log: Iterable[Entry]) -> tuple[Result, ...]:
    events = (build(*arguments) for build, arguments in log if build in (settled, WagerSettled))
    return tuple([event.result for event in events if isinstance(event, WagerSettled)])


def log_of(events: Iterable[Event]) -> tuple[Entry, ...]:
    """The recipes for events that are already built."""
    return tuple(
        (type(event), tuple(getattr(event, name) for name in event.__match_args__))
        for event in events
    )
