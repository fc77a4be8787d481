"""The sums that a batch keeps, on the kernel or on the engine, and how batches add up.

Rounds of one shoe are not independent, but shoes are. So an account sums its rounds shoe by shoe,
and keeps the squares and products of those sums, from which the standard error follows.
"""

from math import frexp
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardrules._values.outcome import Outcome
from cardrules.simulation._counting import TRUE_COUNTS
from cardrules.simulation._jit import inlined
from cardrules.simulation._job import Job

SUMS = (
    *("rounds", "round_net_squared"),
    *("shoes", "staked", "net", "staked_squared", "staked_times_net", "net_squared"),
)
ACCOUNT = np.dtype([(name, float) for name in (*SUMS, "shoe", "shoe_staked", "shoe_net")])
Account: TypeAlias = Any
"""One record of type ``ACCOUNT``."""

# The accounts, in order: the main wager with its insurance; all wagers, kept only if there are
# side bets; the main wager at each true count; each side bet.
MAIN = 0
OVERALL = 1
FIRST_COUNT = 2
FIRST_SIDE_BET = FIRST_COUNT + len(TRUE_COUNTS)

OUTCOMES = tuple(Outcome)


class Tally(NamedTuple):
    accounts: NDArray[np.void]
    outcomes: NDArray[np.int64]
    """The number of hands that ended in each of ``OUTCOMES``."""
    trail: NDArray[np.float64]
    """The net result of each of the first rounds."""


def engine_unit(job: Job) -> float:
    """The money that the engine enters as 1, so that no result's square overflows a float.

    A stake and its odds may each have 100 digits; the kernel plays no such odds. A power of two
    changes no rounding, and it is 1 for stakes below 2**150.
    """
    _, bits = frexp(max(*job.opening_bets(), *job.side_bets.values()))
    return 2.0 ** max(bits - 150, 0)


def new_tally(side_bets: int, traced: int) -> Tally:
    accounts = np.zeros(FIRST_SIDE_BET + side_bets, ACCOUNT)
    return Tally(accounts, np.zeros(len(OUTCOMES), np.int64), np.zeros(traced))


@inlined
def post(account: Account, shoe: int, staked: float, net: float) -> None:
    """Enter a round that was dealt from the shoe of this number."""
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


def added(first: Tally, second: Tally) -> Tally:
    accounts = first.accounts.copy()
    for name in SUMS:
        accounts[name] += second.accounts[name]
    trail = np.concatenate([first.trail, second.trail]) if len(second.trail) else first.trail
    return Tally(accounts, first.outcomes + second.outcomes, trail)
