"""Asking an agent, where a simulation looks up its strategy.

Compiled code cannot pause. So a round takes the answers that it has been given, in order, and stops
at the first question beyond them. It is then played again from the deal, with one more answer.
"""

from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel.game_state import GameState
from cardrules.simulation._kernel.lookup import DECLINE, HIT, OVER, STAND


@inlined
def ask(game: GameState, question: int, box: int, legal: int) -> int:
    """Return the next answer if its bit is set in ``legal``, or else the default action."""
    now, answer = game.round, DECLINE
    if now["asked"] < now["answered"]:
        answer = game.answers[now["table"], now["asked"]]
    elif now["question"] == OVER and not now["plays_out"]:
        now["question"], now["in_turn"], now["legal"] = question, box, legal
    now["asked"] += 1
    for action in (int(answer), DECLINE, STAND):
        if legal >> action & 1:
            return action
    return HIT


@inlined
def agrees(game: GameState, question: int, box: int, accepting: int) -> bool:
    """Whether an agent takes an offer that is open. A strategy has already chosen to."""
    legal = 1 << accepting | 1 << DECLINE
    return not game.variations.asks or ask(game, question, box, legal) == accepting


@inlined
def is_waiting(game: GameState) -> bool:
    """Whether a question has no answer yet, so that no more cards may be drawn."""
    return game.variations.asks and game.round["question"] != OVER
