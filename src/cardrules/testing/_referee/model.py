"""The referee's own picture of the felt: mutable, and as plain as it can be."""

from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from attrs import Factory, define

from cardrules import (
    NATURAL,
    Action,
    Bet,
    Card,
    HandClass,
    Money,
    Outcome,
    PayLine,
    TableRules,
    TurnKind,
)
from cardrules.effects import Effect
from cardrules.testing._referee.scoring import classes_of


class RefereedStake(NamedTuple):
    """One bettor's own money on a wager, and what the house put up for them."""

    real: Money
    free: Money = 0

    @property
    def whole(self) -> Money:
        return self.real + self.free


@define(eq=False)
class RefereedHand:
    """One hand, with each bettor's stake on it, the owner's first."""

    cards: list[Card]
    stakes: dict[str, RefereedStake]
    split: bool = False
    doubles: int = 0
    state: Literal["playing", "finished", "surrendered"] = "playing"
    settled: bool = False
    has_hit: bool = False
    altered: bool = False
    """By a switch, a redraw or an effect."""
    is_owed_a_card: bool = False
    """A card, for a split or a double."""
    had_its_turn: bool = False
    last_double: Money | None = None
    """What the owner added with it."""
    face_down_draws: list[int] = Factory(list)
    """The places in ``cards`` of those that only the owner has seen."""

    def classes(self, rules: TableRules, among: tuple[HandClass, ...]) -> list[HandClass]:
        among = tuple(entry for entry in among if not entry.dealer_only)
        return classes_of(
            rules,
            among,
            self.cards,
            split=self.split,
            doubled=self.doubles > 0,
            altered=self.altered,
        )

    def is_natural(self, rules: TableRules) -> bool:
        return NATURAL in self.classes(rules, rules.ranking)


@define(eq=False)
class RefereedBox:
    """One box. ``insurance`` and ``side`` hold only the wagers that are still open."""

    index: int
    bet: Bet
    hands: list[RefereedHand]
    side: dict[str, Money]
    shown: bool
    """Whether the cards of the deal lie face up."""
    first_cards: int = 2
    """How many those are."""
    seen_by_owner: bool = False
    bets: dict[str, Money] = Factory(dict)
    """Each bettor's opening bet with any raise, the owner's first."""
    first_two: list[Card] = Factory(list)
    insurance: dict[str, Money] = Factory(dict)

    @property
    def is_open(self) -> bool:
        return bool(self.side or self.insurance) or not all(hand.settled for hand in self.hands)

    def face_down_in(self, hand: RefereedHand) -> list[int]:
        """The places of the hand's cards that lie face down."""
        dealt = [] if self.shown else range(len(hand.cards[: self.first_cards]))
        return [*dealt, *hand.face_down_draws]

    def turn_over(self, *hands: RefereedHand) -> None:
        """Show the cards of the deal, and what these hands drew."""
        self.shown = True
        for hand in hands:
            hand.face_down_draws.clear()


FREE_ACTIONS = (Action.DECLINE, Action.STAND, Action.HIT)
"""The first of these that is legal is a bettor's default."""


class Answer(NamedTuple):
    action: Action
    staked: Money
    box: int | None = None
    """The one that a banker compares with."""


class Question(NamedTuple):
    """A turn. ``costs`` has each legal action, with what it takes from the bankroll by default."""

    player: str
    kind: TurnKind
    box: int
    hand_index: int
    costs: dict[Action, Money]
    least: Money = 0
    """Where an amount can be chosen, it is this or more, and above 0."""
    comparable: tuple[int, ...] = ()
    """The boxes that a banker may compare with."""
    dealer_action: Action | None = None

    @property
    def default(self) -> Action:
        return self.dealer_action or next(action for action in FREE_ACTIONS if action in self.costs)

    def word_for(self, action: Action) -> str:
        if action is not Action.ACCEPT:
            return str(action)
        return "compare" if self.kind is TurnKind.BANK else str(self.kind)

    def answer(self, action: Action) -> Answer:
        """This action with its default amount and box."""
        compares = self.kind is TurnKind.BANK and action is Action.ACCEPT
        return Answer(action, self.costs[action], self.box if compares else None)


class SeatChange(NamedTuple):
    """A bettor or the banker tops up or leaves in mid-round."""

    after: int
    """How many answers came before it, counting those given for leavers."""
    player: str
    top_up: Money | None
    """``None`` if the player leaves."""


class TimedEffect(NamedTuple):
    """An effect in mid-round."""

    after: int
    """How many plays and changes of seats came before it."""
    effect: Effect


class Settlement(NamedTuple):
    """A settled wager, in the fields of a ``Result``."""

    box: int
    hand_index: int
    wager: str
    player: str
    outcome: Outcome
    stake: Money
    free_stake: Money
    net: Money
    hand_class: HandClass | None
    pay_lines: tuple[PayLine, ...]


def round_down(rules: TableRules, amount: Money) -> Money:
    return amount if rules.chip is None else amount // rules.chip * rules.chip


def smallest_bet(rules: TableRules, least: Money) -> Money:
    return least if rules.chip is None else ceil(Fraction(least) / rules.chip) * rules.chip
