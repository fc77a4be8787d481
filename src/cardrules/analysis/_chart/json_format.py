"""Writes and reads a chart as versioned JSON, with its rules and every cell in full."""

import json
from typing import Any

from cardrules._rules.table_rules import TableRules
from cardrules._text.rules_data import rules_from_data, rules_to_data
from cardrules._values.action import Action, TurnKind
from cardrules._values.errors import BadValue, InvalidRecord, InvalidRules
from cardrules._values.json_text import Limits, parse_json
from cardrules._values.wording import listed, quoted
from cardrules.analysis._chart.cells import Cell, Grid, columns_of, row_order, rows_of
from cardrules.analysis._chart.notation import (
    ACTIONS,
    DASH,
    EARLY,
    Contents,
    Entry,
    column_label,
    read_column,
    read_row,
    row_label,
)
from cardrules.analysis._chart.offer_notation import TITLES, offer_tables, read_answer
from cardrules.analysis._chart.offers import Answers, shape_of

FORMAT = "cardrules.chart"
VERSION = 2
"""Format 2 adds the answers to offers. A chart without any is still written in format 1."""
LIMITS = Limits(characters=16_000_000, marks=4_000_000)
_KEYS = ("format", "version", "rules", "rows")


def as_json(chart: Grid) -> str:
    rules = chart.rules
    filled = {cell.row for cell in (*chart.cells, *chart.early_surrender)}
    rows = {
        row_label(rules, row): {
            column_label(column): _words(chart, Cell(row, column)) for column in columns_of(rules)
        }
        for row in sorted(filled.union(rows_of(rules)), key=row_order)
    }
    data = {"format": FORMAT, "version": 1, "rules": rules_to_data(rules), "rows": rows}
    for table in offer_tables(chart):
        title, *columns = table.header
        data["version"] = VERSION
        data[title] = {
            label: dict(zip(columns, texts, strict=True)) for label, texts in table.lines.items()
        }
    return json.dumps(data, indent=1) + "\n"


def _words(chart: Grid, cell: Cell) -> str:
    early = [EARLY] if cell in chart.early_surrender else []
    return " ".join([*early, *chart.cells.get(cell, ())]) or DASH


def contents_of_json(text: str) -> Contents:
    try:
        data = parse_json(text, LIMITS)
    except BadValue as error:
        raise BadValue(f"{error}. Mend the file, or restore it from a copy") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadValue("this JSON is not a saved chart: use a file that Chart.save wrote")
    if type(version := data.get("version")) is not int or version < 1:
        raise BadValue(f"{quoted(version)} is not a format version: restore the file from a copy")
    if version > VERSION:
        raise InvalidRecord(
            "newer_format",
            f"the chart is in format {quoted(version)} and this cardrules reads up to {VERSION}: "
            "upgrade cardrules",
        )
    offers = {kind: data.pop(title) for kind, title in TITLES.items() if title in data}
    if set(data) != set(_KEYS) or not isinstance(data["rows"], dict):
        raise BadValue(f"it must hold just {listed(_KEYS, 'and')}: restore the file from a copy")
    try:
        rules = rules_from_data(data["rules"])
    except InvalidRules as error:
        raise BadValue(error.message) from error
    answers = {kind: _answers(rules, kind, table) for kind, table in offers.items()}
    return Contents(rules=rules, entries=_entries(rules, data["rows"]), offers=answers)


def _entries(rules: TableRules, lines: dict[str, Any]) -> dict[Cell, Entry]:
    entries: dict[Cell, Entry] = {}
    missing = dict.fromkeys(rows_of(rules))
    for label, line in lines.items():
        try:
            row, _ = read_row(rules, label)
            if label != row_label(rules, row):
                raise BadValue(f"write it as {row_label(rules, row)!r}")
            entries |= {Cell(row, column): entry for column, entry in _line(rules, line).items()}
        except BadValue as error:
            raise BadValue(f"row {quoted(label)}: {error}") from None
        missing.pop(row, None)
    if missing:
        raise BadValue(f"there is no row {row_label(rules, next(iter(missing)))!r}: add it")
    return entries


def _line(rules: TableRules, line: object) -> dict[str, Entry]:
    if not isinstance(line, dict) or not all(isinstance(text, str) for text in line.values()):
        raise BadValue('write its cells like {"10": "double hit"}')
    entries = {read_column(rules, label): _entry(text) for label, text in line.items()}
    if not len(line) == len(entries) == len(columns_of(rules)):
        raise BadValue(f"give each of {listed(map(column_label, columns_of(rules)), 'and')} once")
    return entries


def _entry(text: str) -> Entry:
    words = text.removeprefix(EARLY).removeprefix(DASH).lower().split()
    if not text or not set(words) <= set(ACTIONS.values()):
        raise BadValue(f"{quoted(text)} is not a play: use {listed(ACTIONS.values())}, with spaces")
    return Entry(tuple(map(Action, words)), early=text.startswith(EARLY))


def _answers(rules: TableRules, kind: TurnKind, table: object) -> Answers:
    rows, columns = shape_of(rules, kind)
    labels, headings = {row_label(rules, row): row for row in rows}, [*map(column_label, columns)]
    if not isinstance(table, dict) or set(table) != set(labels):
        advice = f"give it just the rows {listed(labels, 'and')}" if rows else "take it out"
        raise BadValue(f"{TITLES[kind]!r} does not fit these rules: {advice}")
    answers = {}
    for label, line in table.items():
        try:
            if not isinstance(line, dict) or set(line) != set(headings):
                raise BadValue(f"give each of {listed(headings, 'and')} once")
            for column, heading in zip(columns, headings, strict=True):
                answers[Cell(labels[label], column)] = read_answer(kind, line[heading])
        except BadValue as error:
            raise BadValue(f"{TITLES[kind]!r}, row {quoted(label)}: {error}") from None
    return answers
