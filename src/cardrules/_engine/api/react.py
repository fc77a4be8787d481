"""A house rule in Python: a ``Host`` hears each event, and answers with effects."""

from collections import deque
from collections.abc import AsyncIterable, Awaitable, Coroutine, Iterable
from itertools import islice
from typing import Any, Protocol

from cardrules._engine.api.apply import apply_new
from cardrules._engine.api.table import Table, state_of
from cardrules._engine.state.calls import Applied, Heard
from cardrules._values.errors import IllegalAction
from cardrules._values.wording import printable, quoted
from cardrules.effects import Effect
from cardrules.events import Event

MAX_EFFECTS = 10_000
"""The most effects in one call of ``react``."""


class Host(Protocol):
    """A house rule that data cannot say. It may keep state, and saving that is its own business."""

    def on_event(self, event: Event, table: Table) -> Iterable[Effect]:
        """The effects that this event calls for. ``table`` is the latest, and hides nothing."""


def react(host: Host, table: Table) -> Table:
    """Tell the host each event that it has not heard, and apply the effects that it returns.

    Call it after every other call. The effects' own events are told in their turn, and are added to
    ``last_events``. The table remembers, even through a save, what each class of host has heard.

    If an effect is refused, such as a fee that cannot be paid, that error is raised.
    """
    name, journal = _name_of(host), state_of(table).journal
    events = journal.all_events()
    if not (unheard := deque(events[journal.heard_by(name) :])):
        return table
    effects_left = MAX_EFFECTS
    while unheard:
        for effect in _answer(host, unheard.popleft(), table, most=effects_left):
            table = apply_new(table, Applied(effect, in_reaction=True))
            unheard += table._state.journal.events
            effects_left -= 1
    heard = len(events) if effects_left == MAX_EFFECTS else len(table.events)
    return Table(table._state.copy_for(Heard(name, heard)), table.turn)


def _name_of(host: object) -> str:
    if isinstance(host, type) or not callable(getattr(host, "on_event", None)):
        way_out = "pass an object that has on_event(event, table), and not its class"
        raise IllegalAction("invalid_host", f"{quoted(host)} is not a Host: {way_out}")
    return type(host).__name__


def _answer(host: Host, event: Event, table: Table, most: int) -> list[Effect]:
    try:
        answer: Any = host.on_event(event, table)
        is_iterable = hasattr(answer, "__iter__")
        effects = list(islice(answer, most + 1)) if is_iterable else [answer]
    except Exception as error:
        cause = f"raised {type(error).__name__}: {printable(str(error))}"
        raise _fault("host_failed", host, event, cause) from error
    for each in effects:
        if isinstance(each, Effect) and is_iterable:
            continue
        if isinstance(each, Coroutine):
            each.close()
        if isinstance(each, Awaitable | AsyncIterable):
            raise _fault("invalid_host", host, event, "is async: make it a plain method")
        way_out = "yield each effect, or return a list of them, which may be empty"
        raise _fault("invalid_host", host, event, f"gave {quoted(each)}: {way_out}")
    if len(effects) > most:
        way_out = "check that it does not answer its own effects' events for ever"
        cause = f"went past {MAX_EFFECTS:,} effects in one call of react: {way_out}"
        raise _fault("host_never_stops", host, event, cause)
    return effects


def _fault(code: str, host: Host, event: Event, cause: str) -> IllegalAction:
    who = f"{printable(type(host).__name__)}.on_event"
    return IllegalAction(code, f"{who}, on hearing {type(event).__name__}, {cause}")
