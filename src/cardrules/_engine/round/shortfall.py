"""Saying who cannot cover a stake, and the most that they could."""

from typing import NamedTuple

from cardrules._judging.cover import Room, most_collected
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.money import Money, format_money, round_down
from cardrules._values.wording import quoted


class Shortfall(NamedTuple):
    code: str
    cause: str
    details: dict[str, object]


def shortfall(
    rules: TableRules, room: Room, bettor: str, action: Action | None, real: Money, free: Money = 0
) -> Shortfall:
    """For a stake that the room does not hold."""
    is_the_bank = room.banker is not None and (real <= room.own or room.banks < room.own)
    limit = round_down(room.banks if is_the_bank else room.own, rules.chip)
    details: dict[str, object] = {"action": action, "amount": real + free, "limit": limit}
    if is_the_bank:
        cause = f"the banker, {quoted(room.banker)}, can cover at most {format_money(limit)}"
        return Shortfall(
            "bank_too_small", cause, {"player": room.banker, "bettor": bettor} | details
        )
    cause = f"{quoted(bettor)} can cover at most {format_money(limit)}"
    if (multiple := most_collected(rules)) > 1:
        cause += f", as the bank can collect {multiple} times a hand's stake"
    return Shortfall("insufficient_funds", cause, {"player": bettor} | details)
