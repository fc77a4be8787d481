"""Bets whose pays are whole chips. Rounding down any other bet's pays would raise the edge."""

from collections.abc import Collection
from fractions import Fraction
from math import lcm, prod

from cardrules._judging.verdicts import HALF
from cardrules._rules.side_bet import SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._values.money import Money, round_up, simplest


def pays_offered(rules: TableRules, side_bet: SideBet | None = None) -> list[Fraction]:
    """The odds of a side bet's lines, or else of a plain win and of each hand class in turn."""
    if side_bet:
        return [line.pays for line in side_bet.lines]
    return [rules.win_pays, *map(rules.pay_for, (*rules.ranking, *rules.bonuses))]


def whole_bets(
    rules: TableRules,
    side_bet: SideBet | None = None,
    ramp: Collection[Money] = (1,),
    steps: Collection[Money] = (),
) -> tuple[Money, Money | None]:
    """Return the least bet that is paid whole at every multiple, and the gap to the next one.

    A pay that no bet within the limits can make whole is ignored. Without a chip there is no gap.
    """
    limits = side_bet or rules
    least = Fraction(limits.min_bet) / (min(ramp) * min([1, *steps]))
    if rules.chip is None:
        return simplest(least), None
    ratios = pays_offered(rules, side_bet)
    if not side_bet:
        ratios += [HALF] * (rules.surrender != "none")
        ratios += [HALF, HALF * rules.insurance_pays] * rules.insurance
    parts = prod(lcm(*(each.denominator for each in multiples)) for multiples in (ramp, steps))
    unit, chips = rules.chip * parts, 1
    for ratio in ratios:
        needed = lcm(chips, ratio.denominator)
        if not limits.max_bet or round_up(least, needed * unit) * max(ramp) <= limits.max_bet:
            chips = needed
    return round_up(least, chips * unit), chips * unit
