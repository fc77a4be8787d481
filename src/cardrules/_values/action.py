"""What a player can do, and the kinds of turn on which it is asked."""

from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, Literal

from cardrules._values.errors import IllegalAction
from cardrules._values.wording import quoted, suggestion


class Action(StrEnum):
    """A player's decision.

    ``ACCEPT`` takes up the offer that the turn's kind names, such as a switch. ``FOLLOW`` is a back
    bettor's word for it, as ``TWIST``, ``STICK`` and ``BUY`` are Pontoon's for ``HIT``, ``STAND``
    and ``DOUBLE``.
    """

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    ACCEPT = "accept"
    DECLINE = "decline"

    # mypy takes a plain alias for one more member, which would break an exhaustive `match`.
    if TYPE_CHECKING:
        TWIST: ClassVar[Literal[Action.HIT]]  # noqa: F821
        STICK: ClassVar[Literal[Action.STAND]]  # noqa: F821
        BUY: ClassVar[Literal[Action.DOUBLE]]  # noqa: F821
        FOLLOW: ClassVar[Literal[Action.ACCEPT]]  # noqa: F821
    else:
        TWIST = HIT
        STICK = STAND
        BUY = DOUBLE
        FOLLOW = ACCEPT


class TurnKind(StrEnum):
    """What the player in turn is being asked."""

    PLAY = "play"
    INSURANCE = "insurance"
    EARLY_SURRENDER = "early_surrender"
    FOLLOW = "follow"
    RAISE = "raise"
    BANK = "bank"
    SWITCH = "switch"
    REDRAW = "redraw"


ACCEPTING = {
    TurnKind.FOLLOW: "follow",
    TurnKind.RAISE: "raise",
    TurnKind.BANK: "compare",
    TurnKind.SWITCH: "switch",
    TurnKind.REDRAW: "redraw",
}
"""What ``ACCEPT`` is called on each kind of turn that has it."""

_BY_NAME = {name.lower(): action for name, action in Action.__members__.items()}


def to_action(value: object, player: str | None = None) -> Action:
    if isinstance(value, str) and (action := _BY_NAME.get(value.strip().lower())):
        return action
    cause = f"is not an action: {suggestion(value, _BY_NAME)}"
    if isinstance(value, str) and value.strip().lower() in ACCEPTING.values():
        cause = "is an action only on the turn that offers it: see legal_actions"
    raise IllegalAction(
        "unknown_action",
        f"{quoted(value)} {cause}",
        player=player,
    )
