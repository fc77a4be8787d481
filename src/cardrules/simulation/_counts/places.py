"""From the unseen cards to a count, and from the count to its place.

A *place* is a stretch of counts within which nothing changes: not the whole count, the bet or any
play. One begins at each whole count and at each fractional index.
"""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from functools import lru_cache
from math import floor, lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardrules._judging.deck import deck_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.money import Money
from cardrules.analysis._chart import Chart
from cardrules.simulation._counts.counting import (
    Counting,
    applies,
    card_tags,
    indices_of,
    whole_counts,
)
from cardrules.simulation._counts.deviations import cells_named, deviated


class Scale(NamedTuple):
    """How a counter reads a shoe, in whole numbers, so that the kernel can do so too."""

    tags: NDArray[np.int64]
    """By card, over ``denominator``."""
    denominator: int
    deck_size: int
    deck_parts: int
    """The unseen decks are estimated to one part in so many; 0 if they are known exactly."""
    running: bool
    last_running_count: int
    """Where the running count ends once every card is seen, over ``denominator``."""
    ticks: int
    """To a whole count. Every index is on a tick."""
    lowest_tick: int
    place_at_tick: NDArray[np.uint16]
    """From the lowest tick up."""


def place_of(scale: Scale, unseen_tags: int, unseen_cards: int) -> int:
    """Counting what is left, not what is gone, centres an unbalanced true count as well."""
    if scale.running:
        top, bottom = scale.last_running_count - unseen_tags, 1
    elif scale.deck_parts:
        parts = (2 * unseen_cards * scale.deck_parts + scale.deck_size) // (2 * scale.deck_size)
        top, bottom = -unseen_tags * scale.deck_parts, parts
    else:
        top, bottom = -unseen_tags * scale.deck_size, unseen_cards
    tick = top * scale.ticks // (max(bottom, 1) * scale.denominator) - scale.lowest_tick
    tick = max(0, min(tick, len(scale.place_at_tick) - 1))
    return tick if scale.ticks == 1 else int(scale.place_at_tick[tick])  # The first is quicker.


@lru_cache(maxsize=16)
def counts_by_place(counting: Counting | None) -> tuple[Money, ...]:
    """The lowest count of each place. Without counting there is one place."""
    return tuple(sorted({*whole_counts(counting), *indices_of(counting)})) if counting else (0,)


def first_place(counting: Counting | None, count: Money) -> int:
    """The lowest place at which the count is at least this."""
    return bisect_left(counts_by_place(counting), count)


def whole_count_at(counting: Counting | None) -> list[int]:
    """By place: the count rounded down, as a number of whole counts above the lowest."""
    counts = counts_by_place(counting)
    return [floor(count - counts[0]) for count in counts]


@lru_cache(maxsize=16)
def scale_of(rules: TableRules, counting: Counting | None) -> Scale:
    counts, counting = counts_by_place(counting), counting or Counting(tags={})
    exact_tags = card_tags(rules, counting)
    denominator = lcm(*(tag.denominator for tag in exact_tags))
    tags = [int(tag * denominator) for tag in exact_tags]
    ticks = lcm(*(count.denominator for count in counts))
    starts = [int(count * ticks) for count in counts]
    places = [bisect_right(starts, tick) - 1 for tick in range(starts[0], starts[-1] + 1)]
    initial, part = counting.initial_running_count, counting.decks_to_nearest
    return Scale(
        tags=np.array(tags, np.int64),
        denominator=denominator,
        deck_size=len(deck_of(rules).cards) // (rules.decks or 1),
        deck_parts=int(1 / Fraction(part)) if part else 0,
        running=initial is not None,
        last_running_count=(initial or 0) * denominator
        + sum(tags[code] for code in deck_of(rules).cards),
        ticks=ticks,
        lowest_tick=starts[0],
        place_at_tick=np.array(places, np.uint16),
    )


@lru_cache(maxsize=16)
def charts_by_place(chart: Chart, counting: Counting | None) -> tuple[Chart, ...]:
    deviations = counting.deviations if counting else ()
    in_force = [
        tuple(deviation for deviation in deviations if applies(deviation, count))
        for count in counts_by_place(counting)
    ]
    for deviation in deviations:
        cells_named(chart.rules, deviation)  # Even one that no count calls for must make sense.
    charts = {changes: deviated(chart, changes) for changes in set(in_force)}
    return tuple(charts[changes] for changes in in_force)
