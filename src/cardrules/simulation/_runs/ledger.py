"""The sums that a batch keeps, on the kernel or on the engine, and how batches add up.

Rounds of one shoe are not independent, but shoes are. So an account sums its rounds shoe by shoe,
and keeps the squares and products of those sums, from which the standard error follows.
"""

from math import frexp
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardrules._values.outcome import Outcome
from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._counts.counting import whole_counts
from cardrules.simulation._runs.job import Job

SUMS = (
    *("rounds", "round_net_squared"),
    *("shoes", "staked", "net", "staked_squared", "staked_times_net", "net_squared"),
)
ACCOUNT = np.dtype([(name, float) for name in (*SUMS, "shoe", "shoe_staked", "shoe_net")])
Account: TypeAlias = Any
"""One record of type ``ACCOUNT``, or on the engine a ``dict``, which Python reads more quickly."""

# The accounts, in order: the main wager with its insurance; all wagers, kept only if there are
# side bets; each side bet. Then for each whole count, the main wager and each side bet.
MAIN = 0
OVERALL = 1
FIRST_SIDE_BET = 2

SAT_OUT, SESSIONS, RUINED, AHEAD = range(4)

OUTCOMES = tuple(Outcome)


class Tally(NamedTuple):
    accounts: NDArray[np.void]
    outcomes: NDArray[np.int64]
    """The number of hands that ended in each of ``OUTCOMES``."""
    totals: NDArray[np.int64]
    """The rounds that were ``SAT_OUT``; the ``SESSIONS``, and those ``RUINED`` and ``AHEAD``."""
    trail: NDArray[np.float64]
    """The net result of each of the first rounds."""


def engine_unit(job: Job) -> float:
    """The money that the engine enters as 1, so that no result's square overflows a float.

    A stake and its odds may each have 100 digits; the kernel plays no such odds. A power of two
    changes no rounding, and it is 1 for stakes below 2**150.
    """
    _, bits = frexp(max([*job.opening_bets(), *job.side_bets.values()]))
    return 2.0 ** max(bits - 150, 0)


def new_tally(job: Job, traced: int) -> Tally:
    counts = len(whole_counts(job.counting)) if job.counting else 0
    return Tally(
        accounts=np.zeros(account_at(counts, len(job.side_bets)), ACCOUNT),
        outcomes=np.zeros(len(OUTCOMES), np.int64),
        totals=np.zeros(AHEAD + 1, np.int64),
        trail=np.zeros(traced),
    )


@inlined
def account_at(whole_count: int, side_bets: int) -> int:
    """The main wager's, at so many whole counts above the lowest. The side bets' follow it."""
    return FIRST_SIDE_BET + side_bets + whole_count * (1 + side_bets)


def rounds_dealt(tally: Tally) -> int:
    return int(tally.accounts[MAIN]["rounds"] + tally.totals[SAT_OUT])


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
    return Tally(accounts, first.outcomes + second.outcomes, first.totals + second.totals, trail)
