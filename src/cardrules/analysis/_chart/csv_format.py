"""A chart as CSV, and back from whatever a spreadsheet has made of it.

Titles, notes and spare columns are passed over. That is safe because every row and column that
the rules have must be found exactly once.
"""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress

from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.errors import Unfit
from cardrules._values.wording import listed, quoted
from cardrules.analysis._chart.cells import Cell, Grid, Row, choices_by_row, columns_of, rows_of
from cardrules.analysis._chart.notation import (
    NO_ENTRY,
    Entry,
    column_label,
    entry_text,
    no_such_row,
    read_column,
    read_entry,
    read_row,
    row_label,
    rows_named,
    tidy,
)

HAND = "hand"
MAX_LINES_ABOVE_HEADER = 100
MAX_COLUMNS = 1_000

Lines = Iterator[tuple[int, list[str]]]


def as_csv(chart: Grid) -> str:
    columns = columns_of(chart.rules)
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow([HAND, *map(column_label, columns)])
    for row in rows_of(chart.rules):
        texts = [_written(chart, Cell(row, column)) for column in columns]
        writer.writerow([row_label(chart.rules, row), *texts])
    return out.getvalue()


def _written(chart: Grid, cell: Cell) -> str:
    """The whole cell, less a split outside a pair's row, which would not be read back."""
    actions = chart.cells.get(cell, ())
    if cell.row.kind != "pair":
        actions = tuple(action for action in actions if action is not Action.SPLIT)
    text = entry_text(Entry(actions, cell in chart.early_surrender))
    return text + NO_ENTRY if _lacks_fallback(chart.rules, cell.row, actions) else text


def entries_from_csv(text: str, rules: TableRules) -> dict[Cell, Entry]:
    header, places, lines = _find_header(text, rules)
    entries: dict[Cell, Entry] = {}
    found_on: dict[Row, int] = {}
    for number, fields in lines:
        fields += [""] * (len(header) - len(fields))
        texts = {column: fields[place] for column, place in places.items()}
        if not any(texts.values()) or all(fields[at] == header[at] for at in places.values()):
            continue
        try:
            if any(fields[len(header) :]):
                raise Unfit("it has more cells than the header: take the spare ones out")
            for row in _rows_of_line(rules, _label(header, places, fields)):
                if found_on.setdefault(row, number) != number:
                    label = row_label(rules, row)
                    raise Unfit(f"{label} is on line {found_on[row]} already: keep one of them")
                for column, cell in texts.items():
                    entries[Cell(row, column)] = _entry(rules, Cell(row, column), cell)
        except Unfit as error:
            raise Unfit(f"line {number}: {error}") from None
    if missing := [row_label(rules, row) for row in rows_of(rules) if row not in found_on]:
        more = [f"{len(missing) - 5} more"] if len(missing) > 5 else []
        raise Unfit(
            f"there are no plays for {listed(missing[:5] + more, 'and')}: add them, or check "
            f"that this is a chart for {quoted(rules.name)}"
        )
    return entries


def _lines(text: str, delimiter: str) -> Lines:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for fields in reader:
            if any(stripped := [field.strip() for field in fields[:MAX_COLUMNS]]):
                yield reader.line_num, stripped
    except csv.Error as error:
        raise Unfit(f"line {reader.line_num} is not CSV ({error}): save it as CSV again") from None


def _find_header(text: str, rules: TableRules) -> tuple[list[str], dict[str, int], Lines]:
    """The first line that names every column, where each column is, and the lines after it."""
    columns = columns_of(rules)
    nearest: set[str] = set()
    for delimiter in ",;\t|":
        lines = _lines(text, delimiter)
        for _, (number, header) in zip(range(MAX_LINES_ABOVE_HEADER + 1), lines, strict=False):
            named = [*_columns_named(rules, header)]
            places = dict(named)
            if len(places) < len(columns):
                nearest = max(nearest, set(places), key=len)
            elif len(named) > len(places):
                twice = next(column for column, place in named if places[column] != place)
                raise Unfit(f"line {number}: two columns are {column_label(twice)!r}: keep one")
            else:
                return header, places, lines
    wanted = ",".join([HAND, *map(column_label, columns)])
    lacking = listed(repr(column) for column in columns if column not in nearest)
    cause = f"there is no column {lacking}" if len(nearest) > 1 else "there is no header"
    raise Unfit(f"{cause}: a chart for {quoted(rules.name)} starts with the line {wanted}")


def _columns_named(rules: TableRules, header: list[str]) -> Iterator[tuple[str, int]]:
    for place, heading in enumerate(header):
        if heading:
            with suppress(Unfit):
                yield read_column(rules, heading), place


def _label(header: list[str], places: dict[str, int], fields: list[str]) -> str:
    """What stands under "hand", or else just left of the plays."""
    headings = [tidy(heading) for heading in header]
    return fields[headings.index(HAND) if HAND in headings else min(places.values()) - 1]


def _rows_of_line(rules: TableRules, label: str) -> list[Row]:
    rows = rows_named(rules, label)
    # Printed charts have a row for 21 whether or not the table asks about it.
    if not rows and read_row(rules, label)[0].value != rules.target:
        raise no_such_row(rules, label)
    return rows


def _entry(rules: TableRules, cell: Cell, text: str) -> Entry:
    try:
        # A dash after the plays, as in "D-", says that no fallback is meant.
        entry = read_entry(text.removesuffix(NO_ENTRY) or text)
        _refuse_ambiguous(rules, cell.row, text, entry.actions)
    except Unfit as error:
        against = f" against {cell.dealer}" if cell.dealer else ""
        raise Unfit(f"{row_label(rules, cell.row)}{against}: {error}") from None
    return entry


def _refuse_ambiguous(rules: TableRules, row: Row, text: str, actions: tuple[Action, ...]) -> None:
    if Action.SPLIT in actions[:-1]:
        # Printed charts use "Ph" for "split only if you may double afterwards".
        raise Unfit(
            f"{quoted(text)} has a play after the split, but a pair that cannot be split goes "
            "by its total: write P, or the other play alone"
        )
    if _lacks_fallback(rules, row, actions) and not text.endswith(NO_ENTRY):
        raise Unfit(
            f"{quoted(text)} is not always allowed: add h to hit or s to stand when it is not, "
            "as in 'Dh'"
        )


def _lacks_fallback(rules: TableRules, row: Row, actions: tuple[Action, ...]) -> bool:
    """Whether the actions can all be barred to a hand that may still either hit or stand."""
    undecided = (legal for legal in choices_by_row(rules)[row] if legal.isdisjoint(actions))
    return bool(actions) and any({Action.HIT, Action.STAND} <= legal for legal in undecided)
