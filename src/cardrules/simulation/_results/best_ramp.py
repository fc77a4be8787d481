"""The bets by count under which a bankroll grows fastest, by Kelly's criterion.

A bet of b at a count adds b * mean - b**2 * square / (2 * bankroll) to the growth, where the mean
and the mean square are those of a bet of 1. That peaks at bankroll * mean / square, so for any
smallest bet the best multiple is the nearest to that. It remains to try the smallest bets.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from cardrules._values.errors import InvalidBet
from cardrules._values.money import Money, format_money, simplest
from cardrules.analysis._model.arrays import Floats
from cardrules.simulation._results.estimate import MARGIN, Estimate
from cardrules.simulation._runs.whole_bets import Terms, whole_bets

MAX_SPREAD = 1000
_BETS_TRIED = 2000
_MIN_ROUNDS = 1000
"""A count that came up less often says too little, and gets its neighbour's bet."""


def best_ramp(
    terms: Terms, by_count: Mapping[int, Estimate], bankroll: Money, spread: int, sit_out: bool
) -> tuple[Money, dict[int, int]]:
    """Return the bet, and its multiple at each count (0 sits out), for one box's bankroll."""
    known = {count: found for count, found in by_count.items() if found.rounds >= _MIN_ROUNDS}
    rounds = np.array([found.rounds for found in known.values()], float)
    mean = -np.array([found.house_edge for found in known.values()])
    square = np.array([found.deviation for found in known.values()]) ** 2 + mean**2
    weights = rounds * np.maximum(square, np.finfo(float).tiny)
    peak = float(bankroll) * _isotonic_regression(rounds * mean / weights, weights)

    def multiples(bet: Money) -> Floats:
        most = spread if terms.max_bet is None else min(spread, terms.max_bet // bet)
        nearest: Floats = np.clip(np.rint(peak / float(bet)), 0 if sit_out else 1, most)
        return nearest

    def growth(bet: Money) -> float:
        """The bankroll's growth, up to a constant factor."""
        bets = multiples(bet) * float(bet)
        return float(np.sum(weights * bets * (peak - bets / 2)))

    bet = max(_bets_to_try(terms, peak.max(initial=0)), key=growth)
    errors = np.array([found.standard_error for found in known.values()])
    staked = rounds * multiples(bet)
    # Some ramp wins on the luck of almost any short run, so its win must be clear of its error.
    error = np.linalg.norm(staked * np.where(staked, errors, 0))
    if growth(bet) <= 0 or staked @ mean < MARGIN * error:
        raise InvalidBet(
            "no_winning_ramp",
            f"in this run no ramp from a bet of {format_money(bet)} or more, with a spread of "
            f"{spread}, clearly makes the bankroll grow: try a wider spread, a larger bankroll"
            f"{'' if sit_out else ', sit_out=True'} or more rounds",
        )
    chosen = multiples(bet).astype(int).tolist()
    least = min(filter(None, chosen))
    if all(multiple % least == 0 for multiple in chosen):  # The same bets, said more plainly.
        bet, chosen = simplest(bet * least), [multiple // least for multiple in chosen]
    return bet, dict(zip(known, chosen, strict=True))


def _bets_to_try(terms: Terms, highest: float) -> Sequence[Money]:
    """Bets that are paid in whole chips, or else whole amounts unless the minimum is finer."""
    least, gap = whole_bets(terms)
    step = gap or Fraction(1, terms.min_bet.denominator)
    most = max(min(highest + step, terms.max_bet or np.inf), least)
    steps = np.geomspace(float(least / step), float(most / step), _BETS_TRIED)
    bets = sorted({least, *(simplest(round(number) * step) for number in steps)})
    return [bet for bet in bets if least <= bet <= (terms.max_bet or bet)]


def _isotonic_regression(values: Floats, weights: Floats) -> Floats:
    """The nearest values that never decrease, found by pooling adjacent violators."""
    pools: list[tuple[float, float, int]] = []
    for value, weight in zip(values, weights, strict=True):
        total, size = value * weight, 1
        while pools and pools[-1][0] / pools[-1][1] > total / weight:
            total, weight, size = np.add(pools.pop(), (total, weight, size))
        pools.append((total, weight, int(size)))
    return np.array([total / weight for total, weight, size in pools for _ in range(size)])
