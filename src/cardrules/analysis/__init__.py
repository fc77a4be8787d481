"""Exact odds and strategy for any rules, from the same judgements that the engine plays by."""

from cardrules._values.extras import needs_extra

with needs_extra("analysis"):
    from cardrules.analysis._basic_strategy import basic_strategy
    from cardrules.analysis._chart import Chart
    from cardrules.analysis._chart.cells import Cell, Row
    from cardrules.analysis._effects_of_removal import effects_of_removal
    from cardrules.analysis._house_edge import house_edge
    from cardrules.analysis._live import action_values, dealer_odds
    from cardrules.analysis._outcomes.round_odds import outcome_odds
    from cardrules.analysis._par.sheet import ParSheet, par_sheet
    from cardrules.analysis._side_bet_edge import side_bet_edge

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
