"""The working state behind a table. Only a fresh copy is ever changed."""

from collections.abc import Callable
from typing import NamedTuple, ParamSpec, TypeAlias

from attrs import Factory, define

from cardrules._engine.bet import Bet
from cardrules._engine.log import Entry
from cardrules._engine.shoe import Source
from cardrules._judging.dealer import Showing
from cardrules._judging.judge import DealerState, HandState, Judge
from cardrules._rules.side_bet import SideBet
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Card
from cardrules._values.money import Money, round_down, simplest
from cardrules.events import Event

P = ParamSpec("P")

Opening: TypeAlias = tuple[Judge, Source, int, dict[str, Money], int]
"""The judge, cards, position, bankrolls and step just before the last deal."""

NOTHING_SHOWING = Showing(*[False] * len(Showing._fields))


class Stake(NamedTuple):
    """One bettor's money on a hand, and what the house has put up for them."""

    player: str
    real: Money
    free: Money = 0


class Wager(NamedTuple):
    """An open side bet, or insurance if ``side_bet`` is ``None``."""

    player: str
    box: int
    amount: Money
    side_bet: SideBet | None = None


Question: TypeAlias = tuple[TurnKind, int, str]
"""What is asked, about the hand at which place in ``State.hands``, of whom."""


@define(eq=False, repr=False, weakref_slot=False)
class LiveHand:
    box: int
    index: int
    stakes: tuple[Stake, ...]
    """The owner's first."""
    state: HandState
    cards: tuple[Card, ...]
    face_down: bool = False
    """Its first two cards are hidden from the other players."""
    looked_at: bool = False
    owed_card: bool = False
    raised_free: bool = False
    """The house paid for its last double or split, and so pays for those who follow."""
    finished: bool = False
    settled: bool = False

    def copy(self) -> "LiveHand":
        return LiveHand(
            self.box,
            self.index,
            self.stakes,
            self.state,
            self.cards,
            self.face_down,
            self.looked_at,
            self.owed_card,
            self.raised_free,
            self.finished,
            self.settled,
        )


@define(eq=False, repr=False, weakref_slot=False)
class State:
    judge: Judge
    funds_checked: bool
    bankrolls: dict[str, Money]
    step: int
    source: Source
    position: int
    opening: Opening
    dealer: DealerState
    log: list[Entry] = Factory(list)
    hands: list[LiveHand] = Factory(list)
    """Every box's hands, in the order of play."""
    bets: tuple[Bet, ...] = ()
    wagers: tuple[Wager, ...] = ()
    first_twos: tuple[tuple[Card, ...], ...] = ()
    """Each box's first two cards, if there are side bets to look at them."""
    order: bytes = b""
    """As much of the source's order as this round has asked for."""
    round_start: int = 0
    dealer_codes: bytes = b""
    dealer_face_down: int = 0
    """How many of the dealer's last cards are hidden."""
    showing: Showing = NOTHING_SHOWING
    natural_possible: bool = False
    peek_due: bool = False
    questions: tuple[Question, ...] = ()
    """What is still to be asked before the next card is drawn."""
    cursor: int = 0
    """The place in ``hands`` that play has reached."""
    asked: Question | None = None
    legal: tuple[Action, ...] = ()
    last_call: int = 0
    """Where in ``log`` the last call's events start."""
    dealt_from_old_shoe: bytes = b""
    """The round's cards, once new rules have replaced the shoe that they came from."""

    def copy(self) -> "State":
        """A state for the next call to work on."""
        return State(
            self.judge,
            self.funds_checked,
            self.bankrolls.copy(),
            self.step,
            self.source,
            self.position,
            self.opening,
            self.dealer,
            self.log.copy(),
            [hand.copy() for hand in self.hands],
            self.bets,
            self.wagers,
            self.first_twos,
            self.order,
            self.round_start,
            self.dealer_codes,
            self.dealer_face_down,
            self.showing,
            self.natural_possible,
            self.peek_due,
            self.questions,
            self.cursor,
            self.asked,
            self.legal,
            len(self.log),
            self.dealt_from_old_shoe,
        )

    def note(self, event: Callable[P, Event], *arguments: P.args, **_: P.kwargs) -> None:
        self.log.append((event, arguments))

    def credit(self, player: str, amount: Money) -> None:
        balance = self.bankrolls.get(player, 0) + amount
        self.bankrolls[player] = balance if type(balance) is int else simplest(balance)

    def affordable(self, player: str, amount: Money) -> Money:
        """As much of the amount as the player can stake."""
        if not self.funds_checked or amount <= self.bankrolls[player]:
            return amount
        return round_down(self.bankrolls[player], self.judge.rules.chip)

    def dealt_codes(self) -> bytes:
        """The round's cards, in the order in which they left the shoe."""
        in_order = self.source.order(self.position)
        return self.dealt_from_old_shoe or in_order[self.round_start : self.position]
