"""Side bets' lines that are never paid, or always."""

from collections.abc import Iterator

from cardrules._judging.judge import Judge
from cardrules._review.supply import TOO_FEW_CARDS, Supply
from cardrules._rules.fields import changed_fields
from cardrules._rules.side_bet import CARDS_LOOKED_AT, PayLine, SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import RANKS
from cardrules._values.errors import Problem
from cardrules._values.wording import quoted


def unpaid_lines(rules: TableRules) -> Iterator[Problem]:
    supply = Supply(Judge(rules))
    for bet in rules.side_bets:
        for line in bet.lines:
            name = f"{quoted(line.name)} of {quoted(bet.name)}"
            if not _conditions(rules, line):
                yield Problem("side_bets", f"any cards make {name}: give it a condition")
            elif cause := _why_unpaid(rules, supply, bet, line):
                yield Problem("side_bets", f"{name} is never paid: {cause}")


def _why_unpaid(rules: TableRules, supply: Supply, bet: SideBet, line: PayLine) -> str | None:
    if line.ranks and not supply.holds(line.ranks, line.suit):
        return TOO_FEW_CARDS
    count = CARDS_LOOKED_AT[bet.looks_at][1] or line.min_cards or 2
    if line.same_rank and not any(supply.holds([rank] * count, line.suit) for rank in RANKS):
        return TOO_FEW_CARDS
    for other in bet.lines:
        if other.pays > line.pays and _conditions(rules, other) <= _conditions(rules, line):
            return f"its cards always make {quoted(other.name)}, which pays more; change a pay"
    return None


def _conditions(rules: TableRules, line: PayLine) -> set[tuple[str, object]]:
    """What the line asks for, and what follows from that."""
    conditions = {item for item in changed_fields(line).items() if item[0] not in ("name", "pays")}
    if line.suit:
        conditions |= {("suit", "same"), ("same_colour", True)}
    if line.ranks and len(set(line.ranks)) == 1:
        conditions.add(("same_rank", True))
    if line.total and line.total > rules.target:
        conditions.add(("bust", True))
    return conditions
