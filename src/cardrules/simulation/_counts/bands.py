"""From the unseen cards to a count, and from the count to its band.

A *band* is a range of counts within which nothing changes: not the whole count, the bet or any
play. A new one begins at each whole count and at each fractional index.
"""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from functools import lru_cache
from math import floor, lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardrules._text.families import AnyRules
from cardrules._values.money import Money
from cardrules.simulation._counts.counting import (
    Counting,
    card_tags,
    deck_for,
    indices_of,
    whole_counts,
)


class CountScale(NamedTuple):
    """What ``band_of`` needs to work out a count, all in whole numbers for the kernel's sake."""

    tags: NDArray[np.int64]  # Each card's tag, times the denominator.
    denominator: int
    deck_size: int
    deck_parts: int
    """The unseen decks are estimated to one part in so many; 0 if they are known exactly."""
    running: bool
    last_running_count: int
    """Where the running count ends once every card is seen, times ``denominator``."""
    ticks: int  # The parts into which a whole count is cut, so that every index falls on one.
    lowest_tick: int
    band_at_tick: NDArray[np.uint16]  # From the lowest tick up.


def band_of(scale: CountScale, unseen_tags: int, unseen_cards: int) -> int:
    """Return the count's band. Going by the unseen cards makes unbalanced tags work too."""
    if scale.running:
        top, bottom = scale.last_running_count - unseen_tags, 1
    elif scale.deck_parts:
        parts = (2 * unseen_cards * scale.deck_parts + scale.deck_size) // (2 * scale.deck_size)
        top, bottom = -unseen_tags * scale.deck_parts, parts
    else:
        top, bottom = -unseen_tags * scale.deck_size, unseen_cards
    tick = top * scale.ticks // (max(bottom, 1) * scale.denominator) - scale.lowest_tick
    tick = max(0, min(tick, len(scale.band_at_tick) - 1))
    return tick if scale.ticks == 1 else int(scale.band_at_tick[tick])  # The first is quicker.


@lru_cache(maxsize=16)
def band_starts(counting: Counting | None) -> tuple[Money, ...]:
    """The lowest count of each band. Without counting there is one band."""
    return tuple(sorted({*whole_counts(counting), *indices_of(counting)})) if counting else (0,)


def first_band(counting: Counting | None, count: Money | float) -> int:
    """The lowest band in which the count is at least this."""
    return bisect_left(band_starts(counting), count)


def whole_count_at(counting: Counting | None) -> list[int]:
    """By band: the count rounded down, as a number of whole counts above the lowest."""
    counts = band_starts(counting)
    return [floor(count - counts[0]) for count in counts]


@lru_cache(maxsize=16)
def scale_of(rules: AnyRules, counting: Counting | None) -> CountScale:
    counts, counting = band_starts(counting), counting or Counting(tags={})
    exact_tags = card_tags(rules, counting)
    denominator = lcm(*(tag.denominator for tag in exact_tags))
    tags = [int(tag * denominator) for tag in exact_tags]
    ticks = lcm(*(count.denominator for count in counts))
    starts = [int(count * ticks) for count in counts]
    bands = [bisect_right(starts, tick) - 1 for tick in range(starts[0], starts[-1] + 1)]
    initial, part = counting.initial_running_count, counting.decks_to_nearest
    return CountScale(
        tags=np.array(tags, np.int64),
        denominator=denominator,
        deck_size=len(deck_for(rules).cards) // (rules.decks or 1),
        deck_parts=int(1 / Fraction(part)) if part else 0,
        running=initial is not None,
        last_running_count=(initial or 0) * denominator
        + sum(tags[code] for code in deck_for(rules).cards),
        ticks=ticks,
        lowest_tick=starts[0],
        band_at_tick=np.array(bands, np.uint16),
    )
