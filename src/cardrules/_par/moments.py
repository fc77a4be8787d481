"""Means and variances, from exact chances or from the frequencies in a sample.

``rounds`` is the size of the sample, which gives the standard errors. It is ``None`` if the chances
are exact.
"""

from collections.abc import Iterable, Mapping
from math import fsum, sqrt

from cardrules._par.findings import Figure, NetResults, Payout, SideBetOdds
from cardrules._rules.baccarat.pay_table import PayTable
from cardrules._rules.side_bet import SideBet
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money, simplest

SideBetChances = Mapping[tuple[tuple[str, ...], Money], float]
"""It gives the chance that a side bet pays some lines, for a net result."""


def mean(chances: Iterable[tuple[Money | float, float]], rounds: int | None) -> Figure:
    """Return the mean of a number, given the chance of each value other than 0."""
    terms = [(float(value), chance) for value, chance in chances]
    average = fsum(value * chance for value, chance in terms)
    if rounds is None:
        return Figure(average)
    square = fsum(value**2 * chance for value, chance in terms)
    # What never happened is not known to be impossible: it gets the error of happening once.
    variance = max(square - average**2, 0) if square else 1 / rounds
    return Figure(average, sqrt(variance / rounds))


def net_results(chances: Mapping[Money, float], rounds: int | None) -> NetResults:
    return NetResults(
        nets=FrozenMap((simplest(net), _chance([chances[net]], rounds)) for net in sorted(chances)),
        variance=_variance(list(chances.items()), rounds),
        wins=_chance((chance for net, chance in chances.items() if net > 0), rounds),
        pushes=_chance([chances.get(0, 0)], rounds),
        loses=_chance((chance for net, chance in chances.items() if net < 0), rounds),
    )


def side_bet_odds(
    bet: SideBet | PayTable, chances: SideBetChances, rounds: int | None, strategy: str | None
) -> SideBetOdds:
    """The payouts run from the highest down, and include any line that is never paid."""
    chances = {((line.name,), simplest(line.pays)): 0.0 for line in bet.lines} | dict(chances)
    losses = [(-net, chance) for (_, net), chance in chances.items()]
    return SideBetOdds(
        name=bet.name,
        edge=mean(losses, rounds),
        variance=_variance(losses, rounds),
        wins=_chance((chance for loss, chance in losses if loss < 0), rounds),
        pushes=_chance((chance for loss, chance in losses if not loss), rounds),
        strategy=strategy,
        payouts=tuple(
            Payout(lines=lines, pays=pays, chance=_chance([chances[lines, pays]], rounds))
            for lines, pays in sorted(chances, key=lambda paid: -paid[1])
        ),
    )


def _chance(parts: Iterable[float], rounds: int | None) -> Figure:
    return mean([(1, fsum(parts))], rounds)


def _variance(chances: list[tuple[Money, float]], rounds: int | None) -> Figure:
    average = mean(chances, rounds).value
    return mean((((float(value) - average) ** 2, chance) for value, chance in chances), rounds)
