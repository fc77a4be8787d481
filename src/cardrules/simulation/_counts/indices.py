"""``playing_indices``: the counts at which another play becomes better than the chart's."""

from collections.abc import Iterator
from itertools import compress

import numpy as np
from attrs import evolve

from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules.analysis import basic_strategy
from cardrules.analysis._chart.cells import Cell
from cardrules.analysis._chart.notation import column_label, row_label
from cardrules.analysis._model.arrays import Floats
from cardrules.analysis._model.states import ACTIONS
from cardrules.analysis._strategy.preferences import LEGAL_SETS, best_orders, index_of_set
from cardrules.simulation._counts.average_shoes import AverageShoes
from cardrules.simulation._counts.counting import Counting, Deviation, bet_multiple, require_tags
from cardrules.simulation._counts.deviations import unsplit_pairs
from cardrules.simulation._counts.values_by_count import Choice, ValuesByCount

_LEAST_GAIN = 1e-7
"""In bets a round. An index that gains less is left out."""


def playing_indices(rules: TableRules, counting: Counting) -> Counting:
    """Return ``counting`` with ``insure_from`` and its ``deviations`` worked out.

    The indices are whole counts, and the deviations that gain most with this ramp come first.

    Raises ``UnsupportedRules`` where ``basic_strategy`` does.
    """
    shoes = AverageShoes(rules, require_tags(rules, counting))
    chart = basic_strategy(rules)
    values = ValuesByCount(shoes, chart)
    stakes = shoes.frequency * [float(bet_multiple(counting, count)) for count in shoes.counts]
    follows_total = dict(unsplit_pairs(chart))
    found = []
    for cell, choices in values.cells.items():
        own = chart.cells.get(cell, ())
        plays = _Plays(choices, len(shoes.counts), only_splitting=cell in follows_total)
        if (gain := float(plays.gain_over(own) @ stakes)) > _LEAST_GAIN:
            found.append((gain, list(_deviations(rules, cell, own, plays, shoes))))
    found.sort(key=lambda each: -each[0])
    insures = list(compress(shoes.counts, values.insurance > 0))
    return evolve(
        counting,
        deviations=[deviation for _, deviations in found for deviation in deviations],
        insure_from=insures[0] if shoes.counts[-1] in insures else None,
    )


class _Plays:
    """One cell's best order of actions at each count."""

    def __init__(self, choices: dict[Choice, Floats], counts: int, only_splitting: bool) -> None:
        self._choices, self._only_splitting = choices, only_splitting
        values = np.zeros((counts, len(LEGAL_SETS), len(ACTIONS)))
        has_hands = np.zeros(values.shape[:2], np.bool_)
        for legal, by_count in choices.items():
            index = index_of_set(np.array([action in legal for action in ACTIONS]))
            values[:, index], has_hands[:, index] = by_count, True
        self.best = best_orders(values, has_hands)

    def is_best(self, order: tuple[Action, ...], at: int) -> bool:
        ours, best = self._taken(order), self._taken(self.best[at])
        if self._only_splitting:  # The rest is left to the deviations of the pair's total.
            return (Action.SPLIT in ours) == (Action.SPLIT in best)
        return ours == best

    def gain_over(self, order: tuple[Action, ...]) -> Floats:
        """What the best play gains over ``order`` at each count, in bets a round."""
        return np.array(
            [
                0 if self.is_best(order, at) else self._value(best, at) - self._value(order, at)
                for at, best in enumerate(self.best)
            ]
        )

    def _value(self, order: tuple[Action, ...], at: int) -> float:
        taken = zip(self._choices.values(), self._taken(order), strict=True)
        return float(sum(values[at, ACTIONS.index(action)] for values, action in taken))

    def _taken(self, order: tuple[Action, ...]) -> list[Action]:
        order = (*order, Action.STAND, Action.HIT)
        return [next(action for action in order if action in legal) for legal in self._choices]


def _deviations(
    rules: TableRules, cell: Cell, own: tuple[Action, ...], plays: _Plays, shoes: AverageShoes
) -> Iterator[Deviation]:
    """Search up and down from a count at which the chart is right. Yield the furthest first."""
    labels = row_label(rules, cell.row), column_label(cell.dealer)
    by_frequency = sorted(range(len(shoes.counts)), key=lambda at: -shoes.frequency[at])
    start = next((at for at in by_frequency if plays.is_best(own, at)), by_frequency[0])
    always = _change(plays, own, start)
    upwards, downwards = range(start, len(shoes.counts)), range(start)[::-1]
    for bound, outwards in ("at_least", upwards), ("at_most", downwards):
        order, deviations = always + own, []
        for at in outwards:
            if change := _change(plays, order, at):
                order = change + order
                deviations.append(Deviation(*labels, change, **{bound: shoes.counts[at]}))
        yield from reversed(deviations)
    if always:
        yield Deviation(*labels, always)


def _change(plays: _Plays, order: tuple[Action, ...], at: int) -> tuple[Action, ...]:
    """The fewest actions to put before ``order``, so that it plays best at this count."""
    best = plays.best[at]
    changes = (best[:length] for length in range(len(best)))
    return next((change for change in changes if plays.is_best(change + order, at)), best)
