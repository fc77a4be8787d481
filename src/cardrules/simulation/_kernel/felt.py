"""What lies on the table during one round, and the paying of it."""

from typing import Any, NamedTuple

import numpy as np

from cardrules._judging import stakes
from cardrules.simulation._jit import inlined
from cardrules.simulation._job import Job
from cardrules.simulation._kernel.tables import Array, Pays

matching_stake = inlined(stakes.matching_stake)
net_result = inlined(stakes.net_result)
under_cap = inlined(stakes.under_cap)


def _records(count: int, numbers: str, amounts: str) -> Array:
    fields = [(name, "u4") for name in numbers.split()] + [(name, "i8") for name in amounts.split()]
    return np.zeros(count, np.dtype(fields, align=True))


class Felt(NamedTuple):
    round: Any
    """One record: the bet, what is known of the dealer, the number of open hands, the result."""
    boxes: Array
    """Each box's first two cards, the hand that they make, and whether they lie face down."""
    open_hands: Array
    """The finished hands that wait for the dealer, in the order of play."""
    split_off: Array
    """A stack of the cards that wait to be played as hands of the box in turn."""
    side_nets: Array
    outcomes: Array


def new_felt(job: Job, outcomes: Array) -> Felt:
    hands = job.rules.max_hands
    return Felt(
        round=_records(1, "column natural_possible open insured", "bet net hole_tags")[0],
        boxes=_records(job.boxes, "first second hand hidden", ""),
        open_hands=_records(job.boxes * hands, "box hand", "real free"),
        split_off=_records(hands, "card", "real free"),
        side_nets=np.zeros(len(job.side_bets), np.int64),
        outcomes=outcomes,
    )


@inlined
def net_of(pays: Pays, verdict: int, real: int, free: int) -> int:
    ratios = pays.verdicts[verdict]
    net: int = net_result(real, free, ratios["per_real"], ratios["per_free"], pays.chip)
    return net


@inlined
def settle_hand(felt: Felt, pays: Pays, verdict: int, real: int, free: int) -> None:
    felt.round["net"] += net_of(pays, verdict, real, free)
    felt.outcomes[pays.verdicts[verdict]["outcome"]] += 1
