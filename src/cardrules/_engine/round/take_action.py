"""Answering the round's question: for the player in turn, or for one who has left."""

from cardrules._engine.round.bank import act_for_bank, give_bank
from cardrules._engine.round.hand_actions import act_on_hand
from cardrules._engine.round.offers import OFFERS
from cardrules._engine.round.phases import advance
from cardrules._engine.state.event_cache import action_taken
from cardrules._engine.state.state import Question, State
from cardrules._seats.cashier import bankroll_of
from cardrules._values.action import Action, TurnKind
from cardrules._values.money import Money
from cardrules.events import CashedOut

ALWAYS_FREE = (Action.DECLINE, Action.STAND, Action.HIT)
"""One of these is legal on every turn. The first that is legal is the default action."""
_BANK = TurnKind.BANK


def answer(
    state: State, question: Question, action: Action, cost: Money = 0, box: int | None = None
) -> None:
    """Take a legal action, and run the round up to the next question."""
    state.step += 1
    if question.kind is _BANK:
        act_for_bank(state, question.player, action, box)
    else:
        hand = state.hands[question.hand_number]
        state.journal.events.append(
            action_taken(question.player, hand.box, hand.index, action, question.kind)
        )
        if (offer := OFFERS.get(question.kind)) is None:
            act_on_hand(state, question.hand_number, action, cost)
        elif action is offer.action:
            offer.accept(state, question.hand_number, hand.stake_of(question.player), cost)
    advance(state)


def default_answer(state: State, question: Question) -> Action:
    if question.kind is _BANK and state.dealer.draws and Action.HIT in question.legal:
        return Action.HIT
    return next(action for action in ALWAYS_FREE if action in question.legal)


def play_for_leavers(state: State) -> None:
    """Answer for those who have left, and cash them out if that ends the round."""
    while state.question and state.question.player in state.leaving:
        answer(state, state.question, default_answer(state, state.question))
    if state.question is None:
        for player in state.leaving:
            unseat(state, player)
        state.leaving = ()


def unseat(state: State, player: str) -> None:
    balance = bankroll_of(state, player)
    if player == state.banker:
        give_bank(state, None)
    state.emit(CashedOut(player, balance))
    del state.bankrolls[player]
