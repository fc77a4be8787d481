"""The mutable state behind a table. A call changes only its own fresh copy."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from attrs import Factory, define, frozen

from cardrules._engine.state import revision
from cardrules._engine.state.bet import Bet
from cardrules._engine.state.calls import Call
from cardrules._engine.state.event_cache import CardEvents
from cardrules._engine.state.journal import Journal
from cardrules._judging.dealer import Showing
from cardrules._judging.judge import DealerState, HandState, Judge
from cardrules._rules.side_bet import INSURANCE, SideBet
from cardrules._seats.bankrolls import Bankrolls
from cardrules._seats.cashier import credit
from cardrules._shoe.lifted import CarriedCards, KnownCard, LiftedCards
from cardrules._shoe.shoe import Source
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Card
from cardrules._values.money import Money, simplest
from cardrules.events import Event

NOTHING_SHOWING = Showing(*[False] * len(Showing._fields))


@frozen(slots=False)  # It is quicker to build.
class Stake:
    """One bettor's money on a hand, and what the house has put up for them."""

    player: str
    real: Money = 0
    free: Money = 0
    bet: Money = 0
    """The part that no double added: the opening bet and any raise, or a split's match of them."""
    last_double: Money | None = None


def with_stake(
    stakes: tuple[Stake, ...], player: str, real: Money, free: Money, by: Action | None = None
) -> tuple[Stake, ...]:
    """Add money to this player's stake, or give the player a new stake after the others."""
    by_player = {stake.player: stake for stake in stakes}
    old, is_double = by_player.get(player, Stake(player)), by is Action.DOUBLE
    bet = old.bet if is_double else simplest(old.bet + real + free)
    by_player[player] = Stake(
        player,
        real=simplest(old.real + real),
        free=simplest(old.free + free),
        bet=bet,
        last_double=real if is_double else None,
    )
    return tuple(by_player.values())


def without_index(indexes: tuple[int, ...], removed: int) -> tuple[int, ...]:
    """Renumber some of a hand's cards after the card at one index was removed."""
    return tuple(index - (index > removed) for index in indexes if index != removed)


def with_index(face_down: tuple[int, ...], inserted: int, cards_before: int) -> tuple[int, ...]:
    """A hand's face-down indexes after a card was inserted, which lies like its neighbour."""
    is_down = min(inserted, cards_before - 1) in face_down
    return tuple(
        sorted([index + (index >= inserted) for index in face_down] + [inserted] * is_down)
    )


class SideWager(NamedTuple):
    """An open side bet, or insurance if ``side_bet`` is ``None``."""

    player: str
    box: int
    amount: Money
    side_bet: SideBet | None = None
    first_cards: tuple[Card, ...] = ()
    """The box's first two cards as they were dealt, and its third once it has drawn one."""

    @property
    def name(self) -> str:
        return self.side_bet.name if self.side_bet else INSURANCE


@define(eq=False, repr=False, weakref_slot=False)
class BeforeDeal:
    """How the table stood just before the last deal. Copies of a state share it."""

    judge: Judge
    source: Source
    position: int
    bankrolls: Bankrolls
    banker: str | None = None
    step: int = 0
    revision: int = Factory(lambda: revision.PRESENT)
    """The revision of the engine that dealt the round."""
    carried: CarriedCards | None = None

    @property
    def carried_top(self) -> tuple[KnownCard, ...] | None:
        """The cards that earlier effects had lifted; ``None`` if none has reached this shoe."""
        return self.carried.top if self.carried else None


@define(eq=False, repr=False, weakref_slot=False)
class Question:
    """What the round is waiting for. Copies of a state share it."""

    kind: TurnKind
    hand_number: int
    """The hand's index in ``State.hands``, which runs across all boxes."""
    player: str
    legal: tuple[Action, ...]


Phase: TypeAlias = Callable[["State"], Question | None]


