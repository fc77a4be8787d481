"""What has happened since the last deal began: each call, and the events that it caused.

Events are kept as recipes, because building one costs more than the rule that caused it.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from attrs import define

from cardrules._engine.calls import Call
from cardrules._judging.result import Result
from cardrules._judging.verdicts import Verdict
from cardrules._values.cards import Card
from cardrules._values.money import Money
from cardrules.events import DealerTurnedOver, Event, WagerSettled

Recipe: TypeAlias = tuple[Callable[..., Event], tuple[Any, ...]]
"""What builds an event, and its arguments."""

MAX_CALLS = 40_000
"""The most calls that a save holds. Between rounds, one more clears the table."""


@define(eq=False, repr=False, weakref_slot=False)
class Journal:
    """The last call's page. It shares the pages before it, so a call copies nothing."""

    log: list[Recipe]
    call: Call | None = None
    """``None`` on the first page, which is the deal's."""
    earlier: "Journal | None" = None
    call_count: int = 0

    def pages(self) -> list["Journal"]:
        pages = [page := self]
        while page.earlier is not None:
            pages.append(page := page.earlier)
        return pages[::-1]

    def whole_log(self) -> list[Recipe]:
        return [recipe for page in self.pages() for recipe in page.log]

    def calls(self) -> tuple[Call, ...]:
        return tuple([page.call for page in self.pages() if page.call is not None])

    def __reduce__(self) -> tuple[object, ...]:
        # Pickling page within page would overflow the stack.
        log = self.whole_log()
        return journal_of, (self.calls(), log, len(log) - len(self.log))


def journal_of(calls: Sequence[Call], log: Sequence[Recipe], last_call_from: int) -> Journal:
    """A journal of these calls, of which the last caused the log from that index on."""
    journal = Journal([*log[:last_call_from]])
    for count, call in enumerate(calls, 1):
        journal = Journal([], call, journal, count)
    journal.log += log[last_call_from:]
    return journal


def wager_settled(
    player: str,
    box: int,
    hand_index: int,
    wager: str,
    verdict: Verdict,
    real: Money,
    free: Money,
    net: Money,
) -> WagerSettled:
    why, paid_for = (verdict.outcome, verdict.reason), (verdict.hand_class, verdict.pay_lines)
    return WagerSettled(Result(player, box, hand_index, wager, *why, real, net, free, *paid_for))


def dealer_turned_over(codes: bytes, faces: tuple[Card, ...]) -> DealerTurnedOver:
    return DealerTurnedOver(tuple([faces[code] for code in codes]))


def events_of(log: Iterable[Recipe]) -> tuple[Event, ...]:
    return tuple([build(*arguments) for build, arguments in log])


def results_of(log: Iterable[Recipe]) -> tuple[Result, ...]:
    events = (build(*args) for build, args in log if build in (wager_settled, WagerSettled))
    return tuple([event.result for event in events if isinstance(event, WagerSettled)])


def log_of(events: Iterable[Event]) -> tuple[Recipe, ...]:
    """The recipes for events that are already built."""
    return tuple(
        (type(event), tuple(getattr(event, name) for name in event.__match_args__))
        for event in events
    )
