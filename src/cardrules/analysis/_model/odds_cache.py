"""A dealer's odds, kept by shoe: a round's hands and splits leave the same ones many times."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count

import numpy as np

from cardrules.analysis._model.arrays import Counts, Floats, Indexes
from cardrules.analysis._model.dealer import Dealer

_MOST_BYTES_SHARED = 64 * 2**20

_shared: ContextVar[list["DealerOddsCache"]] = ContextVar("shared")
"""A cache grows in place, so it is shared only within one call, and never between threads."""


class DealerOddsCache:
    def __init__(self, dealer: Dealer) -> None:
        self.dealer = dealer
        self._index_of: defaultdict[bytes, int] = defaultdict(count().__next__)
        self.odds: Floats = np.empty((0, *dealer.shape))
        """``[shoe, up, ending]``"""

    def find(self, shoes: Counts) -> Indexes:
        """Return each shoe's index in ``odds``, after adding those that are new."""
        # The counts' low 16 bits are enough, as in distinct_rows.
        keys = shoes.astype(np.uint16, order="C").view(f"S{2 * shoes.shape[1]}").ravel()
        indexes = np.fromiter(map(self._index_of.__getitem__, keys.tolist()), np.intp, len(keys))
        if (size := len(self._index_of)) > (known := len(self.odds)):
            is_new, new = indexes >= known, np.empty((size - known, shoes.shape[1]), shoes.dtype)
            new[indexes[is_new] - known] = shoes[is_new]
            # In place, since a copy would double the memory.
            self.odds.resize((size, *self.dealer.shape), refcheck=False)
            self.odds[known:] = self.dealer.odds(new)
        return indexes


@contextmanager
def sharing_dealer_odds() -> Iterator[None]:
    """Within this, rounds share a cache if their dealers play alike, whatever their other rules."""
    token = _shared.set([])
    try:
        yield
    finally:
        _shared.reset(token)


def cache_for(dealer: Dealer) -> DealerOddsCache:
    caches = _shared.get([])
    while sum(cache.odds.nbytes for cache in caches) > _MOST_BYTES_SHARED:
        caches.pop()
    for cache in caches:
        if cache.dealer.plays_like(dealer):
            return cache
    caches.append(DealerOddsCache(dealer))
    return caches[-1]
