"""What one player may know. A view holds no reference to anything that is hidden from them."""

from collections.abc import Mapping
from functools import lru_cache

from attrs import frozen

from cardrules._engine.round.turn_context import word_on
from cardrules._engine.state.calls import Call, reaches_cards
from cardrules._engine.state.event_reader import EventReader
from cardrules._engine.state.hands import Box, DealerHand, Hand, Turn
from cardrules._engine.state.journal import results_in
from cardrules._engine.state.state import State
from cardrules._engine.views.secrecy import journal_seen_by
from cardrules._engine.views.snapshots import (
    boxes_of,
    dealer_seen_as,
    hand_seen_as,
    seen_dealer,
    seen_hand,
    turn_of,
)
from cardrules._judging.deck import deck_of
from cardrules._judging.result import Result
from cardrules._rules.table_rules import TableRules
from cardrules._shoe.lifted import KnownCard
from cardrules._shoe.shuffle import Shuffle
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Card, format_cards
from cardrules._values.errors import IllegalAction, no_round
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money, format_money
from cardrules._values.wording import listed, other_family, pretty_as_repr, printable
from cardrules.events import BankPassed, Event, HandRedrawn, RulesChanged


@frozen(slots=False, eq=False, repr=False)
class View:
    """A table as one player or a spectator sees it. A hidden card is ``None``.

    It has a table's attributes, less the shoe. Get one from ``view_of``.
    """

    _family = "cardrules"

    rules: TableRules
    player: str | None
    """Whose view this is; ``None`` for a spectator."""
    step: int
    funds_checked: bool
    bankrolls: Mapping[str, Money]
    boxes: tuple[Box[Card | None], ...]
    dealer: DealerHand[Card | None]
    turn: Turn[Card | None] | None
    legal_actions: tuple[Action, ...]
    """Empty unless it is this player's turn."""
    leaving: tuple[str, ...]
    """Those who have left in this round, and are cashed out when it ends."""
    banker: str | None
    """The player who holds the bank; ``None`` for the house."""
    _opening_bankrolls: Mapping[str, Money]
    """The bankrolls before the last deal, in the order of the seats."""
    _calls: tuple[Call, ...]
    events: tuple[Event, ...]
    """All that has happened since the last deal began."""
    _last_events_from: int
    _discards: bytes
    """The codes of the cards seen in earlier rounds of this shoe."""
    _round_in_shoe: bool
    """False once there is a new shoe, and the round on the table is from the old."""
    next_cards: tuple[Card | None, ...] = ()
    """The cards to come, up to the last that effects have let this player know."""
    _carried: tuple[KnownCard, ...] | None = None
    """What effects had lifted before the deal; ``None`` if none had reached that shoe."""
    _hidden_discards: int = 0
    """How many cards of this shoe's earlier rounds effects took away unseen."""

    @property
    def hand(self) -> Hand[Card | None]:
        """The hand in turn. Raises ``IllegalAction`` between rounds."""
        if self.turn is None:
            raise no_round("no hand is in turn between rounds: deal first", self.player)
        return self.turn.hand

    @property
    def round_rules(self) -> TableRules:
        """The rules by which the round on the table was played, which may since have changed."""
        return first_rules(self) if self.boxes else self.rules

    @property
    def round_banker(self) -> str | None:
        """Who held the bank in the round on the table. The bank may have passed on since."""
        return first_banker(self) if self.boxes else self.banker

    @property
    def last_events(self) -> tuple[Event, ...]:
        """The events of the last call."""
        return self.events[self._last_events_from :]

    @property
    def results(self) -> tuple[Result, ...]:
        """The wagers of this round that are settled so far."""
        return results_in(self.events)

    @property
    def unseen(self) -> Mapping[Card, int]:
        """How many of each card this player has not seen since the shuffle.

        For an infinite deck it is one deck's counts.
        """
        deck = deck_of(self.rules)
        seen = deck.used(self._discards, _seen_since_the_deal(self))
        counts = list(deck.counts)
        for code in seen:
            counts[code] -= 1
        unseen = _cards_in(self.rules).copy()  # Copying a dict is quicker than hashing 52 cards.
        for code in set(seen):
            unseen[deck.faces[code]] = max(counts[code], 0)
        return FrozenMap(unseen)

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        table = self.rules, self.step, self.funds_checked, self.bankrolls, self.boxes, self.dealer
        history = (
            self.events,
            self._last_events_from,
            self.unseen,
            self._carried,
            self._hidden_discards,
        )
        return self.player, self.banker, self.turn, self.legal_actions, table, history

    def __str__(self) -> str:
        lines = [f"{self.rules.name}, step {self.step}"]
        banker = self.round_banker
        holder = "Dealer" if banker is None else f"Bank, {printable(banker)}"
        lines += [f"{holder}: {self.dealer}"] if self.boxes else []
        for number, box in enumerate(self.boxes, 1):
            lines += [f"Box {number}, {printable(box.owner)}: {hand}" for hand in box.hands]
        lines += [f"Next cards: {format_cards(self.next_cards)}"] if self.next_cards else []
        lines += map(str, self.results)
        if turn := self.turn:
            choices = listed(word_on(self.rules, turn.kind, each) for each in self.legal_actions)
            asked = f"box {turn.box + 1}, hand {turn.hand_index + 1}, {turn.kind.replace('_', ' ')}"
            asked = "the bank" if turn.kind is TurnKind.BANK else asked
            lines.append(f"To act: {printable(turn.player)} ({asked}){choices and ': '}{choices}")
        elif self.banker is not None:
            lines.append(f"Next banker: {printable(self.banker)}")
        funds = (f"{printable(name)} {format_money(has)}" for name, has in self.bankrolls.items())
        return "\n".join([*lines, f"Bankrolls: {', '.join(funds) or 'none'}"])

    def __repr__(self) -> str:
        viewer = "a spectator" if self.player is None else repr(self.player)
        return f"<View of {viewer}: {'; '.join(str(self).splitlines())}>"

    _repr_pretty_ = pretty_as_repr

    def _repr_svg_(self) -> str:
        from cardrules.svg import draw  # Only a notebook needs it.

        return draw(self)


