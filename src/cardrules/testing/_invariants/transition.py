"""Two tables, one call apart, and what the invariants need to know about them."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import TypeAlias, TypeVar

from cardrules import (
    Card,
    CardRulesError,
    Money,
    Table,
    apply,
    buy_in,
    cash_out,
    change_rules,
    deal,
    events,
    leave,
    pass_bank,
    play,
    withdraw,
)
from cardrules.testing._call import Call, call_of
from cardrules.testing._invariants.readings import Reading, ViewReading
from cardrules.testing._invariants.recorded_effects import (
    RecordedEffects,
    effect_between_rounds,
    first_event,
    has_an_effect,
    recorded_effects,
)
from cardrules.testing._referee.effects_referee import EffectsReferee
from cardrules.testing._referee.event_reader import (
    CardLayout,
    answers_in,
    bankroll_changes,
    bets_placed,
    cards_in_order,
    payments_in,
    seat_changes_in,
)
from cardrules.testing._referee.model import CardEffect, TimedEffect
from cardrules.testing._referee.referee import Referee
from cardrules.testing._referee.scoring import takes_an_amount

E = TypeVar("E")
R = TypeVar("R", bound=Referee)
Faults: TypeAlias = Iterator[str]


class Transition:
    def __init__(self, before: Reading, after: Reading, *, follows_effects: bool = False) -> None:
        self.before, self.after = before, after
        self.rules, self.banker = after.rules, after.round_banker
        self.boxes = after.boxes
        self.history, self.new_events = after.events, after.last_events
        self.moved = after.step != before.step
        self.same = not self.moved and before == after
        self.applied = self.moved and has_an_effect(first_event(self.new_events))
        self.paid = self.moved and bool(payments_in(self.new_events[:1]))
        self.dealt = self.moved and before.turn is None and not (self.applied or self.paid)
        self.in_round = self.dealt or bool(
            before.turn and (self.moved or self.new_events) and not self.same
        )
        """Whether the call was a deal or a play, or a seat's change or an effect in mid-round."""
        told = (*before.events, *self.history) if self.dealt else self.history
        self.has_effects = follows_effects or has_an_effect(told)
        """Whether effects may have reached this round, or its shoe."""
        self._known_earlier: dict[str | None, dict[int, Card]] = {}

    def new(self, kind: type[E]) -> list[E]:
        return [event for event in self.new_events if isinstance(event, kind)]

    @cached_property
    def call(self) -> Call | None:
        """The call that the events describe, or ``None`` after ``stack`` or ``reseed``."""
        if self.dealt:
            return call_of(deal, tuple(bets_placed(self.after)))
        if self.paid or self.effect:
            return call_of(apply, self.effect or self.recorded.payments[-1])
        new_events, turn = self.new_events, self.before.turn
        if len(new_events) > 1 and isinstance(new_events[0], events.BankPassed):
            new_events = new_events[1:]  # The house takes the bank from a banker who goes.
        match first_event(new_events):
            case [events.BankPassed(after=banker)]:
                return call_of(pass_bank, banker)
            case [events.BankerActed(_, action, box)]:
                return call_of(play, action, box=box)
            case [events.ActionTaken(action=action)]:
                staked = answers_in(self.new_events)[0].staked
                chosen = turn and takes_an_amount(self.rules, turn.kind, action)
                return call_of(play, action, amount=staked if chosen and staked else None)
            case [events.BoughtIn(player, amount)]:
                return call_of(buy_in, player, amount, now=bool(self.before.turn) or None)
            case [events.Withdrew(player, amount)]:
                return call_of(withdraw, player, amount)
            case [events.PlayerLeft(player)]:
                return call_of(leave, player)
            case [] if self.before.leaving and self.before.shoe == self.after.shoe:
                return call_of(leave, self.before.leaving[0])  # Leaving twice has no event.
            case [] if not turn and self.before.shoe == self.after.shoe:
                return call_of(pass_bank, self.before.banker)  # Nor has keeping the bank.
            case [events.CashedOut(player=player)]:
                return call_of(cash_out, player)
            case [events.RulesChanged(after=rules)]:
                return call_of(change_rules, rules, keep_shoe=self.kept_the_shoe or None)
        return None

    @cached_property
    def effect(self) -> CardEffect | None:
        """The effect that this call had on a card, if any."""
        if not self.applied:
            return None
        return (
            self.recorded.effects[-1].effect if self.in_round else effect_between_rounds(self.after)
        )

    @cached_property
    def kept_the_shoe(self) -> bool:
        """Whether new rules came with ``keep_shoe``, which their event does not say."""
        if not self.new(events.RulesChanged):
            return False
        try:
            return change_rules(self.before, self.rules, keep_shoe=True) == self.after
        except CardRulesError:
            return False

    @cached_property
    def referee(self) -> Referee:
        return self.effects_referee if self.has_effects else referee_at(self.after, self.cards)

    @cached_property
    def recorded(self) -> RecordedEffects:
        return recorded_effects(self.after, players_at(self.after))

    @cached_property
    def effects_referee(self) -> EffectsReferee:
        return _effects_referee_at(self.after, self.recorded.cards, self.recorded.effects)

    @cached_property
    def earlier_referee(self) -> EffectsReferee | None:
        """A referee who has played the round up to this call, or ``None`` if it is the deal."""
        cards, effects, *_ = self.recorded
        earlier = effects[: len(effects) - self.applied]
        return None if self.dealt else _effects_referee_at(self.before, cards, earlier)

    @property
    def earlier_shoe(self) -> list[Card]:
        return self.earlier_referee.shoe if self.earlier_referee else self.recorded.cards

    def known_earlier_to(self, viewer: str | None) -> dict[int, Card]:
        """The cards that the viewer knew before this call, earlier rounds' included, by ``id``."""
        if viewer in self._known_earlier:
            return self._known_earlier[viewer]
        view, referee = self.before.view(viewer), self.earlier_referee
        lying = [*zip(self.earlier_shoe, view.next_cards, strict=False)]
        if referee:
            rows = [hand.cards for box in referee.boxes for hand in box.hands] + [referee.dealer]
            seen = [hand.cards for box in view.boxes for hand in box.hands] + [view.dealer.cards]
            lying += zip(chain(*rows), chain(*seen), strict=False)
        known = {id(card): card for card, as_seen in lying if as_seen}
        self._known_earlier[viewer] = known | referee.known_to(viewer) if referee else known
        return self._known_earlier[viewer]

    def known_to(self, viewer: str | None) -> dict[int, Card]:
        return self.known_earlier_to(viewer) | self.effects_referee.known_to(viewer)

    def visible_to(self, viewer: str | None) -> CardLayout:
        """The cards in the viewer's sight, and any others that effects have let them know."""
        referee = self.referee
        if not self.has_effects:
            return referee.visible_to(viewer)
        known = self.known_to(viewer)
        boxes = [
            [[known.get(id(card)) for card in it.cards] for it in box.hands]
            for box in referee.boxes
        ]
        return CardLayout(boxes, [known.get(id(card)) for card in referee.dealer], referee.discards)

    @cached_property
    def cards(self) -> list[Card]:
        return cards_in_order(self.after)

    @cached_property
    def burnt(self) -> int:
        """How many cards a reshuffle in this round leaves out."""
        most = self.rules.burn_cards
        return most if self.new(events.Shuffled) else min(_burnt_at(self.before), most)

    @cached_property
    def views(self) -> list[ViewReading]:
        """A spectator's view, and then those of the round's players."""
        return [self.after.view(player) for player in (None, *players_at(self.after))]


