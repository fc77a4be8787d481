"""All that a turn's legal actions and their prices depend on."""

from functools import lru_cache
from typing import NamedTuple

from cardrules._engine.state.state import LiveHand, Stake, State
from cardrules._judging.allowed_actions import Situation
from cardrules._judging.cover import Cover, StakeLimit
from cardrules._judging.judge import DealerState, HandState
from cardrules._rules.side_bet import INSURANCE, MAIN
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import ACCEPTING, Action, TurnKind
from cardrules._values.language import ENGLISH, Language
from cardrules._values.money import Money, round_down


class Price(NamedTuple):
    cost: Money
    """What the action takes from the bankroll if no amount is given."""
    least: Money | None = None
    """The lowest amount, if the player may choose one. 0 means any amount above 0."""
    free: Money = 0
    """What the house, or the banker, puts up."""


FREE = Price(0)


class TurnContext(NamedTuple):
    """A turn as the player in it knows it. It can be built from a table or from a view."""

    rules: TableRules
    kind: TurnKind
    hand: HandState
    situation: Situation
    stake: Stake
    """The stake of the player in turn."""
    limit: StakeLimit | None
    """The most that the player can stake, or ``None`` where funds are not checked."""
    added_for_free: bool = False
    bank: DealerState | None = None
    """The bank's hand, on the banker's turn."""

    def can_pay(self, price: Price) -> bool:
        return self.limit is None or self.limit.allows(price.cost, price.free)

    def covered(self, amount: Money) -> Money:
        """As much of the amount as the player can stake."""
        if self.limit is None or amount <= self.limit.most:
            return amount
        return round_down(self.limit.most, self.rules.chip)

    def word_for(self, action: Action) -> str:
        return word_on(self.rules, self.kind, action)


@lru_cache(maxsize=256)
def word_on(rules: TableRules, kind: TurnKind, action: Action, language: Language = ENGLISH) -> str:
    """The table's word for an action on this kind of turn."""
    return rules.term(ACCEPTING.get(kind, action) if action is Action.ACCEPT else action, language)


def context_on(state: State, kind: TurnKind, hand: LiveHand, player: str) -> TurnContext:
    rules, situation = state.judge.rules, situation_of(state, hand)
    if kind is TurnKind.BANK:
        return TurnContext(
            rules, kind, hand.judged, situation, Stake(player), None, bank=state.dealer
        )
    limit = cover_of(state).limit(player, wager_of(kind)) if state.funds_checked else None
    stake = hand.stake_of(player)
    return TurnContext(rules, kind, hand.judged, situation, stake, limit, hand.added_for_free)


def wager_of(kind: TurnKind) -> str:
    """The wager that this kind of turn adds a stake to."""
    return INSURANCE if kind is TurnKind.INSURANCE else MAIN


def situation_of(state: State, hand: LiveHand) -> Situation:
    hands_in_box = 1
    if hand.judged.facts.split:
        hands_in_box = [other.box for other in state.hands].count(hand.box)
    return state.judge.situations[hands_in_box, state.showing.ace_up]


def cover_of(state: State) -> Cover:
    """The cover that the open wagers need."""
    cover = Cover(state.judge.rules, state.bankrolls, state.banker)
    if cover.counts_open_stakes:
        for hand in state.hands:
            for stake in () if hand.settled else hand.stakes:
                cover.add_open_stake(stake.player, MAIN, stake.real, stake.free)
        for wager in state.wagers:
            cover.add_open_stake(wager.player, wager.name, wager.amount)
    return cover
