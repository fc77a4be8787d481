"""Offers: turns with one action that accepts, and ``DECLINE``.

Each says whom it is put to, what accepting costs, and what accepting does.
"""

from abc import ABC, abstractmethod

from cardrules._engine.round.cards_in_play import linked_hands, look_at, turn_over
from cardrules._engine.round.hand_actions import add_to_raise, matched, surrender
from cardrules._engine.round.settlement import settle_what_is_certain
from cardrules._engine.round.turn_context import FREE, Decision, Price, decision_on
from cardrules._engine.state.state import LiveHand, Question, SideWager, Stake, State
from cardrules._judging.allowed_actions import Objection, asks_early_surrender, redraw_objection
from cardrules._judging.verdicts import most_insurance
from cardrules._rules import side_bet
from cardrules._values.action import Action, TurnKind
from cardrules._values.money import Money, simplest
from cardrules.events import CardsSwitched, HandRedrawn, StakePlaced


class Offer(ABC):
    kind: TurnKind
    action: Action
    """The one that accepts it."""

    @abstractmethod
    def is_put_to(self, state: State, hand: LiveHand, stake: Stake) -> bool: ...

    @abstractmethod
    def accept(self, state: State, place: int, stake: Stake, cost: Money) -> None: ...

    def price(self, decision: Decision) -> Price:
        return FREE

    def objection(self, decision: Decision) -> Objection | None:
        """Why this hand's cards do not qualify."""
        return None

    def show_cards(self, state: State, hand: LiveHand, player: str) -> None:
        """Let the player look at what they need for an answer."""
        look_at(state, hand)

    def answers(self, decision: Decision) -> tuple[Action, ...]:
        price = self.price(decision)
        is_open = decision.can_pay(price) and (price.cost or price.least is None)
        if is_open and not self.objection(decision):
            return self.action, Action.DECLINE
        return (Action.DECLINE,)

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
                question = self.question(state, place, stake.player)
                if self.action in question.legal:
                    self.show_cards(state, hand, stake.player)
                    return question
        return None

    def question(self, state: State, place: int, player: str) -> Question:
        decision = decision_on(state, self.kind, state.hands[place], player)
        return Question(self.kind, place, player, self.answers(decision))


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

    def accept(self, state: State, place: int, stake: Stake, cost: Money) -> None:
        surrender(state, state.hands[place])


class _Insurance(Offer):
    kind, action = TurnKind.INSURANCE, Action.INSURE

    def is_put_to(self, state: State, hand: LiveHand, stake: Stake) -> bool:
        return state.showing.offers_insurance

    def price(self, decision: Decision) -> Price:
        funds = None if decision.limit is None else decision.limit.most
        return Price(most_insurance(decision.rules, decision.stake.bet, funds), least=0)

    def show_cards(self, state: State, hand: LiveHand, player: str) -> None:
        for own in state.hands:
            if own.stakes[0].player == player:
                look_at(state, own)

    def accept(self, state: State, place: int, stake: Stake, cost: Money) -> None:
        box = state.hands[place].box
        state.credit(stake.player, -cost)
        state.wagers += (SideWager(stake.player, box, cost),)
        state.note(StakePlaced(stake.player, box, 0, side_bet.INSURANCE, cost, 0))


class _Follow(Offer):
    kind, action = TurnKind.FOLLOW, Action.ACCEPT

    def is_put_to(self, state: State, hand: LiveHand, stake: Stake) -> bool:
        return stake != hand.stakes[0]

    def price(self, decision: Decision) -> Price:
        cost, free = matched(decision.stake, decision.raised_free)
        return Price(cost, free=free)

    def accept(self, state: State, place: int, stake: Stake, cost: Money) -> None:
        add_to_raise(state, place, stake, cost)


class _Switch(Offer):
    kind, action = TurnKind.SWITCH, Action.ACCEPT

    def is_put_to(self, state: State, hand: LiveHand, stake: Stake) -> bool:
        return state.judge.rules.switch_second_cards and hand.box % 2 == 0

    def show_cards(self, state: State, hand: LiveHand, player: str) -> None:
        for linked in linked_hands(state, hand.box):
            look_at(state, linked)

    def accept(self, state: State, place: int, stake: Stake, cost: Money) -> None:
        one, other = state.hands[place : place + 2]
        one.cards, other.cards = (one.cards[0], other.cards[1]), (other.cards[0], one.cards[1])
        for hand in (one, other):
            hand.state = state.judge.hand_of(hand.cards, altered=True)
        state.note(CardsSwitched(one.box, other.box))


class _Redraw(Offer):
    kind, action = TurnKind.REDRAW, Action.ACCEPT

    def is_put_to(self, state: State, hand: LiveHand, stake: Stake) -> bool:
        # Turns are public, so passing over a face-down hand would tell of its cards.
        return bool(state.judge.rules.redraw_on) and (bool(hand.hidden) or hand.state.may_redraw)

    def objection(self, decision: Decision) -> Objection | None:
        return redraw_objection(decision.rules, decision.hand.facts)

    def accept(self, state: State, place: int, stake: Stake, cost: Money) -> None:
        hand = state.hands[place]
        turn_over(state, hand)
        if state.wagers:
            settle_what_is_certain(state)  # A side bet may have waited for the cards to be shown.
        state.note(HandRedrawn(hand.box, hand.cards))
        hand.cards, hand.state, hand.looked_at = (), state.judge.empty_altered_hand, False


RAISE, EARLY_SURRENDER, INSURANCE, FOLLOW = _Raise(), _EarlySurrender(), _Insurance(), _Follow()
SWITCH, REDRAW = _Switch(), _Redraw()
OFFERS: dict[TurnKind, Offer] = {
    offer.kind: offer for offer in (RAISE, EARLY_SURRENDER, INSURANCE, SWITCH, REDRAW, FOLLOW)
}
