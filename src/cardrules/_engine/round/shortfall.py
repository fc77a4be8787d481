"""Wording the refusal of a stake that the bettor or the banker cannot cover."""

from typing import NamedTuple

from cardrules._judging.cover import StakeLimit, most_collected
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.money import Money, format_money, round_down
from cardrules._values.wording import quoted


class Shortfall(NamedTuple):
    code: str
    cause: str
    details: dict[str, object]


def shortfall(
    rules: TableRules,
    limit: StakeLimit,
    bettor: str,
    action: Action | None,
    real: Money,
    free: Money = 0,
) -> Shortfall:
    """Say who cannot cover a stake that is over the limit, and how much they could."""
    is_the_bank = limit.banker is not None and (
        real <= limit.by_bettor or limit.by_banker < limit.by_bettor
    )
    most = round_down(limit.by_banker if is_the_bank else limit.by_bettor, rules.chip)
    details: dict[str, object] = {"action": action, "amount": real + free, "limit": most}
    if is_the_bank:
        cause = f"the banker, {quoted(limit.banker)}, can cover at most {format_money(most)}"
        return Shortfall(
            "bank_too_small", cause, {"player": limit.banker, "bettor": bettor} | details
        )
    cause = f"{quoted(bettor)} can cover at most {format_money(most)}"
    if (multiple := most_collected(rules)) > 1:
        cause += f", as the bank can collect {multiple} times a hand's stake"
    return Shortfall("insufficient_funds", cause, {"player": bettor} | details)
