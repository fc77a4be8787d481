"""The risk of ruin of a bankroll, modelled as a Brownian motion with drift."""

from contextlib import suppress
from math import erfc, exp, log, pi, sqrt

from cardrules._values.errors import BadValue, InvalidRules
from cardrules._values.money import RatioLike, exact_ratio
from cardrules._values.wording import quoted


def checked_risk(risk: RatioLike) -> float:
    with suppress(BadValue):
        if 0 < (chance := exact_ratio(risk)) < 1:
            return float(chance)
    raise InvalidRules(
        "invalid_risk", f"risk must be between 0 and 1, like 0.05 for 5%, not {quoted(risk)}"
    )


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


def least_bankroll(risk: float, mean: float, deviation: float, rounds: int | None) -> int:
    """The least whole bankroll with no more than this risk. There must be one."""
    too_little, enough = 0, 1
    while risk_of_ruin(enough, mean, deviation, rounds) > risk:
        too_little, enough = enough, 2 * enough
    while (middle := (too_little + enough) // 2) > too_little:
        if risk_of_ruin(middle, mean, deviation, rounds) > risk:
            too_little = middle
        else:
            enough = middle
    return enough


def _log_upper_tail(z: float) -> float:
    """The log of the chance that a standard normal exceeds z, even where that underflows."""
    if z < 30:
        return log(erfc(z / sqrt(2)) / 2)
    return -z * z / 2 - log(z * sqrt(2 * pi))
