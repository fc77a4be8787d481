"""What has happened since the last deal began: each call, and the events that it caused."""

from collections.abc import Iterable, Sequence

from attrs import define

from cardrules._engine.state.calls import Applied, Call, Heard
from cardrules._engine.state.limits import MAX_CALLS, MAX_CALLS_SIZE
from cardrules._engine.state.wagers import Wagers, wagers_after, wagers_by_box
from cardrules._judging.result import Result
from cardrules.events import Event, WagerSettled


@define(eq=False, repr=False, weakref_slot=False)
class Journal:
    """A linked list with one page for each call, latest first, so that a call copies nothing."""

    events: list[Event]
    call: Call | None = None
    """``None`` on the first page, which is the deal's."""
    earlier: "Journal | None" = None
    call_count: int = 0
    size: int = 0
    """What a host's calls, up to this one, take in a save."""
    _wagers: Wagers | None = None

    def next_page(self, call: Call) -> "Journal":
        return Journal([], call, self, self.call_count + 1, self.size)

    def is_full(self) -> bool:
        return self.call_count >= MAX_CALLS or self.size >= MAX_CALLS_SIZE

    @property
    def continues_the_last(self) -> bool:
        call = self.call
        return type(call) is Heard or (type(call) is Applied and call.in_reaction)

    def last_events(self) -> tuple[Event, ...]:
        """The events of the last call, and of any host's reaction to it."""
        page, events = self, self.events
        while page.continues_the_last and page.earlier:
            page = page.earlier
            events = page.events + events
        return tuple(events)

    def heard_by(self, host: str) -> int:
        """How many of the events ``react`` has told to hosts of this class."""
        page: Journal | None = self
        while page is not None:
            if type(page.call) is Heard and page.call.host == host:
                return page.call.events
            page = page.earlier
        return 0

    def pages(self) -> list["Journal"]:
        pages = [page := self]
        while page.earlier is not None:
            pages.append(page := page.earlier)
        return pages[::-1]

    def all_events(self) -> tuple[Event, ...]:
        events = []
        for page in self.pages():
            events += page.events
        return tuple(events)

    def wagers(self, boxes: int) -> Wagers:
        """Each page remembers them, so that a view reads only the events that are new."""
        if self._wagers is None:
            if self.earlier and self.earlier._wagers is not None:
                self._wagers = wagers_after(self.earlier._wagers, self.events)
            else:
                self._wagers = wagers_by_box(self.all_events(), boxes)
        return self._wagers

    def calls(self) -> tuple[Call, ...]:
        return tuple([page.call for page in self.pages() if page.call is not None])

    def __reduce__(self) -> tuple[object, ...]:
        # Pickling page within page would overflow the stack.
        events = self.all_events()
        return journal_of, (self.calls(), events, len(events) - len(self.last_events()), self.size)


def journal_of(
    calls: Sequence[Call], events: Sequence[Event], last_call_from: int, size: int
) -> Journal:
    """A journal of these calls, of which the last caused the events from that index on."""
    journal = Journal([*events[:last_call_from]], size=size)
    for call in calls:
        journal = journal.next_page(call)
    journal.events += events[last_call_from:]
    return journal


def results_in(events: Iterable[Event]) -> tuple[Result, ...]:
    return tuple([event.result for event in events if type(event) is WagerSettled])
