"""Writes a chart as CSV. ``reading`` reads it back."""

import csv
import io

from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules.analysis._chart.cells import Cell, Grid, Row, choices_by_row, columns_of, rows_of
from cardrules.analysis._chart.notation import DASH, Entry, column_label, entry_text, row_label
from cardrules.analysis._chart.offer_notation import offer_tables

HAND = "hand"
HIT_OR_STAND = frozenset({Action.HIT, Action.STAND})


def as_csv(chart: Grid) -> str:
    columns = columns_of(chart.rules)
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(header_of(chart.rules))
    for row in rows_of(chart.rules):
        texts = [_written(chart, Cell(row, column)) for column in columns]
        writer.writerow([row_label(chart.rules, row), *texts])
    for table in offer_tables(chart):
        writer.writerows([[], table.header])
        writer.writerows([label, *texts] for label, texts in table.lines.items())
    return out.getvalue()


def header_of(rules: TableRules) -> list[str]:
    return [HAND, *map(column_label, columns_of(rules))]


def _written(chart: Grid, cell: Cell) -> str:
    """The cell's letters. A split outside a pair's row is never played, so it is left out."""
    actions = chart.cells.get(cell, ())
    if cell.row.kind != "pair":
        actions = tuple(action for action in actions if action is not Action.SPLIT)
    text = entry_text(Entry(actions, cell in chart.early_surrender))
    # Other charts mean something else by "D", "Sr" and "Hd". A dash says "just as it is written".
    looks_reversed = len(actions) > 1 and actions[0] in HIT_OR_STAND
    return text + DASH if looks_reversed or lacks_fallback(chart.rules, cell.row, actions) else text


def lacks_fallback(rules: TableRules, row: Row, actions: tuple[Action, ...]) -> bool:
    """Whether some hand that may both hit and stand is allowed none of these actions."""
    undecided = (legal for legal in choices_by_row(rules)[row] if legal.isdisjoint(actions))
    return bool(actions) and any(legal >= HIT_OR_STAND for legal in undecided)