def players_at(table: Table) -> list[str]:
    """The round's bettors, and then any banker."""
    players = [event.player for event in table.events if isinstance(event, events.StakePlaced)]
    return [
        player for player in dict.fromkeys([*players, table.round_banker]) if player is not None
    ]


def turn_key(table: Table) -> tuple[object, ...] | None:
    turn = table.turn
    return (turn.player, str(turn.kind), turn.box, turn.hand_index) if turn else None


def opening_bankrolls(table: Table) -> dict[str, Money]:
    """What each of the round's players had before the deal."""
    changes = bankroll_changes(table.events, table.round_banker)
    return {p: table.bankrolls.get(p, 0) - changes.get(p, 0) for p in players_at(table)}


def referee_at(table: Table, cards: list[Card]) -> Referee:
    """A referee who has followed the table's bets and decisions, with these cards."""
    referee = _seated(Referee, table)
    _follow(referee, table, cards)
    return referee


def _effects_referee_at(
    table: Table, cards: list[Card], effects: list[TimedEffect]
) -> EffectsReferee:
    referee = _seated(EffectsReferee, table)
    referee.expect(effects)
    _follow(referee, table, cards)
    return referee


def _seated(kind: type[R], table: Table) -> R:
    bankrolls = opening_bankrolls(table)
    return kind(table.rules, bankrolls, table.round_banker, funds_checked=table.funds_checked)


def _follow(referee: Referee, table: Table, cards: list[Card]) -> None:
    history = table.events
    changes = seat_changes_in(history, list(referee.cashier.bankrolls))
    referee.run(
        bets_placed(table),
        cards,
        answers_in(history),
        changes,
        no_more_cards=events.BankOutOfCards() in history,
    )
    if referee.needs_a_card is not None and events.RoundEnded(void=True) in history:
        referee.void_the_round()


def _burnt_at(table: Reading) -> int:
    """Count the cards that this shoe burnt. A kept shoe may have burnt them under other rules."""
    view = table.view()
    hidden = len(table.layout.cards) - len(view.layout.cards)
    return sum(view.unseen.values()) - hidden - (table.shoe.remaining or 0)
