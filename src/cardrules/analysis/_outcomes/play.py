"""What the chart, or else the best play, does with each opening."""

from typing import NamedTuple

import numpy as np

from cardrules.analysis._chart import Chart
from cardrules.analysis._model.arrays import Flags, Floats, Indexes, pick
from cardrules.analysis._play.deals import Deals
from cardrules.analysis._play.resplits import plans_for
from cardrules.analysis._play.splits import Split


class SplitPlay(NamedTuple):
    moves: Indexes
    """``[hand, column]``"""
    plans: Indexes
    """``[order, opening, column]``"""


class DealsPlay:
    """The decisions after one deal, and after each redraw from it."""

    def __init__(self, deals: Deals, chart: Chart | None) -> None:
        self.deals, self._chart = deals, chart
        self.moves = deals.hands.play(chart).moves
        options, self.chosen = deals.played(chart)
        self.after_redraw = {new: DealsPlay(new, chart) for new in deals.after_redraw}
        keeping = pick(options, self.chosen)
        redrawing = deals.redraw_values(
            {new: play.values for new, play in self.after_redraw.items()}
        )
        self.redraws: Flags = deals.redraws(keeping, redrawing, chart)
        self.values: Floats = np.where(self.redraws, redrawing, keeping)

    def of_split(self, split: Split) -> SplitPlay:
        if self._chart is None:
            moves = split.best_moves()
            values = self.deals.split_values(split, split.values(moves))
            # Rounding keeps floating-point noise from choosing between equal plans.
            return SplitPlay(moves, values.round(13).argmax(axis=3))
        moves, plans = split.play_of(self._chart)
        shape = 2, len(self.deals.splits[split]), len(plans)
        return SplitPlay(moves, np.broadcast_to(plans % len(plans_for(split.most_hands)), shape))
