"""Bets whose pays are whole chips. Rounding down any other bet's pays would raise the edge."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from math import lcm, prod
from typing import NamedTuple

from cardrules._judging.verdicts import HALF
from cardrules._rules.side_bet import MAIN
from cardrules._rules.table_rules import TableRules
from cardrules._text.families import AnyRules
from cardrules._values.money import Money, round_up, simplest


class Terms(NamedTuple):
    """What may be bet on a wager, and what it pays."""

    min_bet: Money
    max_bet: Money | None
    chip: Money | None
    pays: Sequence[Fraction]
    other_ratios: Sequence[Fraction] = ()
    """The other parts of a bet that can change hands."""


def terms_of(rules: AnyRules, wager: str = MAIN) -> Terms:
    if not isinstance(rules, TableRules):
        table = rules.pay_tables[wager]
        return Terms(*rules.limits_of(table), rules.chip, [line.pays for line in table.lines])
    for bet in rules.side_bets:
        if bet.name == wager:
            return Terms(bet.min_bet, bet.max_bet, rules.chip, [line.pays for line in bet.lines])
    pays = [rules.win_pays, *map(rules.pay_for, (*rules.ranking, *rules.bonuses))]
    others = [HALF] * (rules.surrender != "none")
    others += [HALF, HALF * rules.insurance_pays] * rules.insurance
    return Terms(rules.min_bet, rules.max_bet, rules.chip, pays, others)


def whole_bets(
    terms: Terms, ramp: Collection[Money] = (1,), steps: Collection[Money] = ()
) -> tuple[Money, Money | None]:
    """Return the least bet that is paid whole at every multiple, and the gap to the next one.

    A pay that no bet within the limits can make whole is ignored. Without a chip there is no gap.
    """
    least = Fraction(terms.min_bet) / (min(ramp) * min([1, *steps]))
    if terms.chip is None:
        return simplest(least), None
    parts = prod(lcm(*(each.denominator for each in multiples)) for multiples in (ramp, steps))
    unit, chips = terms.chip * parts, 1
    for ratio in (*terms.pays, *terms.other_ratios):
        needed = lcm(chips, ratio.denominator)
        if not terms.max_bet or round_up(least, needed * unit) * max(ramp) <= terms.max_bet:
            chips = needed
    return round_up(least, chips * unit), chips * unit
