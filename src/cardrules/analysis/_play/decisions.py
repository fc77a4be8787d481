"""What a chart, or else the best play, does with each opening."""

import numpy as np

from cardrules.analysis._chart.cells import Grid
from cardrules.analysis._chart.offers import redraws
from cardrules.analysis._model.arrays import Floats, pick
from cardrules.analysis._model.states import SPLIT
from cardrules.analysis._play.deals import Deals
from cardrules.analysis._play.splits import Split


class Decisions:
    """The play after one deal, and after each redraw. Arrays are by ``[opening, column]``."""

    def __init__(self, deals: Deals, chart: Grid | None) -> None:
        self.deals, self.chart = deals, chart
        self.play = deals.hands.play(chart)
        self.options = deals.options(self.play, self._split_values(), chart)
        self.chosen = deals.choices(self.options, chart)
        self._check_splits()
        self.keeping = pick(self.options, self.chosen)
        self.after_redraw = {new: type(self)(new, chart) for new in deals.after_redraw}
        self.redrawing = np.full(deals.chances.shape, -np.inf)
        for new, openings in deals.after_redraw.items():
            self.redrawing[openings] = np.sum(new.chances * self.after_redraw[new].values, axis=0)
        self.redraws = deals.accepts(self.redrawing, self.keeping, chart, redraws)
        self.values: Floats = np.where(self.redraws, self.redrawing, self.keeping)

    def _split_values(self) -> dict[Split, Floats]:
        """Splits are most of the work, so those that a chart never makes are not valued."""
        deals, chart = self.deals, self.chart
        return {
            split: deals.splitting(split, chart, self.play)
            for split in deals.splits
            if chart is None or (deals.charted_pairs(split, chart) == SPLIT).any()
        }

    def _check_splits(self) -> None:
        for split, openings in self.deals.splits.items():
            if (self.chosen[openings] == SPLIT).any():
                split.check_resplits_are_valued()
