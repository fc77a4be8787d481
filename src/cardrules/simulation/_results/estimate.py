"""What a run found out about one wager, and about its sessions."""

from math import inf, sqrt

from attrs import frozen

from cardrules.simulation._runs.ledger import Account


@frozen(kw_only=True)
class Estimate:
    """The results of one wager, or of the rounds that began at one count."""

    rounds: int
    staked: float
    """The sum of the opening bets."""
    net: float
    """What the players won, less what they lost."""
    house_edge: float
    """What the players lost per unit of opening bet: 0.004 is 0.4%."""
    standard_error: float
    """Of the house edge, from the spread between shoes. Infinite with only one shoe."""
    deviation: float
    """The standard deviation of a round's result, in average opening bets of a round."""

    def __str__(self) -> str:
        if not self.rounds:
            return "never placed"
        error = "?" if self.standard_error == inf else f"{self.standard_error:.4%}"
        return f"{self.house_edge:.4%} ± {error}"


@frozen(kw_only=True)
class Sessions:
    """How the sessions of a run ended. Each began with the same bankroll."""

    count: int
    rounds: int
    """In each."""
    ruined: float
    """The share that ended with too little for the smallest bet."""
    ahead: float
    """The share that ended with more than they began with."""
    mean_net: float
    """What a session won on average."""

    def __str__(self) -> str:
        return (
            f"{self.count:,} of {self.rounds:,} round{'s' * (self.rounds != 1)}, "
            f"ruined {self.ruined:.2%}, ahead {self.ahead:.2%}, mean result {self.mean_net:+,.2f}"
        )


def estimate_of(account: Account, unit: float = 1) -> Estimate:
    """``unit`` is the money that the account has as 1."""
    rounds, shoes = int(account["rounds"]), int(account["shoes"])
    staked, net = float(account["staked"]), float(account["net"])
    if not rounds:  # The count never called for the wager.
        return Estimate(rounds=0, staked=0, net=0, house_edge=0, standard_error=inf, deviation=0)
    edge = (0.0 - net) / staked
    # The edge is a ratio of two sums over shoes. This is the sum of each shoe's squared residual.
    residuals = (
        account["net_squared"]
        + 2 * edge * account["staked_times_net"]
        + edge**2 * account["staked_squared"]
    )
    variance = account["round_net_squared"] / rounds - (net / rounds) ** 2
    return Estimate(
        rounds=rounds,
        staked=staked * unit,
        net=net * unit,
        house_edge=edge,
        standard_error=sqrt(max(residuals, 0) * shoes / (shoes - 1)) / staked if shoes > 1 else inf,
        deviation=sqrt(max(variance, 0)) * rounds / staked,
    )