@define(eq=False, repr=False, weakref_slot=False)
class LiveHand:
    """A hand while it is being played. Users get a frozen ``Hand`` in its place."""

    box: int
    index: int
    stakes: tuple[Stake, ...]
    """One for each bettor, starting with the owner."""
    judged: HandState
    """All that the rules say of the hand."""
    cards: tuple[Card, ...]
    face_down: tuple[int, ...] = ()
    """The indexes of the cards that lie face down."""
    looked_at: bool = False
    owed_card: bool = False
    stake_added_by: Action | None = None
    """The raise, double or split that back bettors have yet to be asked to follow."""
    added_for_free: bool = False
    """The house paid for that action, and so pays for those who follow it."""
    finished: bool = False
    settled: bool = False

    def stake_of(self, player: str) -> Stake:
        return {stake.player: stake for stake in self.stakes}[player]

    def copy(self) -> "LiveHand":
        return LiveHand(
            self.box,
            self.index,
            self.stakes,
            self.judged,
            self.cards,
            self.face_down,
            self.looked_at,
            self.owed_card,
            self.stake_added_by,
            self.added_for_free,
            self.finished,
            self.settled,
        )


@define(eq=False, repr=False, weakref_slot=False)
class State:
    """All of a table. It is built by position, since that happens at every call."""

    # What outlasts a round.
    judge: Judge
    card_events: CardEvents
    funds_checked: bool
    bankrolls: Bankrolls
    banker: str | None
    step: int
    source: Source
    position: int

    # How the round began, and what has happened since.
    before_deal: BeforeDeal
    journal: Journal
    round_start: int
    """The position of the round's first card."""

    # What lies on the table.
    dealer: DealerState
    hands: list[LiveHand] = Factory(list)
    """Every box's hands, in the order of play."""
    bets: tuple[Bet, ...] = ()
    wagers: tuple[SideWager, ...] = ()

    # How far the round has got.
    phases: tuple[Phase, ...] = ()
    """The phase that is waiting for an answer, and those after it."""
    question: Question | None = None
    leaving: tuple[str, ...] = ()

    # What is known of the dealer's cards.
    dealer_codes: bytes = b""
    dealer_face_down: int = 0
    """How many of the dealer's last cards are hidden."""
    showing: Showing = NOTHING_SHOWING
    natural_possible: bool = False

    dealt_from_old_shoe: bytes = b""
    """The round's cards, once a new shoe has replaced the one that they came from."""
    lifted: LiftedCards | None = None
    """``None`` unless there has been an effect since the shuffle."""

    def copy_for(self, call: Call) -> "State":
        """A copy for this call to change, with a new page in its journal."""
        return State(
            self.judge,
            self.card_events,
            self.funds_checked,
            self.bankrolls.copy(),
            self.banker,
            self.step,
            self.source,
            self.position,
            self.before_deal,
            self.journal.next_page(call),
            self.round_start,
            self.dealer,
            list(map(LiveHand.copy, self.hands)),
            self.bets,
            self.wagers,
            self.phases,
            self.question,
            self.leaving,
            self.dealer_codes,
            self.dealer_face_down,
            self.showing,
            self.natural_possible,
            self.dealt_from_old_shoe,
            self.lifted,
        )

    def emit(self, event: Event) -> None:
        """Add an event to the journal. The events of every round are appended to it directly."""
        self.journal.events.append(event)

    credit = credit

    def dealt_codes(self) -> bytes:
        """The round's cards, in the order in which they left the shoe."""
        end = self.lifted.round_end if self.lifted else None
        end = self.position if end is None else end
        return self.dealt_from_old_shoe or self.source.order(end)[self.round_start : end]

    def dealt_cards(self) -> tuple[Card, ...]:
        return self.before_deal.judge.deck.cards_of(self.dealt_codes())

    def shuffle_is_due(self) -> bool:
        if self.lifted is None:
            return self.source.is_due(self.position)
        top, _, round_end = self.lifted
        return round_end is None and self.source.is_due(self.position, lifted=len(top))


def before_deal_of(
    state: State, source: Source, position: int, carried: CarriedCards | None
) -> BeforeDeal:
    """How a table stands before a deal from this shoe."""
    judge, bankrolls, banker, step = state.judge, state.bankrolls, state.banker, state.step
    return BeforeDeal(judge, source, position, bankrolls, banker, step, revision.PRESENT, carried)
