"""The bets by count under which a bankroll grows fastest, by Kelly's criterion.

A bet of b at a count adds b * mean - b**2 * square / (2 * bankroll) to the growth, where the mean
and the mean square are those of a bet of 1. That peaks at bankroll * mean / square, so for any
smallest bet the best multiple is the nearest to that. It remains to try the smallest bets.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from cardrules._rules.table_rules import TableRules
from cardrules._values.errors import InvalidBet
from cardrules._values.money import Money, format_money, round_up, simplest
from cardrules.analysis._model.arrays import Floats
from cardrules.simulation._results.estimate import Estimate

MAX_SPREAD = 1000
_BETS_TRIED = 2000
_FEWEST_ROUNDS = 1000
"""A count that was met less often tells too little, and is bet like its neighbour."""


class Ramp(NamedTuple):
    bet: Money
    multiples: dict[int, int]
    """At each count, in order. 0 sits out."""


def best_ramp(
    rules: TableRules,
    by_count: Mapping[int, Estimate],
    bankroll: Money,
    spread: int,
    sit_out: bool,
) -> Ramp:
    """``bankroll`` is one box's share."""
    known = {count: found for count, found in by_count.items() if found.rounds >= _FEWEST_ROUNDS}
    rounds = np.array([found.rounds for found in known.values()], float)
    mean = -np.array([found.house_edge for found in known.values()])
    square = np.array([found.deviation for found in known.values()]) ** 2 + mean**2
    weights = rounds * np.maximum(square, np.finfo(float).tiny)
    peak = float(bankroll) * _rising(rounds * mean / weights, weights)

    def multiples(bet: Money) -> Floats:
        most = spread if rules.max_bet is None else min(spread, rules.max_bet // bet)
        nearest: Floats = np.clip(np.rint(peak / float(bet)), 0 if sit_out else 1, most)
        return nearest

    def growth(bet: Money) -> float:
        """In proportion to it."""
        bets = multiples(bet) * float(bet)
        return float(np.sum(weights * bets * (peak - bets / 2)))

    bet = max(_bets_to_try(rules, peak.max(initial=0)), key=growth)
    if growth(bet) <= 0:
        raise InvalidBet(
            "no_winning_ramp",
            f"in this run no ramp from a bet of {format_money(bet)} or more, with a spread of "
            f"{spread}, makes the bankroll grow: try a wider spread, a larger bankroll"
            f"{'' if sit_out else ', sit_out=True'} or more rounds",
        )
    chosen = multiples(bet).astype(int).tolist()
    least = min(filter(None, chosen))
    if all(multiple % least == 0 for multiple in chosen):  # The same bets, said more plainly.
        bet, chosen = simplest(bet * least), [multiple // least for multiple in chosen]
    return Ramp(bet, dict(zip(known, chosen, strict=True)))


def _bets_to_try(rules: TableRules, highest: float) -> Sequence[Money]:
    """In chips, or else in whole money unless the table's minimum is finer."""
    chip = rules.chip or Fraction(1, rules.min_bet.denominator)
    least = round_up(rules.min_bet, chip)
    most = max(min(highest + chip, rules.max_bet or np.inf), least)
    chips = np.geomspace(float(least / chip), float(most / chip), _BETS_TRIED)
    bets = sorted({least, *(simplest(round(number) * chip) for number in chips)})
    return [bet for bet in bets if least <= bet <= (rules.max_bet or bet)]


def _rising(values: Floats, weights: Floats) -> Floats:
    """The nearest values that never fall: neighbours that are out of order are pooled."""
    pools: list[tuple[float, float, int]] = []
    for value, weight in zip(values, weights, strict=True):
        total, size = value * weight, 1
        while pools and pools[-1][0] / pools[-1][1] > total / weight:
            total, weight, size = np.add(pools.pop(), (total, weight, size))
        pools.append((total, weight, int(size)))
    return np.array([total / weight for total, weight, size in pools for _ in range(size)])
