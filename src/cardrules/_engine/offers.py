"""Offers: turns with one action that accepts, and ``DECLINE``.

Each says whom it is put to, what accepting costs, and what accepting does.
"""

from abc import ABC, abstractmethod

from cardrules._engine.cards_in_play import look_at
from cardrules._engine.decision import FREE, Decision, Price, decision_on
from cardrules._engine.hand_actions import add_to_raise, matched, surrender
from cardrules._engine.state import LiveHand, Question, Stake, State, Wager
from cardrules._judging.allowed_actions import asks_early_surrender
from cardrules._judging.verdicts import most_insurance
from cardrules._rules import side_bet
from cardrules._values.action import Action, TurnKind
from cardrules._values.money import Money, simplest
from cardrules.events import StakePlaced


class Offer(ABC):
    kind: TurnKind
    action: Action
    """The one that accepts it."""

    @abstractmethod
    def is_put_to(self, state: State, hand: LiveHand, stake: Stake) -> bool: ...

    @abstractmethod
    def price(self, decision: Decision) -> Price: ...

    @abstractmethod
    def accept(self, state: State, place: int, stake: Stake, cost: Money) -> None: ...

    def show_cards(self, state: State, hand: LiveHand, player: str) -> None:
        """Let the player look at what they need for an answer."""
        look_at(state, hand)

    def answers(self, decision: Decision) -> tuple[Action, ...]:
        price = self.price(decision)
        is_open = decision.can_pay(price) and (price.cost or price.least is None)
        return (self.action, Action.DECLINE) if is_open else (Action.DECLINE,)

    def ask_round_the_table(self, state: State) -> Question | None:
        """As a phase: the next question, box by box."""
        for place in range(state.asked.place if state.asked else 0, len(state.hands)):
            if question := self.ask_on_hand(state, place):
                return question
        return None

    def ask_on_hand(self, state: State, place: int) -> Question | None:
        """The question for the next of this hand's bettors who could accept."""
        hand, answered = state.hands[place], state.asked
        stakes = () if hand.settled else hand.stakes
        if stakes and answered and answered.place == place:
            stakes = stakes[stakes.index(hand.stake_of(answered.player)) + 1 :]
        for stake in stakes:
            if self.is_put_to(state, hand, stake):
                legal = self.answers(decision_on(state, self.kind, hand, stake.player))
                if self.action in legal:
                    self.show_cards(state, hand, stake.player)
                    return Question(self.kind, place, stake.player, legal)
        return None


class _Raise(Offer):
    kind, action = TurnKind.RAISE, Action.ACCEPT

    def is_put_to(self, state: State, hand: LiveHand, stake: Stake) -> bool:
        return stake == hand.stakes[0]

    def price(self, decision: Decision) -> Price:
        most = simplest(decision.rules.max_raise * decision.stake.bet)
        return Price(decision.covered(most), least=0)

    def accept(self, state: State, place: int, stake: Stake, cost: Money) -> None:
        state.hands[place].raised_by = self.action
        add_to_raise(state, place, stake, cost)


class _EarlySurrender(Offer):
    kind, action = TurnKind.EARLY_SURRENDER, Action.SURRENDER

    def is_put_to(self, state: State, hand: LiveHand, stake: Stake) -> bool:
        rules, showing = state.judge.rules, state.showing
        return stake == hand.stakes[0] and asks_early_surrender(
            rules, hand.state.facts, ace_up=showing.ace_up, peek_due=showing.peek_due
        )

    def price(self, decision: Decision) -> Price:
        return FREE

    def accept(self, state: State, place: int, stake: Stake, cost: Money) -> None:
        surrender(state, state.hands[place])


class _Insurance(Offer):
    kind, action = TurnKind.INSURANCE, Action.INSURE

    def is_put_to(self, state: State, hand: LiveHand, stake: Stake) -> bool:
        return state.showing.offers_insurance

    def price(self, decision: Decision) -> Price:
        funds = None if decision.room is None else decision.room.most
        return Price(most_insurance(decision.rules, decision.stake.bet, funds), least=0)

    def show_cards(self, state: State, hand: LiveHand, player: str) -> None:
        for own in state.hands:
            if own.stakes[0].player == player:
                look_at(state, own)

    def accept(self, state: State, place: int, stake: Stake, cost: Money) -> None:
        box = state.hands[place].box
        state.credit(stake.player, -cost)
        state.wagers += (Wager(stake.player, box, cost),)
        state.note(StakePlaced, stake.player, box, 0, side_bet.INSURANCE, cost, 0)


class _Follow(Offer):
    kind, action = TurnKind.FOLLOW, Action.FOLLOW

    def is_put_to(self, state: State, hand: LiveHand, stake: Stake) -> bool:
        return stake != hand.stakes[0]

    def price(self, decision: Decision) -> Price:
        cost, free = matched(decision.stake, decision.raised_free)
        return Price(cost, free=free)

    def accept(self, state: State, place: int, stake: Stake, cost: Money) -> None:
        add_to_raise(state, place, stake, cost)


RAISE, EARLY_SURRENDER, INSURANCE, FOLLOW = _Raise(), _EarlySurrender(), _Insurance(), _Follow()
OFFERS: dict[TurnKind, Offer] = {o.kind: o for o in (RAISE, EARLY_SURRENDER, INSURANCE, FOLLOW)}
