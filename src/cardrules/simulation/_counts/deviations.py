"""A chart with a counter's deviations written into it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from attrs import evolve

from cardrules._rules.scoring import score_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.cells import Cell, Row, most_cards_told_apart
from cardrules.simulation._counts.counting import Deviation


def deviated(chart: Chart, deviations: Sequence[Deviation]) -> Chart:
    """The first deviation is preferred, and one that names a pair to one that names its total."""
    if not deviations:
        return chart
    plays: dict[Cell, tuple[Action, ...]] = {}
    for deviation in deviations:
        for cell in cells_named(chart.rules, deviation):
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
def cells_named(rules: TableRules, deviation: Deviation) -> tuple[Cell, ...]:
    """Refuses a cell or an action that these rules lack."""
    blank = Chart(rules=rules, cells={})
    return tuple(blank.with_cell(deviation.hand, deviation.dealer, *deviation.actions).cells)


def unsplit_pairs(chart: Chart) -> Iterator[tuple[Cell, Cell]]:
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
