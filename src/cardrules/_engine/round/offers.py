"""Offers, such as insurance: turns with one action that accepts, and ``DECLINE``.

Each offer says who gets it, what accepting costs, and what accepting does.
"""

from abc import ABC, abstractmethod

from cardrules._engine.round.cards_in_play import linked_hands, look_at, turn_over
from cardrules._engine.round.hand_actions import add_stake, matched, surrender
from cardrules._engine.round.settlement import settle_what_is_certain
from cardrules._engine.round.turn_context import FREE, Price, TurnContext, context_on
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
    """The action that accepts it."""

    @abstractmethod
    def is_offered_to(self, state: State, hand: LiveHand, stake: Stake) -> bool: ...

    @abstractmethod
    def accept(self, state: State, hand_number: int, stake: Stake, cost: Money) -> None: ...

    def price(self, context: TurnContext) -> Price:
        return FREE

    def objection(self, context: TurnContext) -> Objection | None:
        """Why this hand's cards do not qualify."""
        return None

    def show_cards(self, state: State, hand: LiveHand, player: str) -> None:
        """Let the player look at what they need for an answer."""
        look_at(state, hand)

    def answers(self, context: TurnContext) -> tuple[Action, ...]:
        price = self.price(context)
        is_open = context.can_pay(price) and (price.cost or price.least is None)
        if is_open and not self.objection(context):
            return self.action, Action.DECLINE
        return (Action.DECLINE,)

    def ask_round_the_table(self, state: State) -> Question | None:
        """The phase that makes this offer to each box in turn."""
        for hand_number in range(
            state.question.hand_number if state.question else 0, len(state.hands)
        ):
            if question := self.ask_on_hand(state, hand_number):
                return question
        return None

    def ask_on_hand(self, state: State, hand_number: int) -> Question | None:
        """The question for the next of this hand's bettors who could accept."""
        hand, answered = state.hands[hand_number], state.question
        stakes = () if hand.settled else hand.stakes
        if stakes and answered and answered.hand_number == hand_number:
            stakes = stakes[stakes.index(hand.stake_of(answered.player)) + 1 :]
        for stake in stakes:
            if self.is_offered_to(state, hand, stake):
                question = self.question(state, hand_number, stake.player)
                if self.action in question.legal:
                    self.show_cards(state, hand, stake.player)
                    return question
        return None

    def question(self, state: State, hand_number: int, player: str) -> Question:
        context = context_on(state, self.kind, state.hands[hand_number], player)
        return Question(self.kind, hand_number, player, self.answers(context))


class _Raise(Offer):
    kind, action = TurnKind.RAISE, Action.ACCEPT

    def is_offered_to(self, state: State, hand: LiveHand, stake: Stake) -> bool:
        return stake == hand.stakes[0]

    def price(self, context: TurnContext) -> Price:
        most = simplest(context.rules.max_raise * context.stake.bet)
        return Price(context.covered(most), least=0)

    def accept(self, state: State, hand_number: int, stake: Stake, cost: Money) -> None:
        state.hands[hand_number].stake_added_by = self.action
        add_stake(state, hand_number, stake, cost)


class _EarlySurrender(Offer):
    kind, action = TurnKind.EARLY_SURRENDER, Action.SURRENDER

    def is_offered_to(self, state: State, hand: LiveHand, stake: Stake) -> bool:
        rules, showing = state.judge.rules, state.showing
        return stake == hand.stakes[0] and asks_early_surrender(
            rules, hand.judged.facts, ace_up=showing.ace_up, peek_due=showing.peek_due
        )

    def accept(self, state: State, hand_number: int, stake: Stake, cost: Money) -> None:
        surrender(state, state.hands[hand_number])


class _Insurance(Offer):
    kind, action = TurnKind.INSURANCE, Action.INSURE

    def is_offered_to(self, state: State, hand: LiveHand, stake: Stake) -> bool:
        return state.showing.offers_insurance

    def price(self, context: TurnContext) -> Price:
        funds = None if context.limit is None else context.limit.most
        return Price(most_insurance(context.rules, context.stake.bet, funds), least=0)

    def show_cards(self, state: State, hand: LiveHand, player: str) -> None:
        for own in state.hands:
            if own.stakes[0].player == player:
                look_at(state, own)

    def accept(self, state: State, hand_number: int, stake: Stake, cost: Money) -> None:
        box = state.hands[hand_number].box
        state.credit(stake.player, -cost)
        state.wagers += (SideWager(stake.player, box, cost),)
        state.emit(StakePlaced(stake.player, box, 0, side_bet.INSURANCE, cost, 0))


class _Follow(Offer):
    kind, action = TurnKind.FOLLOW, Action.ACCEPT

    def is_offered_to(self, state: State, hand: LiveHand, stake: Stake) -> bool:
        return stake != hand.stakes[0]

    def price(self, context: TurnContext) -> Price:
        cost, free = matched(context.stake, context.added_for_free)
        return Price(cost, free=free)

    def accept(self, state: State, hand_number: int, stake: Stake, cost: Money) -> None:
        add_stake(state, hand_number, stake, cost)


class _Switch(Offer):
    kind, action = TurnKind.SWITCH, Action.ACCEPT

    def is_offered_to(self, state: State, hand: LiveHand, stake: Stake) -> bool:
        return state.judge.rules.switch_second_cards and hand.box % 2 == 0

    def show_cards(self, state: State, hand: LiveHand, player: str) -> None:
        for linked in linked_hands(state, hand.box):
            look_at(state, linked)

    def accept(self, state: State, hand_number: int, stake: Stake, cost: Money) -> None:
        one, other = state.hands[hand_number : hand_number + 2]
        ours, theirs = one.cards, other.cards
        one.cards, other.cards = (ours[0], theirs[1], *ours[2:]), (theirs[0], ours[1], *theirs[2:])
        for hand in (one, other):
            hand.judged = state.judge.hand_of(hand.cards, altered=True)
        state.emit(CardsSwitched(one.box, other.box))


class _Redraw(Offer):
    kind, action = TurnKind.REDRAW, Action.ACCEPT

    def is_offered_to(self, state: State, hand: LiveHand, stake: Stake) -> bool:
        # Turns are public, so passing over a face-down hand would tell of its cards.
        return bool(state.judge.rules.redraw_on) and (
            bool(hand.face_down) or hand.judged.may_redraw
        )

    def objection(self, context: TurnContext) -> Objection | None:
        return redraw_objection(context.rules, context.hand.facts)

    def accept(self, state: State, hand_number: int, stake: Stake, cost: Money) -> None:
        hand = state.hands[hand_number]
        turn_over(state, hand)
        if state.wagers:
            settle_what_is_certain(state)  # A side bet may have waited for the cards to be shown.
        state.emit(HandRedrawn(hand.box, hand.cards))
        hand.cards, hand.judged, hand.looked_at = (), state.judge.empty_altered_hand, False


RAISE, EARLY_SURRENDER, INSURANCE, FOLLOW = _Raise(), _EarlySurrender(), _Insurance(), _Follow()
SWITCH, REDRAW = _Switch(), _Redraw()
OFFERS: dict[TurnKind, Offer] = {
    offer.kind: offer for offer in (RAISE, EARLY_SURRENDER, INSURANCE, SWITCH, REDRAW, FOLLOW)
}
