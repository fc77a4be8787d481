"""The checks that the public functions share: is this call allowed now, and what does it mean?"""

from cardrules._engine.api.table import Table, state_of
from cardrules._engine.round.legal_actions import refusal_of
from cardrules._engine.round.turn_context import (
    TurnContext,
    context_on,
    word_on,
)
from cardrules._engine.state.state import Question, State
from cardrules._seats.steps import require_step
from cardrules._values.action import ACCEPTING, Action, TurnKind, to_action
from cardrules._values.errors import IllegalAction, no_round
from cardrules._values.language import LANGUAGES, language_of
from cardrules._values.wording import naming, quoted


def between_rounds(
    table: Table, verb: str, step: int | None = None, player: str | None = None
) -> State:
    """The table's state, for a call that may not come in mid-round."""
    state = state_of(table)
    if step is not None:
        check_step(state, step, player)
    if state.question is not None:
        message = f"cannot {verb} in mid-round: {quoted(state.question.player)} must play first"
        raise IllegalAction(
            "round_in_progress",
            naming(player, message),
            player=_about(state, player),
            waiting_for=state.question.player,
        )
    return state


def _about(state: State, player: str | None = None) -> str | None:
    """Whom a refusal is about: the player who is named, or else the one in turn."""
    return state.question.player if player is None and state.question else player


def check_step(state: State, step: int, player: str | None) -> None:
    require_step(step, state.step, player, in_turn=_about(state))


def read_action(state: State, action: object, player: str | None = None) -> Action:
    """Read an action's name, or its label in any of our languages. Its value means itself."""
    if isinstance(action, str) and type(action) is not Action:
        rules, word = state.judge.rules, action.strip().casefold()
        kind = state.question.kind if state.question else TurnKind.PLAY
        if word == ACCEPTING.get(kind):
            return Action.ACCEPT
        if word in tuple(Action):
            return to_action(action, _about(state, player))
        for language in map(language_of, LANGUAGES):
            named = [it for it in Action if word_on(rules, kind, it, language).casefold() == word]
            legal = [each for each in named if state.question and each in state.question.legal]
            if len(legal or named) == 1:
                return (legal or named)[0]
    return to_action(action, _about(state, player))


def legal_action(state: State, given: object) -> tuple[Action, TurnContext]:
    action = read_action(state, given)
    if state.question is None or action not in state.question.legal:
        raise error_for(state, action)
    return action, context_of(state, state.question)


def error_for(state: State, action: Action, player: str | None = None) -> IllegalAction:
    """The error for an action that is not legal."""
    if (question := state.question) is None:
        word = state.judge.rules.term(action)
        return no_round(naming(player, f"cannot {word} between rounds: deal first"), player)
    refusal = refusal_of(context_of(state, question), action, question.legal)
    return IllegalAction(refusal.code, refusal.message, **refusal.details)._under(refusal._rules)


def context_of(state: State, question: Question) -> TurnContext:
    return context_on(state, question.kind, state.hands[question.hand_number], question.player)
