"""Who may see each kind of event and call. An event that is in neither list is in no view."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from attrs import evolve

from cardrules import events
from cardrules._engine.state.calls import Applied, Call
from cardrules._engine.state.journal import Journal
from cardrules._values.cards import CARDS
from cardrules.effects import Insert, Replace
from cardrules.events import Event

PUBLIC = frozenset(
    {
        *(events.Shuffled, events.DiscardsReshuffled, events.CardDealt, events.DealerCardDealt),
        *(events.RoundStarted, events.CardsTurnedOver, events.DealerTurnedOver),
        *(events.DealerPeeked, events.ActionTaken, events.HandSplit, events.RoundEnded),
        *(events.DrawsTurnedOver, events.BankerActed, events.BankOutOfCards, events.BankPassed),
        *(events.CardsSwitched, events.HandRedrawn),
        *(events.StakePlaced, events.WagerSettled),
        *(events.BoughtIn, events.Withdrew, events.PlayerLeft, events.CashedOut),
        *(events.RulesChanged, events.Reseeded),
        *(events.CardsSwapped, events.CardReplaced, events.CardDiscarded, events.CardInserted),
        events.ShoeReplaced,
    }
)

PRIVATE: dict[type, Callable[[Any], Event]] = {
    events.CardsLookedAt: lambda event: evolve(event, cards=(None,) * len(event.cards)),
    events.DrawLookedAt: lambda event: evolve(event, card=None),
    events.CardRevealed: lambda event: evolve(event, card=None),
}
"""Events that only their ``player`` sees whole, and how each is masked for everyone else."""


def journal_seen_by(
    viewer: str | None, journal: Journal
) -> tuple[tuple[Call, ...], tuple[Event, ...], int]:
    """The calls, the events, and the index of the last call's first event."""
    calls: list[Call] = []
    seen_events: list[Event] = []
    for page in journal.pages():
        if not page.continues_the_last:
            last_call = len(seen_events)
        is_public = PUBLIC.issuperset(map(type, page.events))
        seen_events += page.events if is_public else _seen_by(viewer, page.events)
        if (call := page.call) is not None:
            calls.append(_without_its_cards(call) if type(call) is Applied else call)
    return tuple(calls), tuple(seen_events), last_call


def _seen_by(viewer: str | None, seen_events: Iterable[Any]) -> Iterator[Event]:
    for event in seen_events:
        if type(event) in PUBLIC:
            yield event
        elif masked := PRIVATE.get(type(event)):
            yield event if event.player in (viewer, None) else masked(event)


def _without_its_cards(call: Applied) -> Applied:
    """An effect's call as every view has it. The events say what each player saw."""
    effect, found = call.effect, call.found
    if isinstance(effect, Replace | Insert):
        effect = evolve(effect, card=CARDS[0])  # Always this one, so that it tells nothing.
    return evolve(
        call, effect=effect, found=found and found._replace(lifted=(None,) * len(found.lifted))
    )
