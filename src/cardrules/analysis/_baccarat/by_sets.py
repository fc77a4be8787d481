"""Counts deals by the set of kinds that they hold, since every order of a set is as likely.

How many orders of each set pay each line is the same for any shoe, so it is worked out once.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np

from cardrules._baccarat.judging import ratio_of
from cardrules.analysis._baccarat.tabulation import Tabulation
from cardrules.analysis._model.arrays import Floats, Indexes

MOST_ORDERS = 13**6
"""Every order is listed once, and this allows a whole coup by ranks."""


class CardsLeftOf:
    """How many cards of some groups are left, once so many of that group are dealt."""

    def __init__(self, groups: Floats, cards: int, infinite: bool) -> None:
        self._groups = groups
        self._dealt = np.arange(cards) * (not infinite)

    def __call__(self, counts: Floats) -> Floats:
        """The answer for a group is at ``group * cards + dealt``."""
        return np.subtract.outer(self._groups @ counts, self._dealt).ravel()


class BySets:
    """The wagers must all have the same kinds."""

    def __init__(self, wagers: Sequence[Tabulation], groups: Floats, infinite: bool) -> None:
        kinds, cards = len(groups), max(len(wager.steps) for wager in wagers)
        self._left = CardsLeftOf(groups, cards, infinite)
        self._growth: list[tuple[Indexes, Indexes]] = []
        """For each size of set: the set without its last card, and that card in ``_left``."""
        smaller: dict[tuple[int, ...], int] = {(): 0}
        set_of_order = np.zeros(1, np.intp)
        for size in range(1, cards + 1):
            listed = combinations_with_replacement(range(kinds), size)
            sets = {each: index for index, each in enumerate(listed)}
            rest = [smaller[each[:-1]] for each in sets]
            last = [each[-1] * cards + each.count(each[-1]) - 1 for each in sets]
            self._growth.append((np.array(rest), np.array(last)))
            grown = [[sets[tuple(sorted((*old, k)))] for k in range(kinds)] for old in smaller]
            set_of_order, smaller = np.array(grown)[set_of_order].ravel(), sets
        self._orders = [_orders(wager, set_of_order, len(smaller)) for wager in wagers]
        losses = (losses_of(w) @ orders for w, orders in zip(wagers, self._orders, strict=True))
        self._losses = np.array([*losses, self._orders[0].sum(axis=0)])

    def ways(self, counts: Floats) -> list[Floats]:
        """Return, for each wager, how many deals pay each line."""
        of_each_order = self._ways_of_sets(counts)
        return [orders @ of_each_order for orders in self._orders]

    def edges(self, counts: Floats) -> list[float]:
        *lost, deals = (self._losses @ self._ways_of_sets(counts)).tolist()
        return [each / deals for each in lost]

    def _ways_of_sets(self, counts: Floats) -> Floats:
        left, ways = self._left(counts), np.ones(1)
        for rest, last in self._growth:
            ways = ways[rest] * left[last]
        return ways


def losses_of(wager: Tabulation) -> Floats:
    return -np.array(list(map(ratio_of, wager.lines)), float)


def _orders(wager: Tabulation, set_of_order: Indexes, sets: int) -> Floats:
    """``[line, set]``: how many orders of the set pay the line."""
    paid = np.zeros(1, np.intp)
    for step in wager.steps:
        paid = step[paid].ravel()
    cells = paid[:, None] * sets + set_of_order.reshape(len(paid), -1)
    orders = np.bincount(cells.ravel(), minlength=len(wager.lines) * sets)
    return orders.reshape(-1, sets).astype(float)
