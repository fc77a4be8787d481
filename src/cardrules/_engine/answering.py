"""Answering the round's question: for the player in turn, or for one who has left."""

from cardrules._engine.hand_actions import act_on_hand
from cardrules._engine.offers import OFFERS
from cardrules._engine.opening_bets import bankroll_of
from cardrules._engine.phases import carry_on
from cardrules._engine.state import Question, State
from cardrules._values.action import Action
from cardrules._values.money import Money
from cardrules.events import ActionTaken, CashedOut

ALWAYS_FREE = (Action.DECLINE, Action.STAND, Action.HIT)
"""Every question has one of these for an answer. The first that is legal is the default."""


def answer(state: State, question: Question, action: Action, cost: Money) -> None:
    """Take a legal action, and run the round up to the next question."""
    hand = state.hands[question.place]
    state.step += 1
    state.journal.log.append((ActionTaken, (question.player, hand.box, hand.index, action)))
    if (offer := OFFERS.get(question.kind)) is None:
        act_on_hand(state, question.place, action, cost)
    elif action is offer.action:
        offer.accept(state, question.place, hand.stake_of(question.player), cost)
    carry_on(state)


def default_answer(question: Question) -> Action:
    return next(action for action in ALWAYS_FREE if action in question.legal)


def play_for_leavers(state: State) -> None:
    """Answer for those who have left, and cash them out if that ends the round."""
    while state.asked and state.asked.player in state.leaving:
        answer(state, state.asked, default_answer(state.asked), 0)
    if state.asked is None:
        for player in state.leaving:
            unseat(state, player)
        state.leaving = ()


def unseat(state: State, player: str) -> None:
    state.note(CashedOut, player, bankroll_of(state, player))
    del state.bankrolls[player]
