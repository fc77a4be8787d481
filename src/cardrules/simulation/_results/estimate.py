"""Estimates of one wager's edge and of how sessions end, each with its standard error."""

from math import inf, isnan, nan, sqrt

from attrs import field, frozen

from cardrules.simulation._runs.ledger import Account

MIN_SAMPLE = 30
"""The fewest shoes, rounds or sessions whose spread says anything about an error."""
MARGIN = 3
"""The standard errors by which a run is allowed to be wrong, when a figure is derived from it."""


def _comparable(figure: float) -> float | None:
    return None if isnan(figure) else figure


def with_error(figure: float, error: float, form: str) -> str:
    return f"{figure:{form}} ± {'?' if error == inf else format(error, form.lstrip('+'))}"


@frozen(kw_only=True)
class Estimate:
    """The results of one wager, or of the rounds that began at one count."""

    rounds: int
    staked: float
    """The sum of the opening bets."""
    net: float
    """What the players won, less what they lost."""
    house_edge: float = field(eq=_comparable)
    """What the players lost per unit of opening bet: 0.004 is 0.4%. NaN if nothing was bet."""
    standard_error: float
    """The house edge's, from the spread between shoes. Infinite for under 30 shoes.

    With a host it is from the spread between the host's lives, and needs 30 of those.
    """
    deviation: float = field(eq=_comparable)
    """A round's standard deviation, in its average opening bets. NaN for under 30 rounds."""

    def __str__(self) -> str:
        edge = with_error(self.house_edge, self.standard_error, ".4%")
        return edge if self.rounds else "never placed"


@frozen(kw_only=True)
class Sessions:
    """How the sessions of a run ended. Each began with the same bankroll."""

    count: int
    rounds: int
    """The length of each session."""
    ruined: float
    """The share that ended with too little for the smallest bet."""
    ahead: float
    """The share that ended with more than they began with."""
    mean_net: float
    """What a session won on average."""
    standard_error: float = inf
    """That of ``mean_net``. Infinite for under 30 sessions."""

    def __str__(self) -> str:
        return (
            f"{self.count:,} of {self.rounds:,} round{'s' * (self.rounds != 1)}, "
            f"ruined {self._share(self.ruined)}, ahead {self._share(self.ahead)}, "
            f"mean result {with_error(self.mean_net, self.standard_error, '+,.2f')}"
        )

    def _share(self, share: float) -> str:
        # What never happened is not known to be impossible, so it gets the error of happening once.
        error = sqrt(max(share * (1 - share), 1 / self.count) / self.count)
        return with_error(share, error if self.count >= MIN_SAMPLE else inf, ".2%")


def estimate_of(
    account: Account, unit: float = 1, top_prize: float = 0, progression: bool = False
) -> Estimate:
    """``unit`` is the amount that the account records as 1, and ``top_prize`` the largest pay."""
    rounds, shoes = int(account["rounds"]), int(account["shoes"])
    staked, net = float(account["staked"]), float(account["net"])
    edge = (0.0 - net) / staked if rounds else nan
    error, deviation = inf, nan
    if rounds >= MIN_SAMPLE:
        variance = account["round_net_squared"] / rounds - (net / rounds) ** 2
        deviation = sqrt(max(variance, 0)) * rounds / staked
    if shoes >= MIN_SAMPLE:
        # The edge is a ratio of two sums over shoes. This sums each shoe's squared residual.
        residuals = account["net_squared"] + 2 * edge * account["staked_times_net"]
        residuals += edge**2 * account["staked_squared"]
        error = sqrt(max(residuals, 0) * shoes / (shoes - 1)) / staked
        # A prize that was never won is missing from the spread, so allow for winning it once.
        error = max(error, top_prize / unit / staked)
        if progression:  # A big bet that wins back its shoe's losses is hidden in that shoe's sum.
            error = max(error, deviation / sqrt(rounds))
    return Estimate(
        rounds=rounds,
        staked=staked * unit,
        net=net * unit,
        house_edge=edge,
        standard_error=error,
        deviation=deviation,
    )
