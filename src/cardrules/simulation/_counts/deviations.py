"""A chart with a counter's deviations written into it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from attrs import evolve

from cardrules._rules.scoring import score_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.cells import Cell, Row, max_cards_counted
from cardrules.simulation._counts.bands import band_starts
from cardrules.simulation._counts.counting import Counting, Deviation, applies


@lru_cache(maxsize=16)
def charts_by_band(chart: Chart, counting: Counting | None) -> tuple[Chart, ...]:
    deviations = counting.deviations if counting else ()
    in_force = [
        tuple(deviation for deviation in deviations if applies(deviation, count))
        for count in band_starts(counting)
    ]
    for deviation in deviations:
        _cells_named(chart.rules, deviation)  # This checks even one that never applies.
    charts = {changes: _with_deviations(chart, changes) for changes in set(in_force)}
    return tuple(charts[changes] for changes in in_force)


def _with_deviations(chart: Chart, deviations: Sequence[Deviation]) -> Chart:
    """Put the deviations' actions first: earlier ones first, and a pair's before its total's."""
    if not deviations:
        return chart
    plays: dict[Cell, tuple[Action, ...]] = {}
    for deviation in deviations:
        for cell in _cells_named(chart.rules, deviation):
            plays[cell] = plays.get(cell, ()) + deviation.actions
    # A pair that the chart does not split deviates with its total: 5-5 is a hard 10.
    plays |= {
        pair: plays.get(pair, ()) + plays[total]
        for pair, total in unsplit_pairs(chart)
        if total in plays
    }
    changes = {cell: actions + chart.cells.get(cell, ()) for cell, actions in plays.items()}
    return evolve(chart, cells={**chart.cells, **changes})


@lru_cache(maxsize=4096)
def _cells_named(rules: TableRules, deviation: Deviation) -> tuple[Cell, ...]:
    """Return the cells that a deviation changes. Refuse a cell or action that the rules lack."""
    blank = Chart(rules=rules, cells={})
    return tuple(blank.with_cell(deviation.hand, deviation.dealer, *deviation.actions).cells)


def unsplit_pairs(chart: Chart) -> Iterator[tuple[Cell, Cell]]:
    """The cell of each pair that is played as a total, and the cell of that total."""
    points_by_low_value = {points[0]: points for points in chart.rules.points.values()}
    cards = 2 if max_cards_counted(chart.rules) else None
    for cell, actions in chart.cells.items():
        play = next((action for action in actions if action is not Action.SURRENDER), None)
        points = points_by_low_value.get(cell.row.value)
        if cell.row.kind == "pair" and points and play is not Action.SPLIT:
            score = score_of([points, points], chart.rules.target)
            row = Row("soft" if score.soft else "hard", score.total, cards)
            yield cell, Cell(row, cell.dealer)
