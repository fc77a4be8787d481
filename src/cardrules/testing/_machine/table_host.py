"""The user's host in one game: it reacts to every call, and its payments must leak no card."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple, TypeAlias

from cardrules import (
    Card,
    CardRulesError,
    Host,
    Shoe,
    ShoeExhausted,
    Table,
    apply,
    deal,
    events,
    new_table,
    react,
    record_of,
    view_of,
)
from cardrules.effects import Effect, ShoeCard
from cardrules.events import Event
from cardrules.testing._call import Call, call_of
from cardrules.testing._invariants.invariants import check_transition
from cardrules.testing._invariants.readings import is_stacked, snapshot
from cardrules.testing._invariants.transition import turn_key
from cardrules.testing._referee.event_reader import as_text, bets_placed, payments_in
from cardrules.testing._referee.scoring import deck_of

HostFactory: TypeAlias = Callable[[Random], Host]

UNPAYABLE = "insufficient_funds", "bank_too_small"
_SPARE_CARDS = 60
_CONFIRMATIONS = 12
"""A host that has some other source of chance will not pay the same so many times running."""


class ShortOfCards(Exception):
    """The host's effects need more cards than have been stacked."""


class _Sight(NamedTuple):
    """What a spectator knows of a round: the payments, and all else."""

    payments: list[str]
    play: object


class TableHost:
    def __init__(self, make: HostFactory, seed: int, table: Table) -> None:
        self._make, self._seed = make, seed
        self._heard: list[tuple[Event, Table]] = []
        self.host = self._copy(0)
        self._before_the_deal, self._heard_before_the_deal = table, 0
        self._calls: list[Call] = []
        """Those since the deal, as they would be made at a table of the round's own."""
        self._latest: Table | None = None
        self._told: tuple[Event, ...] = ()
        self._effects: list[Effect] = []
        react(self.host, new_table(table.rules, seed=0))  # This refuses what is not a host.

    def react(self, before: Table, call: Call, table: Table) -> Table:
        """React to the table that this call made."""
        heard, self._effects = len(self._heard), []
        # The table remembers a host by the name of its class.
        listener = type(type(self.host).__name__, (), {"on_event": self._hear})()
        try:
            after = react(listener, table)
        except CardRulesError as error:
            in_the_shoe = isinstance(error.details.get("place"), ShoeCard)
            if (in_the_shoe or isinstance(error, ShoeExhausted)) and is_stacked(table):
                self.host = self._copy(heard)
                del self._heard[heard:]
                raise ShortOfCards from error
            if error.code in UNPAYABLE:
                raise
            raise AssertionError(f"host_raises_nothing: {error}\n{table}") from error
        if call.name in ("deal", "rebet"):
            self._before_the_deal, self._heard_before_the_deal = before, heard
            self._calls = [call_of(deal, bets_placed(table))]
        elif call.name != "stack":
            self._calls.append(
                call_of(call.function, *call.arguments, **{**call.keywords, "step": None})
            )
        self._told = tuple(event for event, _ in self._heard[heard:])
        return after

    def check_reaction(self, before: Table, table: Table, after: Table) -> None:
        """``react`` told each new event once, and did what ``apply`` does with each effect."""
        last_events = table.last_events
        for effect in self._effects:
            check_transition(table, table := apply(table, effect))
            last_events += table.last_events
        is_a_deal = before is self._before_the_deal
        new_events = after.events[0 if is_a_deal else len(before.events) :]
        fault = None
        if snapshot(after) != snapshot(table) or after.last_events != last_events:
            fault = f"react does not do what apply does with {self._effects}"
        elif self._told != new_events and before == self._latest:  # A user's rule may replace it.
            fault = f"the host was told {self._told}, and not {new_events}"
        self._latest = after
        if fault:
            raise AssertionError(f"react_tells_and_applies_once: {fault}\n{after}")

    def check_payments(self, table: Table) -> None:
        """Play the finished round again with other hidden cards, and compare what is paid."""
        cards, deck = list(record_of(table, private=True).cards), deck_of(table.rules)
        chance = Random(as_text(cards))
        dealt = (
            e for e in table.events if isinstance(e, events.CardDealt | events.DealerCardDealt)
        )
        face_down = [index for index, event in enumerate(dealt) if event.card is None]
        shoe = cards + chance.choices(deck, k=_SPARE_CARDS)
        # One other shoe differs from some card on, and one in a single face-down card.
        cut = chance.randint(0, len(cards))
        others = [shoe[:cut] + chance.choices(deck, k=len(shoe) - cut)]
        for index in chance.sample(face_down, min(len(face_down), 1)):
            others.append([*shoe[:index], chance.choice(deck), *shoe[index + 1 :]])
        seen = self._sights(shoe)
        for other in others:
            twin = self._sights(other)
            pairs = ((a, b) for a, b in zip(seen, twin, strict=False) if a != b)
            one, two = next(pairs, (None, None))
            repeats = (
                (self._sights(shoe), self._sights(other)) == (seen, twin)
                for _ in range(_CONFIRMATIONS)
            )
            if one and two and one.play == two.play and all(repeats):
                first, second = (as_text(it[: len(cards) + 1]) for it in (shoe, other))
                raise AssertionError(
                    f"payments_leak_nothing: the host has paid {one.payments} from the shoe "
                    f"{first!r} and {two.payments} from {second!r}, while the two rounds look "
                    f"alike: pay only on cards that lie face up\n{table}"
                )

    def _sights(self, cards: Sequence[Card]) -> list[_Sight]:
        """What is seen after each of the round's calls, as far as they can be made."""
        old, host, sights = self._before_the_deal, self._copy(self._heard_before_the_deal), []
        bankrolls = old.bankrolls if old.funds_checked else None
        table = new_table(
            old.rules, shoe=Shoe.stacked(cards), bankrolls=bankrolls, banker=old.banker
        )
        with suppress(CardRulesError):
            for call in self._calls:
                seen = view_of(table := react(host, call(table))).events
                play = [e for e in seen if not (payments_in([e]) or type(e) is events.CashedOut)]
                sights.append(_Sight([*map(str, payments_in(seen))], (play, turn_key(table))))
        return sights

    def _copy(self, heard: int) -> Host:
        """Make the host as it was after so many events. ``deepcopy`` would share a closure."""
        host = self._make(Random(self._seed))
        for event, table in self._heard[:heard]:
            list(host.on_event(event, table))
        return host

    def _hear(self, event: Event, table: Table) -> Any:
        self._heard.append((event, table))
        answer: Any = self.host.on_event(event, table)
        return self._noting(answer) if isinstance(answer, Iterable) else answer

    def _noting(self, effects: Iterable[Effect]) -> Iterator[Effect]:
        for effect in effects:
            self._effects.append(effect)
            yield effect
