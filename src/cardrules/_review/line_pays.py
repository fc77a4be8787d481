"""Side bets' lines that are never paid, or always."""

from collections.abc import Iterator
from typing import NamedTuple

from cardrules._judging.judge import Judge
from cardrules._review.implied import Implied, Span, implied
from cardrules._review.supply import TOO_FEW_CARDS, Supply
from cardrules._rules.conditions import Conditions
from cardrules._rules.side_bet import CARDS_LOOKED_AT, PayLine, SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._values.errors import Problem
from cardrules._values.wording import quoted


class _Need(NamedTuple):
    """What a line asks of one group of cards, or of the first few of them."""

    group: str
    first: int | None
    cards: Implied


def unpaid_lines(rules: TableRules) -> Iterator[Problem]:
    supply = Supply(Judge(rules))
    anything = {group: _need(rules, group, Conditions()) for group in CARDS_LOOKED_AT}
    for bet in rules.side_bets:
        lines = [
            (line, [need for need in _needs(rules, bet, line) if need != anything[need.group]])
            for line in bet.lines
        ]
        for line, needs in lines:
            name = f"{quoted(line.name)} of {quoted(bet.name)}"
            better = (
                other for other, its in lines if other.pays > line.pays and _imply(needs, its)
            )
            # A line for all other cards is the way to lose only a part of the stake.
            if not needs and line.pays >= 0:
                yield Problem("side_bets", f"any cards make {name}: give it a condition")
            elif cause := _why_unpaid(supply, needs, next(better, None)):
                yield Problem("side_bets", f"{name} is never paid: {cause}")


def _why_unpaid(supply: Supply, needs: list[_Need], better: PayLine | None) -> str | None:
    if any(need.cards.is_impossible for need in needs):
        return "under these rules no cards meet all its conditions; drop one, or remove it"
    if not all(supply.holds(need.cards) for need in needs):
        return TOO_FEW_CARDS
    if better:
        name = quoted(better.name)
        return f"its cards always make {name}, which pays more; narrow {name}, or change a pay"
    return None


def _needs(rules: TableRules, bet: SideBet, line: PayLine) -> Iterator[_Need]:
    yield _need(rules, bet.looks_at, line)
    yield from (_need(rules, other.looks_at, other) for other in line.also)
    if line.dealer_natural is not None:
        yield _need(rules, "dealer_hand", Conditions(natural=line.dealer_natural))


def _need(rules: TableRules, group: str, wanted: Conditions) -> _Need:
    fewest, most = CARDS_LOOKED_AT[group]
    if group == "dealer_hand":
        fewest = rules.cards_dealt  # A line that asks for one card probably means the up card.
    first = None if wanted.first == fewest == most else wanted.first
    count = Span() if first else Span().narrowed(fewest, most)
    return _Need(group=group, first=first, cards=implied(rules, wanted, count))


def _imply(needs: list[_Need], others: list[_Need]) -> bool:
    return all(
        any(
            need.group == other.group
            and need.first == other.first
            and need.cards.implies(other.cards)
            for need in needs
        )
        for other in others
    )
