"""Refusing a call that was meant for an earlier moment at the table."""

from cardrules._values.errors import IllegalAction
from cardrules._values.money import whole_number
from cardrules._values.wording import naming, quoted


def require_step(
    step: int, table_step: int, player: str | None = None, in_turn: str | None = None
) -> None:
    if whole_number(step) is None:
        raise IllegalAction("invalid_step", f"{quoted(step)} is not a step: pass it as an int")
    if step != table_step:
        message = (
            f"this call is for step {quoted(step)} and the table is at {table_step}: "
            "it was repeated or overtaken, so look at the table again"
        )
        raise IllegalAction(
            "stale_step",
            naming(player, message),
            player=in_turn if player is None else player,
            step=step,
            table_step=table_step,
        )
