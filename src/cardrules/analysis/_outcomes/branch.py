"""A part of all rounds, in which it is known what hands the box holds."""

from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

from cardrules.analysis._model.arrays import Flags
from cardrules.analysis._outcomes.ways import HandWays, Ways, both, either


class Branch(NamedTuple):
    """Rounds with one number of hands, against face-up cards of the same values."""

    up: tuple[int, ...]
    """The values of the face-up cards."""
    known: Ways
    """The cards that no hand counts: those, any discards, and the first cards of split hands."""
    boxes: Mapping[tuple[HandWays, ...], int]
    """The hands that the box may hold, and in how many orders they can come about."""
    endings: Flags
    """The dealer's endings with which the round goes this way."""
    bets: int
    """What the raise has made of the opening bet. It multiplies every result."""

    def ways(self) -> Ways:
        """The ways into the branch, whatever comes of its hands."""
        return either(
            reduce(both, (hand.to_any_finish for hand in hands), both(self.known, {0: orders}))
            for hands, orders in self.boxes.items()
        )
