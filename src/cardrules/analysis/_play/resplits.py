"""How often a split's hands are played, as sums over the number of the pair's cards that are out.

A weight is a polynomial, whose n-th term is for n more cards that match the pair.
"""

from functools import cache, lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardrules.analysis._model.arrays import Floats

FEW_HANDS = 8
"""A plan may stop at any number of hands up to this, or go on as far as the rules allow."""

NEVER_RESPLIT, ALWAYS_RESPLIT = 0, -1
"""These are indexes into ``plans_for``."""

NEW_HAND = -1
"""The index of the hands that resplits make. It follows those of the hands that were there."""
_NO_MATCH = 0


def plans_for(most_hands: int) -> list[tuple[int, ...]]:
    """Return each plan: up to how many hands the first hand, and the later ones, are resplit."""
    limits = [*range(2, min(most_hands, FEW_HANDS + 1)), most_hands]
    return list(product(limits, repeat=2))


@lru_cache(maxsize=64)
def weights_for(most_hands: int, unplayed: int) -> Floats:
    """``[plan, hand, second, n]``: how much each value counts with n more matching cards out.

    ``hand`` is one of the ``unplayed`` hands that wait for a second card, or ``NEW_HAND``. However
    many they are, they count as two towards ``most_hands``. ``second`` is 1 for a card that matches
    the pair, and otherwise 0.
    """

    @cache
    def from_here(limits: tuple[int, ...], hands: int, waiting: tuple[int, ...]) -> NDArray[Any]:
        """``limits`` has one entry for this hand, and one more while that is the first."""
        # These are Python's integers, because huge terms cancel.
        weights = np.zeros((unplayed + 1, 2, 2 * most_hands + unplayed), object)
        if not waiting:
            return weights
        hand, later = waiting[0], waiting[1:]
        weights += from_here(limits[-1:], hands, later)
        if hands < limits[0]:
            instead = from_here(limits, hands + 1, (hand, NEW_HAND, *later)) - weights
            weights[..., 1:] += instead[..., :-1]
            weights[hand, _NO_MATCH, 0] += 1
        else:
            weights[hand, :, 0] += 1
        return weights

    at_first = tuple(range(unplayed))
    weights = np.array([from_here(plan, 2, at_first) for plan in plans_for(most_hands)], float)
    from_here.cache_clear()
    return weights[..., : np.flatnonzero(weights.any(axis=(0, 1, 2))).max() + 1]
