"""What one player may know. A view holds no reference to anything that is hidden from them."""

from collections.abc import Mapping
from functools import lru_cache

from attrs import frozen

from cardrules._engine.calls import Call
from cardrules._engine.decision import word_on
from cardrules._engine.hands import Box, DealerHand, Hand, Turn
from cardrules._engine.journal import Recipe, events_of, results_of
from cardrules._engine.secrecy import seen_by
from cardrules._engine.snapshots import boxes_of, seen_dealer, seen_hand, turn_of
from cardrules._engine.state import State
from cardrules._engine.story import Story
from cardrules._judging.deck import deck_of
from cardrules._judging.result import Result
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Card
from cardrules._values.errors import IllegalAction, no_round
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money, format_money
from cardrules._values.wording import listed, pretty_as_repr, printable
from cardrules.events import BankPassed, Event, HandRedrawn, RulesChanged


@frozen(slots=False, eq=False, repr=False)
class View:
    """A table as one player or a spectator sees it. A hidden card is ``None``.

    It has a table's attributes, less the shoe. Get one from ``view_of``.
    """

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
    """As they were before the last deal, in the order of the seats."""
    _calls: tuple[Call, ...]
    _log: tuple[Recipe, ...]
    _last_call: int
    _discards: bytes
    """The codes of the cards seen in earlier rounds of this shoe."""
    _round_in_shoe: bool
    """False once there is a new shoe, and the round on the table is from the old."""

    @property
    def hand(self) -> Hand[Card | None]:
        """The hand in turn. Raises ``IllegalAction`` between rounds."""
        if self.turn is None:
            raise no_round("no hand is in turn between rounds: deal first", self.player)
        return self.turn.hand

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened since the last deal began."""
        return events_of(self._log)

    @property
    def last_events(self) -> tuple[Event, ...]:
        """The events of the last call."""
        return events_of(self._log[self._last_call :])

    @property
    def results(self) -> tuple[Result, ...]:
        """The wagers of this round that are settled so far."""
        return results_of(self._log)

    @property
    def unseen(self) -> Mapping[Card, int]:
        """How many of each card this player has not seen since the shuffle.

        For an infinite deck it is one deck's counts.
        """
        deck = deck_of(self.rules)
        seen = deck.used(self._discards, visible_codes(self) if self._round_in_shoe else b"")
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
        story = self.events, self._last_call, self.unseen
        return self.player, self.banker, self.turn, self.legal_actions, table, story

    def __str__(self) -> str:
        lines = [f"{self.rules.name}, step {self.step}"]
        banker = banker_of_round(self)
        holder = "Dealer" if banker is None else f"Bank, {printable(banker)}"
        lines += [f"{holder}: {self.dealer}"] if self.boxes else []
        for number, box in enumerate(self.boxes, 1):
            lines += [f"Box {number}, {printable(box.owner)}: {hand}" for hand in box.hands]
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
            "not_a_view", f"a {type(view).__name__} is not a View: pass view_of(table, player)"
        )


def rules_of_round(view: View) -> TableRules:
    """The rules under which the round on the table was played, which may since have changed."""
    changes = (arguments for build, arguments in view._log if build is RulesChanged)
    before: TableRules = next(changes, [view.rules])[0]
    return before


def banker_of_round(view: View) -> str | None:
    """Who held the bank in the round on the table, which may since have passed."""
    passes = (arguments for build, arguments in view._log if build is BankPassed)
    before: str | None = next(passes, [view.banker])[0]
    return before


def story_of(view: View) -> Story:
    return Story(view.events, len(view.boxes))


def visible_codes(view: View) -> bytes:
    cards = [card for box in view.boxes for hand in box.hands for card in hand.cards]
    cards += [card for build, told in view._log if build is HandRedrawn for card in told[1]]
    return deck_of(view.rules).codes_of([*cards, *view.dealer.cards])


def build_view(state: State, viewer: str | None) -> View:
    hands = [seen_hand(hand, viewer) for hand in state.hands]
    calls: list[Call] = []
    log: list[Recipe] = []
    for page in state.journal.pages():
        last_call = len(log)
        log += seen_by(viewer, page.log)
        if page.call is not None:
            calls.append(page.call)
    return View(
        state.judge.rules,
        viewer,
        state.step,
        state.funds_checked,
        FrozenMap.around(state.bankrolls),
        boxes_of(state, hands),
        seen_dealer(state),
        turn_of(state, hands),
        state.asked.legal if state.asked and state.asked.player == viewer else (),
        state.leaving,
        state.banker,
        FrozenMap.around(state.opening.bankrolls),
        tuple(calls),
        tuple(log),
        last_call,
        state.source.discards(state.round_start),
        not state.dealt_from_old_shoe,
    )
