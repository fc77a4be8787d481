"""The sums that a batch keeps, on the kernel or on the engine, and how batches add up.

Rounds of one shoe are not independent, but shoes are. So an account sums its rounds shoe by shoe,
and keeps the squares and products of those sums, from which the standard error follows. A host
links one shoe to the next, so with a host each of its lives is entered as one shoe.
"""

from collections.abc import Mapping
from math import frexp
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardrules._values.outcome import Outcome
from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._counts.counting import whole_counts
from cardrules.simulation._runs.betting import Betting

SUMS = (
    *("rounds", "round_net_squared"),
    *("shoes", "staked", "net", "staked_squared", "staked_times_net", "net_squared"),
)
ACCOUNT = np.dtype([(name, float) for name in (*SUMS, "shoe", "shoe_staked", "shoe_net")])
Account: TypeAlias = Any
"""One record of type ``ACCOUNT``, or on the engine a ``dict``, which Python reads more quickly."""

PAYMENT_SUMS = ("round_net_squared", "net", "staked_times_net", "net_squared")
"""A host's payments have no stake, so their other sums are those of the main wager."""

# The first account is of everything together, and is kept only with side bets or a host. Then comes
# a row of accounts, for the main wager and each side bet, and another such row for each count.
OVERALL, MAIN = 0, 1

SAT_OUT, SESSIONS, RUINED, AHEAD = range(4)

OUTCOMES = tuple(Outcome)


class Tally(NamedTuple):
    accounts: NDArray[np.void]
    outcomes: NDArray[np.int64]
    """The number of hands that ended in each of ``OUTCOMES``."""
    totals: NDArray[np.int64]
    """The rounds that were ``SAT_OUT``; the ``SESSIONS``, and those ``RUINED`` and ``AHEAD``."""
    round_nets: NDArray[np.float64]
    """The net result of each of the first rounds."""


class Totals(NamedTuple):
    """What comes back from a batch: the tally, and what only the engine can add to it."""

    tally: Tally
    host: str | None = None
    payments: Mapping[str, NDArray[np.float64]] = {}
    """The ``PAYMENT_SUMS`` of the host's payments, by their name."""


def engine_unit(job: Betting) -> float:
    """The amount that the engine records as 1, so that no result's square overflows a float.

    A stake and its odds may each have 100 digits; the kernel plays no such odds. A power of two
    changes no rounding, and it is 1 for stakes below 2**150.
    """
    _, bits = frexp(max([*job.opening_bets(), *job.side_bets.values()]))
    return 2.0 ** max(bits - 150, 0)


def new_tally(job: Betting, traced: int) -> Tally:
    counts = len(whole_counts(job.counting)) if job.counting else 0
    return Tally(
        accounts=np.zeros(account_at(counts, len(job.side_bets)), ACCOUNT),
        outcomes=np.zeros(len(OUTCOMES), np.int64),
        totals=np.zeros(AHEAD + 1, np.int64),
        round_nets=np.zeros(traced),
    )


@inlined
def account_at(whole_count: int, side_bets: int) -> int:
    """The index of the main wager's account at this many whole counts above the lowest."""
    return MAIN + (1 + whole_count) * (1 + side_bets)


def rounds_dealt(tally: Tally) -> int:
    return int(tally.accounts[MAIN]["rounds"] + tally.totals[SAT_OUT])


@inlined
def post_wager(accounts: Any, wager: int, row: int, shoe: int, staked: float, net: float) -> None:
    """Record a wager (0 is the main one) in its own account, and in its count's ``row``, if any."""
    post(accounts[MAIN + wager], shoe, staked, net)
    if row:
        post(accounts[row + wager], shoe, staked, net)


@inlined
def post(account: Account, shoe: int, staked: float, net: float) -> None:
    """Record a round that was dealt from the shoe of this number."""
    if account["shoe"] != shoe:
        _close_shoe(account)
        account["shoe"] = shoe
    account["rounds"] += 1
    account["round_net_squared"] += net * net
    account["shoe_staked"] += staked
    account["shoe_net"] += net


@inlined
def _close_shoe(account: Account) -> None:
    staked, net = account["shoe_staked"], account["shoe_net"]
    account["shoes"] += staked > 0
    account["staked"] += staked
    account["net"] += net
    account["staked_squared"] += staked * staked
    account["staked_times_net"] += staked * net
    account["net_squared"] += net * net
    account["shoe_staked"] = 0
    account["shoe_net"] = 0


def close(tally: Tally) -> Tally:
    """End a batch: its last shoe counts as far as it was dealt."""
    _close_shoe(tally.accounts)  # Given the array, it closes every account.
    return tally


def combined(earlier: Totals, later: Totals) -> Totals:
    first, second = earlier.tally, later.tally
    accounts = first.accounts.copy()
    for name in SUMS:
        accounts[name] += second.accounts[name]
    nets = np.append(first.round_nets, second.round_nets)
    tally = Tally(accounts, first.outcomes + second.outcomes, first.totals + second.totals, nets)
    added = {name: earlier.payments.get(name, 0) + sums for name, sums in later.payments.items()}
    return Totals(tally, earlier.host, {**earlier.payments, **added})
