"""Exact odds and strategy for any rules, from the same judgements that the engine plays by.

Nothing here samples: a figure is exact for the play that it describes, or it is refused.
"""

from typing import TYPE_CHECKING

from cardrules._values.extras import needs_extra

with needs_extra("analysis"):
    from cardrules.analysis._chart import Chart
    from cardrules.analysis._chart.cells import Cell, Row
    from cardrules.analysis._edges.effects_of_removal import effects_of_removal
    from cardrules.analysis._edges.house_edge import house_edge
    from cardrules.analysis._edges.side_bet_edge import side_bet_edge
    from cardrules.analysis._hints.hints import action_values, dealer_odds
    from cardrules.analysis._outcomes.round_odds import outcome_odds
    from cardrules.analysis._strategy.basic_strategy import basic_strategy

if TYPE_CHECKING:
    from cardrules._par.sheet import ParSheet, par_sheet
else:

    def __getattr__(name: str) -> object:
        """Import the par sheet on first use, since it is built on this package."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        import cardrules._par.sheet

        return getattr(cardrules._par.sheet, name)


__all__ = [
    "Cell",
    "Chart",
    "ParSheet",
    "Row",
    "action_values",
    "basic_strategy",
    "dealer_odds",
    "effects_of_removal",
    "house_edge",
    "outcome_odds",
    "par_sheet",
    "side_bet_edge",
]
