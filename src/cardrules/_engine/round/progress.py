"""Which hands have had their turn, for an effect or a restored save that must know."""

from cardrules._engine.state.state import LiveHand, Question, State
from cardrules._values.action import TurnKind


def played_hands(state: State) -> list[LiveHand]:
    """In mid-round, the hands whose turn has passed."""
    if (question := state.question) is None or question.kind is TurnKind.BANK:
        return state.hands
    return state.hands[: question.hand_number] if _is_in_play(state, question) else []


def _is_in_play(state: State, question: Question) -> bool:
    """Whether a question belongs to a hand's own turn."""
    kinds = TurnKind.SWITCH, TurnKind.REDRAW, TurnKind.PLAY
    return question.kind in kinds or state.hands[question.hand_number].owed_card


def is_over_before_its_turn(state: State, hand: LiveHand) -> bool:
    waits = hand.face_down or hand.owed_card or state.judge.rules.switch_second_cards
    return hand.judged.ended and not waits


def awaits_the_switch(state: State, hand: LiveHand) -> bool:
    if not (question := state.question) or not state.judge.rules.switch_second_cards:
        return False
    in_turn = state.hands[question.hand_number]
    if _is_in_play(state, question) and question.kind is not TurnKind.SWITCH:
        return hand.box // 2 > in_turn.box // 2
    return hand not in played_hands(state)
