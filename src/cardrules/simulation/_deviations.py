"""A chart with a counter's deviations written into it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import evolve

from cardrules._rules.scoring import score_of
from cardrules._values.action import Action
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.cells import Cell, Row, most_cards_told_apart

if TYPE_CHECKING:
    from cardrules.simulation._counting import Deviation


def deviated(chart: Chart, deviations: Sequence["Deviation"]) -> Chart:
    """The first deviation is preferred, and one that names a pair to one that names its total."""
    if not deviations:
        return chart
    plays = _with_cells(Chart(rules=chart.rules, cells={}), deviations).cells
    # A pair that the chart does not split deviates with its total: 5-5 is a hard 10.
    pairs = {
        pair: plays[total] + chart.cells[pair]
        for pair, total in _unsplit_pairs(chart)
        if total in plays
    }
    return _with_cells(evolve(chart, cells={**chart.cells, **pairs}), deviations)


def _with_cells(chart: Chart, deviations: Sequence["Deviation"]) -> Chart:
    for deviation in reversed(deviations):
        chart = chart.with_cell(deviation.hand, deviation.dealer, *deviation.actions)
    return chart


def _unsplit_pairs(chart: Chart) -> Iterator[tuple[Cell, Cell]]:
    """The cell of each pair that is played as a total, and the cell of that total."""
    points_by_low_value = {points[0]: points for points in chart.rules.points.values()}
    cards = 2 if most_cards_told_apart(chart.rules) else None
    for cell, actions in chart.cells.items():
        play = next((action for action in actions if action is not Action.SURRENDER), None)
        points = points_by_low_value.get(cell.row.value)
        if cell.row.kind == "pair" and points and play is not Action.SPLIT:
            score = score_of([points, points], chart.rules.target)
            row = Row("soft" if score.soft else "hard", score.total, cards)
            yield cell, Cell(row, cell.dealer)
