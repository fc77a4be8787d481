"""How far the play has got, for what may change a hand out of its turn."""

from cardrules._engine.state.state import LiveHand, Question, State
from cardrules._values.action import TurnKind


def played_hands(state: State) -> list[LiveHand]:
    """In mid-round, the hands whose turn has passed."""
    if (asked := state.asked) is None or asked.kind is TurnKind.BANK:
        return state.hands
    return state.hands[: asked.place] if _is_in_play(state, asked) else []


def _is_in_play(state: State, asked: Question) -> bool:
    """Whether a question belongs to a hand's own turn."""
    kinds = TurnKind.SWITCH, TurnKind.REDRAW, TurnKind.PLAY
    return asked.kind in kinds or state.hands[asked.place].owed_card


def is_over_before_its_turn(state: State, hand: LiveHand) -> bool:
    waits = hand.hidden or hand.owed_card or state.judge.rules.switch_second_cards
    return hand.state.ended and not waits


def awaits_the_switch(state: State, hand: LiveHand) -> bool:
    if not (asked := state.asked) or not state.judge.rules.switch_second_cards:
        return False
    in_turn = state.hands[asked.place]
    if _is_in_play(state, asked) and asked.kind is not TurnKind.SWITCH:
        return hand.box // 2 > in_turn.box // 2
    return hand not in played_hands(state)
