"""Counts deals card by card, for a wager that tells too many cards apart to list their sets.

A *path* is a state of the wager and the cards that led to it. It remembers those cards only as
far as the rest of the coup can tell them apart, so a suit is forgotten once no flush can be made.
A *group* of kinds is held as one bit for each.
"""

import numpy as np

from cardrules._rules.baccarat.pay_table import PayTable
from cardrules.analysis._baccarat.by_sets import CardsLeftOf, losses_of
from cardrules.analysis._baccarat.tabulation import Tabulation, check_steps, distinct
from cardrules.analysis._model.arrays import Floats, Indexes


class ByPaths:
    """It answers as ``BySets`` does, for one wager."""

    def __init__(self, wager: PayTable, table: Tabulation, kinds: Floats, infinite: bool) -> None:
        cards, groups = len(table.steps), _groups(table)
        masks = np.unique(np.concatenate([np.unique(each) for each in groups]))
        members = (masks[:, None] >> np.arange(len(kinds))) & 1
        self._left = CardsLeftOf(members @ kinds, cards, infinite)
        self._losses = losses_of(table)
        self._moves: list[tuple[Indexes, Indexes, Indexes]] = []
        """For each card: the path before it, its place in ``_left``, and the path after it."""

        # A group goes by the name of its first kind.
        names = [np.log2(each & -each).astype(np.int8) for each in groups]
        states, dealt = np.zeros(1, np.intp), np.zeros((1, 0), np.int8)
        for number, step in enumerate(table.steps):
            is_name = names[number] == np.arange(len(kinds))
            check_steps(int(is_name.sum(axis=1)[states].sum()), wager)
            before, kind = np.nonzero(is_name[states])
            states, dealt = states[before], dealt[before]
            group = np.searchsorted(masks, groups[number])[states, kind]
            place = group * cards + (dealt == kind[:, None]).sum(axis=1)
            states, dealt = step[states, kind], np.column_stack([dealt, kind.astype(np.int8)])
            dealt = np.sort(names[number + 1][states[:, None], dealt], axis=1)
            first, after = distinct([states, *dealt.T])
            self._moves.append((before, place, after))
            states, dealt = states[first], dealt[first]
        self._lines = states

    def ways(self, counts: Floats) -> list[Floats]:
        left, ways = self._left(counts), np.ones(1)
        for before, place, after in self._moves:
            ways = np.asarray(np.bincount(after, ways[before] * left[place]), float)
        return [np.asarray(np.bincount(self._lines, ways, len(self._losses)), float)]

    def edges(self, counts: Floats) -> list[float]:
        return [float(self._losses @ ways / ways.sum()) for ways in self.ways(counts)]


def _groups(table: Tabulation) -> list[Indexes]:
    """``[card][state, kind]``: the kinds that are alike to this one for the rest of the coup."""
    kinds = len(table.kinds)
    groups = [np.full((len(table.lines), kinds), 2**kinds - 1)]
    for step in reversed(table.steps):
        alike = np.zeros_like(step)
        for kind in range(kinds):
            alike |= (step == step[:, [kind]]).astype(np.intp) << kind
        for kind in range(kinds):
            alike &= groups[0][step[:, kind]]
        groups.insert(0, alike)
    return groups
