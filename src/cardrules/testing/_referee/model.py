"""The referee's own hands, boxes and questions, which are mutable and as plain as possible."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple, TypeAlias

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
from cardrules.effects import Discard, Insert, Replace, Reveal, Swap
from cardrules.testing._referee.scoring import classes_of

CardEffect: TypeAlias = Reveal | Swap | Replace | Discard | Insert


class RefereedStake(NamedTuple):
    """One bettor's own money on a wager, and what the house put up for them."""

    real: Money
    free: Money = 0

    @property
    def whole(self) -> Money:
        return self.real + self.free


class OpenStake(NamedTuple):
    player: str
    wager: str
    real: Money
    free: Money = 0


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
    """Whether a switch, a redraw or an effect has changed its cards."""
    is_owed_a_card: bool = False
    """Whether it has split or doubled, and has not had the card for that yet."""
    had_its_turn: bool = False
    last_double: Money | None = None
    """The amount that the owner added with the last double."""
    face_down: list[int] = Factory(list)
    """The indexes of the cards that only the owner may see."""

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
    seen_by_owner: bool = False
    bets: dict[str, Money] = Factory(dict)
    """Each bettor's opening bet with any raise, the owner's first."""
    first_cards: list[Card] = Factory(list)
    """The first two as they were dealt, and then the next one that the box drew."""
    insurance: dict[str, Money] = Factory(dict)

    @property
    def shown(self) -> bool:
        """Whether the cards of the deal lie face up."""
        return 0 not in self.hands[0].face_down

    @property
    def is_open(self) -> bool:
        return bool(self.side or self.insurance) or not all(hand.settled for hand in self.hands)

    def open_stakes(self) -> Iterator[tuple[int, OpenStake]]:
        """Each stake that is not settled yet, with the index of its hand."""
        yield from ((0, OpenStake(self.bet.player, *wager)) for wager in self.side.items())
        yield from ((0, OpenStake(who, "insurance", it)) for who, it in self.insurance.items())
        for index, hand in enumerate(self.hands):
            for player, stake in () if hand.settled else hand.stakes.items():
                yield index, OpenStake(player, "main", stake.real, stake.free)

    def turn_over(self) -> None:
        for hand in self.hands:
            hand.face_down.clear()


FREE_ACTIONS = (Action.DECLINE, Action.STAND, Action.HIT)
"""The first of these that is legal is a bettor's default."""


class Answer(NamedTuple):
    action: Action
    staked: Money
    box: int | None = None
    """The box that a banker compares with."""


class Question(NamedTuple):
    """A turn. ``costs`` has each legal action, with what it takes from the bankroll by default."""

    player: str
    kind: TurnKind
    box: int
    hand_index: int
    costs: dict[Action, Money]
    least: Money = 0
    """The smallest amount that may be chosen. If it is 0, any positive amount may be."""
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
        """Answer with this action, and its default amount and box."""
        compares = self.kind is TurnKind.BANK and action is Action.ACCEPT
        return Answer(action, self.costs[action], self.box if compares else None)


class SeatChange(NamedTuple):
    """A bettor or the banker tops up or leaves in mid-round, or a bettor gets a payment."""

    after: int
    """How many answers came before it, counting those given for leavers."""
    player: str
    top_up: Money | None
    """``None`` if the player leaves."""
    payment: str | None = None
    """The name of the host's payment, if the top-up is one. It may then be negative."""


class TimedEffect(NamedTuple):
    """An effect in mid-round."""

    after: int
    """How many plays and changes of seats came before it."""
    effect: CardEffect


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
    if rules.chip is None or amount.denominator == rules.chip.numerator == 1:
        return amount  # Fractions are slow, and such a chip divides every whole amount.
    return amount // rules.chip * rules.chip


def smallest_bet(rules: TableRules, least: Money) -> Money:
    return least if rules.chip is None else ceil(Fraction(least) / rules.chip) * rules.chip
