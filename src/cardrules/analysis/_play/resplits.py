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
"""The places of two plans among them all."""

FIRST_HAND, LATER_HAND = 0, 1
_NO_MATCH = 0


def plans_for(most_hands: int) -> list[tuple[int, ...]]:
    """Up to how many hands the first hand, and the later ones, are split again."""
    limits = [*range(2, min(most_hands, FEW_HANDS + 1)), most_hands]
    return list(product(limits, repeat=2))


@lru_cache(maxsize=64)
def weights_for(most_hands: int, waiting_at_first: int = 2) -> Floats:
    """``[plan, hand, second, n]``: how much each value counts with n more matching cards out.

    ``hand`` is the first or a later one. ``second`` is 1 for a card that matches the pair, or 0.
    The hands that wait for a second card at first count as two towards ``most_hands``.
    """

    @cache
    def from_here(limits: tuple[int, ...], hands: int, waiting: int) -> NDArray[Any]:
        """``limits`` has one entry for this hand, and one more while that is the first."""
        # Python's integers, because huge terms cancel.
        weights = np.zeros((2, 2, 2 * most_hands + waiting_at_first), object)
        hand = FIRST_HAND if len(limits) == 2 else LATER_HAND
        if not waiting:
            return weights
        weights += from_here(limits[-1:], hands, waiting - 1)
        if hands < limits[0]:
            instead = from_here(limits, hands + 1, waiting + 1) - weights
            weights[..., 1:] += instead[..., :-1]
            weights[hand, _NO_MATCH, 0] += 1
        else:
            weights[hand, :, 0] += 1
        return weights

    weights = np.array(
        [from_here(plan, 2, waiting_at_first) for plan in plans_for(most_hands)], float
    )
    from_here.cache_clear()
    return weights[..., : np.flatnonzero(weights.any(axis=(0, 1, 2))).max() + 1]
