"""A turn as the player in it knows it, and what an action costs them."""

from typing import NamedTuple

from cardrules._engine.state import LiveHand, Stake, State
from cardrules._judging.allowed_actions import Situation
from cardrules._judging.judge import HandState
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import TurnKind
from cardrules._values.money import Money


class Price(NamedTuple):
    cost: Money
    """What the action takes from the bankroll if no amount is given."""
    or_less: bool = False
    """The player may name a smaller amount."""


FREE = Price(0)


class Decision(NamedTuple):
    """All that a turn's actions and prices depend on."""

    rules: TableRules
    kind: TurnKind
    hand: HandState
    situation: Situation
    stake: Stake
    """That of the player in turn."""
    funds: Money | None
    """``None`` where funds are not checked."""
    raised_free: bool

    def can_pay(self, amount: Money) -> bool:
        return self.funds is None or amount <= self.funds


def decision_on(state: State, kind: TurnKind, hand: LiveHand, stake: Stake) -> Decision:
    funds = state.bankrolls[stake.player] if state.funds_checked else None
    situation = situation_of(state, hand)
    return Decision(state.judge.rules, kind, hand.state, situation, stake, funds, hand.raised_free)


def situation_of(state: State, hand: LiveHand) -> Situation:
    hands_in_box = 1
    if hand.state.facts.split:
        hands_in_box = sum(other.box == hand.box for other in state.hands)
    return state.judge.situations[hands_in_box, state.showing.ace_up]