@lru_cache(maxsize=32)
def _cards_in(rules: TableRules) -> dict[Card, int]:
    deck = deck_of(rules)
    return {deck.faces[code]: deck.counts[code] for code in deck.distinct}


def require_view(view: object) -> None:
    if not isinstance(view, View):
        raise IllegalAction(
            "not_a_view",
            other_family(view)
            or f"a {type(view).__name__} is not a View: pass view_of(table, player)",
        )


def first_rules(view: View) -> TableRules:
    """The rules before the first of the view's events. They change only between rounds."""
    if view.turn:
        return view.rules
    return next((event.before for event in view.events if type(event) is RulesChanged), view.rules)


def first_banker(view: View) -> str | None:
    """Who held the bank before the first of the view's events. It passes only between rounds."""
    if view.turn:
        return view.banker
    return next((event.before for event in view.events if type(event) is BankPassed), view.banker)


def read_events(view: View) -> EventReader:
    return EventReader(view.events, len(view.boxes), view._carried)


def has_effects(view: View) -> bool:
    """Whether an effect has reached a card since the last deal, or since the shuffle before it."""
    return view._carried is not None or any(map(reaches_cards, view._calls))


def face_up_dealer_cards(view: View) -> tuple[Card, ...]:
    """The dealer's face-up cards, without any face-down one that this player knows."""
    dealer = view.dealer
    return tuple(filter(None, dealer.cards[: len(dealer.cards) - len(dealer.face_down)]))


def _seen_since_the_deal(view: View) -> bytes:
    """The codes of the present shoe's cards that this player has seen since the deal."""
    cards: list[Card | None] = []
    if has_effects(view):
        reader = read_events(view)
        cards += (reader.cards[card_id] for card_id in reader.own_cards(view._round_in_shoe))
    elif view._round_in_shoe:
        cards += (card for box in view.boxes for hand in box.hands for card in hand.cards)
        redraws = (event for event in view.events if type(event) is HandRedrawn)
        cards += (card for redraw in redraws for card in redraw.cards)
        cards += view.dealer.cards
    return deck_of(view.rules).codes_of(cards)


def build_view(state: State, viewer: str | None) -> View:
    calls, seen_events, last_call = journal_seen_by(viewer, state.journal)
    if (carried := state.before_deal.carried_top) is not None:
        carried = tuple(each.as_seen_by(viewer) for each in carried)
    if state.lifted is None:
        hands = [seen_hand(hand, viewer) for hand in state.hands]
        dealer, discards = seen_dealer(state), state.source.discards(state.round_start)
        next_cards: tuple[Card | None, ...] = ()
    else:
        # Effects move known cards face down, so only this player's events say what they know.
        reader = EventReader(seen_events, len(state.bets), carried)
        known = (reader.cards_of(hand) for hands in reader.boxes for hand in hands)
        hands = list(map(hand_seen_as, state.hands, known))
        dealer = dealer_seen_as(state, reader.cards_of(reader.dealer))
        discards = state.lifted.discards.seen_by(viewer, state.judge.deck)
        next_cards = () if not state.question and state.shuffle_is_due() else _known_on_top(reader)
    question = state.question
    return View(
        rules=state.judge.rules,
        player=viewer,
        step=state.step,
        funds_checked=state.funds_checked,
        bankrolls=FrozenMap.around(state.bankrolls),
        boxes=boxes_of(state, hands),
        dealer=dealer,
        turn=turn_of(state, hands),
        legal_actions=question.legal if question and question.player == viewer else (),
        leaving=state.leaving,
        banker=state.banker,
        opening_bankrolls=state.before_deal.bankrolls,
        calls=calls,
        events=seen_events,
        last_events_from=last_call,
        discards=discards,
        round_in_shoe=not state.dealt_from_old_shoe,
        next_cards=next_cards,
        carried=carried,
        hidden_discards=0 if carried is None else _discarded_unseen(state, len(discards), carried),
    )


def _discarded_unseen(state: State, seen: int, carried: tuple[KnownCard, ...]) -> int:
    if not isinstance(state.source, Shuffle):
        return 0  # A stacked shoe is not one deck's cards.
    lifted = sum(not each.from_outside for each in carried)
    return max(len(state.source.discards(state.round_start)) - seen - lifted, 0)


def _known_on_top(reader: EventReader) -> tuple[Card | None, ...]:
    cards = [reader.cards[card_id] for card_id in reader.top]
    while cards and cards[-1] is None:
        cards.pop()
    return tuple(cards)
