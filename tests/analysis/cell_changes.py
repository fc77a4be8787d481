"""What a change of one cell does to a chart's edge.

To try every change to every preset's chart, which takes some minutes, run
``python -m tests.analysis.cell_changes``, or add the names of presets.
"""

import sys
from collections import Counter, defaultdict
from itertools import permutations, product

from attrs import evolve

from cardrules import Action
from cardrules._judging.allowed_actions import Situation
from cardrules.analysis import basic_strategy
from cardrules.analysis._chart.cells import column_of, row_of
from cardrules.analysis._model.cards_left import cards_left
from cardrules.analysis._model.game import game_of
from cardrules.analysis._play.round import round_from
from cardrules.presets import PRESETS


class CellChanges:
    """A round meets only one column, so one pricing tries a change in each of them."""

    def __init__(self, rules):
        self.chart = basic_strategy(rules)
        self._round = round_from(game_of(rules), cards_left(rules, None))
        deals = self._round.deals
        self._columns = [column_of(rules, up) for up in deals.shoe.ups]
        self._before = self._by_column(self.chart)
        self._legal_sets = defaultdict(set)
        for hands in [deals.hands, *(split.hands for split in deals.splits)]:
            for state, room, ace_up in product(hands.states.all, (False, True), (False, True)):
                if legal := state.hand.actions[Situation(room, ace_up)]:
                    self._legal_sets[row_of(rules, state.hand, Action.SPLIT in legal)].add(legal)

    def other_plays(self, cell):
        """One order of actions for each other way in which the cell's hands could be played."""
        legal_sets = sorted(self._legal_sets[cell.row])

        def played(order):
            return tuple(
                next((a for a in order if a in legal), Action.STAND) for legal in legal_sets
            )

        orders = {played(order): order for order in permutations(sorted(set().union(*legal_sets)))}
        orders.pop(played(self.chart.cells[cell]), None)
        return list(orders.values())

    def gains(self, changes):
        """What the player gains by each of ``changes``, which are to cells of different columns."""
        after = self._by_column(evolve(self.chart, cells={**self.chart.cells, **changes}))
        return {
            (cell, order): after[cell.dealer] - self._before[cell.dealer]
            for cell, order in changes.items()
        }

    def all_gains(self):
        queues = defaultdict(list)
        for cell in self.chart.cells:
            queues[cell.dealer] += [(cell, order) for order in self.other_plays(cell)]
        gains = {}
        while any(queues.values()):
            gains |= self.gains(dict(queue.pop() for queue in queues.values() if queue))
        return gains

    def _by_column(self, chart):
        values = Counter()
        shares = self._round.shares(chart).sum(axis=0)
        for column, share in zip(self._columns, shares, strict=True):
            values[column] += share
        return values


def improvements(gains):
    return {change: gain for change, gain in gains.items() if gain > 1e-12}


if __name__ == "__main__":
    for name in sys.argv[1:] or PRESETS:
        gains = CellChanges(PRESETS[name]).all_gains()
        print(name, len(gains), "changes; better:", improvements(gains), flush=True)
