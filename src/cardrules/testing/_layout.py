"""The referee's own picture of the felt: mutable, and as plain as it can be."""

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
from cardrules.testing._reading import classes_of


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

    def classes(self, rules: TableRules, among: tuple[HandClass, ...]) -> list[HandClass]:
        return classes_of(rules, among, self.cards, split=self.split, doubled=self.doubles > 0)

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
    seen_by_owner: bool
    first_two: list[Card] = Factory(list)
    insurance: dict[str, Money] = Factory(dict)

    @property
    def opening_bets(self) -> dict[str, Money]:
        return {self.bet.player: self.bet.amount, **self.bet.behind}


FREE_ACTIONS = (Action.DECLINE, Action.STAND, Action.HIT)
"""The first of these that is legal is the default."""


class Question(NamedTuple):
    """A turn. ``costs`` has each legal action, with what it takes from the bankroll by default."""

    player: str
    kind: TurnKind
    box: int
    hand_index: int
    costs: dict[Action, Money]


class Answer(NamedTuple):
    action: Action
    staked: Money


class SeatChange(NamedTuple):
    """A bettor tops up or leaves in mid-round."""

    after: int
    """How many answers came before it, counting those given for leavers."""
    player: str
    top_up: Money | None
    """``None`` if the player leaves."""


class Ruling(NamedTuple):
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


def in_chips(rules: TableRules, amount: Money) -> Money:
    return amount if rules.chip is None else amount // rules.chip * rules.chip
