"""Betting progressions, such as the Martingale, as data."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal, TypeAlias

from attrs import field, frozen

from cardrules._values.errors import BadValue, InvalidRules
from cardrules._values.money import Money, RatioLike, exact_ratio, simplest, whole_number
from cardrules._values.wording import quoted

Move: TypeAlias = int | Literal["restart"]

MAX_STEPS = 200


def invalid_progression(message: str) -> InvalidRules:
    return InvalidRules("invalid_progression", message)


def _takes_steps(steps: Iterable[RatioLike]) -> tuple[Money, ...]:
    listed = isinstance(steps, Iterable) and not isinstance(steps, str | bytes | set | dict)
    given = list(islice(steps, MAX_STEPS + 1)) if listed else []
    try:
        multiples = tuple(simplest(exact_ratio(step)) for step in given)
    except BadValue as fault:
        raise invalid_progression(f"steps: {fault}") from None
    if not 1 <= len(multiples) <= MAX_STEPS or min(multiples) <= 0:
        raise invalid_progression(
            f"steps must be a list of 1 to {MAX_STEPS} multiples above 0, like [1, 2, 4], "
            f"not {quoted(steps)}"
        )
    return multiples


def _takes_move(move: Move) -> Move:
    if isinstance(move, str) and move == "restart":
        return move
    if (steps := whole_number(move)) is None:
        raise invalid_progression(
            f'{quoted(move)} is not a move: use "restart", or a number of steps like 1 or -2'
        )
    return steps


@frozen(kw_only=True)
class Progression:
    """A list of bets. Each win or loss moves the player along it, and a push does not."""

    steps: tuple[Money, ...] = field(converter=_takes_steps)
    """Multiples of the bet. Play starts on the first, and a move off either end returns to it."""
    after_win: Move = field(converter=_takes_move)
    """The number of steps forward, or back if negative, or ``"restart"``."""
    after_loss: Move = field(converter=_takes_move)


MARTINGALE = Progression(steps=[2**n for n in range(25)], after_win="restart", after_loss=1)
"""Double the bet after each loss, up to 24 times, and start again after a win."""

FLAT = Progression(steps=[1], after_win=0, after_loss=0)


def step_after(progression: Progression, step: int, net: Money) -> int:
    move = progression.after_win if net > 0 else progression.after_loss if net < 0 else 0
    return 0 if move == "restart" or not 0 <= step + move < len(progression.steps) else step + move
