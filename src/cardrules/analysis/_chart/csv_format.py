"""A chart as CSV. ``reading`` reads it back, and other people's charts too."""

import csv
import io

from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules.analysis._chart.cells import Cell, Grid, Row, choices_by_row, columns_of, rows_of
from cardrules.analysis._chart.notation import NO_ENTRY, Entry, column_label, entry_text, row_label
from cardrules.analysis._chart.offer_notation import offer_tables

HAND = "hand"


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
    """The whole cell, less a split outside a pair's row, which would not be read back."""
    actions = chart.cells.get(cell, ())
    if cell.row.kind != "pair":
        actions = tuple(action for action in actions if action is not Action.SPLIT)
    text = entry_text(Entry(actions, cell in chart.early_surrender))
    return text + NO_ENTRY if lacks_fallback(chart.rules, cell.row, actions) else text


def lacks_fallback(rules: TableRules, row: Row, actions: tuple[Action, ...]) -> bool:
    """Whether the actions can all be barred to a hand that may still either hit or stand."""
    undecided = (legal for legal in choices_by_row(rules)[row] if legal.isdisjoint(actions))
    return bool(actions) and any({Action.HIT, Action.STAND} <= legal for legal in undecided)
