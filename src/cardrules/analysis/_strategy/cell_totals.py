"""What each action is worth in each cell of a chart, summed over the hands that use the cell."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from cardrules._judging.judge import HandState
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules.analysis._chart.cells import Cell, Row, column_of, columns_of, row_of, rows_of
from cardrules.analysis._model.arrays import Flags, Floats
from cardrules.analysis._model.states import ACTIONS, MOVES
from cardrules.analysis._play.hands import ReachableHands
from cardrules.analysis._strategy.preferences import LEGAL_SETS, best_orders, index_of_set


class CellTotals:
    """For each cell, what each action is worth to the hands with each set of legal actions."""

    def __init__(self, rules: TableRules, ups: Sequence[bytes]) -> None:
        self._rules = rules
        self._rows = {row: index for index, row in enumerate(rows_of(rules))}
        labels = columns_of(rules)
        self._cells = [Cell(row, label) for row in self._rows for label in labels]
        # Minus one marks the face-up cards against which no hand is played.
        indexes = {label: index for index, label in enumerate(labels)}
        self._columns = np.array([indexes.get(column_of(rules, up), -1) for up in ups])
        self._width = len(labels)
        self._worth = np.zeros((len(self._cells), len(LEGAL_SETS), len(ACTIONS)))
        self._has_hands = np.zeros(self._worth.shape[:2], np.bool_)

    def add_states(self, hands: ReachableHands, worth: Floats) -> None:
        """Hands in one state have the same row and legal moves, so they are added together."""
        rows = [row_of(self._rules, state.hand, can_split=False) for state in hands.states.all]
        no_split = (0, 0), (0, 0), (0, len(ACTIONS) - len(MOVES))
        legal = hands.states.legal[:, hands.shoe.ace_up]
        self._add(rows, np.pad(legal, no_split), np.pad(worth, no_split))

    def add_pairs(self, pairs: Sequence[HandState], legal: Flags, worth: Floats) -> None:
        self._add([row_of(self._rules, pair, can_split=True) for pair in pairs], legal, worth)

    def _add(self, rows: Sequence[Row], legal: Flags, worth: Floats) -> None:
        """Both arrays are ``[hand, column, action]``."""
        indexes = np.array([self._rows.get(row, -1) for row in rows])[:, None]
        asked = (indexes >= 0) & (self._columns >= 0)
        where = (indexes * self._width + self._columns)[asked], index_of_set(legal[asked])
        np.add.at(self._worth, where, worth[asked])
        self._has_hands[where] = True

    def cells(self, *, only_met: bool) -> dict[Cell, tuple[Action, ...]]:
        cells = zip(self._cells, best_orders(self._worth, self._has_hands), strict=True)
        return dict(compress(cells, map(np.any, self._worth)) if only_met else cells)
