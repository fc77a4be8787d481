"""The risk of ruin of a bankroll, modelled as a Brownian motion with drift."""

from math import erfc, exp, log, pi, sqrt


def risk_of_ruin(bankroll: float, mean: float, deviation: float, rounds: int | None) -> float:
    """The chance of ever touching zero, given the mean and the deviation of a round."""
    if deviation == 0:
        return float(mean < 0 and (rounds is None or bankroll + mean * rounds <= 0))
    exponent = -2 * (mean / deviation) * (bankroll / deviation)
    if rounds is None:
        return exp(min(exponent, 0))
    spread, drift = deviation * sqrt(rounds), mean * rounds
    ends_ruined = exp(_log_upper_tail((bankroll + drift) / spread))
    recovers = exp(min(exponent + _log_upper_tail((bankroll - drift) / spread), 0))
    return min(ends_ruined + recovers, 1)


def _log_upper_tail(z: float) -> float:
    """The log of the chance that a standard normal exceeds z, even where that underflows."""
    if z < 30:
        return log(erfc(z / sqrt(2)) / 2)
    return -z * z / 2 - log(z * sqrt(2 * pi))
