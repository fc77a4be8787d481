"""Finding out, through the public API, which effects a table has had and what is in its shoe."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from cardrules import (
    Card,
    IllegalAction,
    Record,
    ShoeExhausted,
    Table,
    apply,
    default_action,
    events,
    play,
    record_of,
    stack,
)
from cardrules.effects import Discard, Insert, Pay, Replace, Reveal, ShoeCard, Swap
from cardrules.events import Event
from cardrules.testing._referee.model import CardEffect, TimedEffect
from cardrules.testing._referee.scoring import highest_card

_OF_EFFECTS = (
    events.CardRevealed,
    events.CardsSwapped,
    events.CardReplaced,
    events.CardDiscarded,
    events.CardInserted,
)


class RecordedEffects(NamedTuple):
    """What the referee needs from the record, since no event names a card moved face down."""

    cards: list[Card]
    """The top of the shoe at the deal. Each card is a separate object."""
    effects: list[TimedEffect]
    payments: list[Pay]
    follows_effects: bool
    """Whether effects had changed or shown the shoe before the deal."""


def has_an_effect(history: Sequence[Event]) -> bool:
    """Whether an effect has reached a card, which a payment never does."""
    return any(isinstance(event, _OF_EFFECTS) for event in history)


def first_event(new_events: Sequence[Event]) -> Sequence[Event]:
    """A call's first event apart from a shuffle or a new shoe, in a list that may be empty."""
    return [it for it in new_events if not isinstance(it, events.Shuffled | events.ShoeReplaced)][
        :1
    ]


def recorded_effects(table: Table, players: Sequence[str]) -> RecordedEffects:
    """Play the round to its end, and read its record."""
    while table.turn:
        try:
            table = play(table, default_action(table))
        except ShoeExhausted:
            table = stack(table, [highest_card(table.rules)] * 4)
    record = record_of(table, private=True)
    cards = [evolve(card) for card in record.cards]
    payments = [used.effect for used in record.effects if isinstance(used.effect, Pay)]
    return RecordedEffects(
        cards, list(_effects_in(record, players)), payments, record.follows_effects
    )


def _effects_in(record: Record, players: Sequence[str]) -> Iterator[TimedEffect]:
    """Time each effect as the referee does, who ignores a spectator's calls and a second leave.

    To the referee, a payment is a change of seats.
    """
    ignored, gone, payments = [], set(), 0
    for place, change in enumerate(record.seat_changes):
        if change.player not in players or (change.kind == "leave" and change.player in gone):
            ignored.append(change.after + place)
        elif change.kind == "leave":
            gone.add(change.player)
    for used in record.effects:
        effect = used.effect
        if isinstance(effect, Pay):
            payments += 1
            continue
        if isinstance(effect, Replace | Insert):
            effect = evolve(effect, card=evolve(effect.card))
        yield TimedEffect(
            used.after + payments - sum(call < used.after for call in ignored), effect
        )


def effect_between_rounds(table: Table) -> CardEffect | None:
    """Read the effect that was just applied from the table's last events."""
    match first_event(table.last_events):
        case [events.CardRevealed(player, place)]:
            return Reveal(place, player)
        case [events.CardsSwapped(one, other)]:
            return Swap(one, other)
        case [events.CardDiscarded(place)]:
            return Discard(place)
        case [events.CardReplaced(ShoeCard(depth) as place)]:
            return Replace(place, card_to_come(table, depth))
        case [events.CardInserted(ShoeCard(depth) as place)]:
            return Insert(place, card_to_come(table, depth))
    return None


def card_to_come(table: Table, depth: int) -> Card:
    shown = apply(table, Reveal(ShoeCard(depth))).last_events
    return next(it.card for it in shown if isinstance(it, events.CardRevealed) and it.card)


def cards_to_come(table: Table, most: int) -> list[Card]:
    cards = []
    with suppress(IllegalAction):
        for depth in range(most):
            cards.append(card_to_come(table, depth))
    return cards
