"""Reads the tables of answers to a raise, a redraw and a switch."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardrules._rules.table_rules import TableRules
from cardrules._values.action import TurnKind
from cardrules._values.errors import BadValue
from cardrules._values.wording import listed
from cardrules.analysis._chart.cells import Cell
from cardrules.analysis._chart.notation import cell_label, column_label, tidy
from cardrules.analysis._chart.offer_notation import TITLES, is_answer, read_answer
from cardrules.analysis._chart.offers import Answers, shape_of
from cardrules.analysis._chart.reading.assumptions import Assumptions, first_few
from cardrules.analysis._chart.reading.headers import TOO_MANY_CELLS, grid_header
from cardrules.analysis._chart.reading.labels import column_named, hands_named
from cardrules.analysis._chart.reading.lines import Line

_KINDS = {title: kind for kind, title in TITLES.items()}


class OfferLines(NamedTuple):
    """One table, from its header down to the next."""

    kind: TurnKind
    header: Line
    labels_at: int
    """The index of the title in the header, and of the hand in each line."""
    lines: list[Line]


def split_off_offers(
    rules: TableRules, lines: Iterable[Line], spaced: bool
) -> tuple[list[Line], list[OfferLines]]:
    """Separate the lines of the plays from the tables of the offers."""
    plays: list[Line] = []
    offers: list[OfferLines] = []
    current = plays
    for line in lines:
        if offer := _table_headed(line, spaced):
            offers.append(offer)
            current = offer.lines
            continue
        if current is not plays and grid_header(rules, line.fields, spaced):
            current = plays
        current.append(line)
    return plays, offers


def _table_headed(line: Line, spaced: bool) -> OfferLines | None:
    fields = [" ".join(line.fields[:2]), *line.fields[2:]] if spaced else line.fields
    for index, field in enumerate(fields):
        if (kind := _KINDS.get(tidy(field))) and sum(map(bool, fields)) > 1:
            return OfferLines(kind, Line(line.number, fields), index, [])
    return None


def read_offers(
    rules: TableRules, tables: Sequence[OfferLines], spaced: bool, assumptions: Assumptions
) -> dict[TurnKind, Answers]:
    found: dict[TurnKind, dict[Cell, int]] = {}
    for table in tables:
        if shape_of(rules, table.kind).rows:
            _read(rules, table, spaced, found.setdefault(table.kind, {}), assumptions)
        else:
            assumptions.never_asked(rules, TITLES[table.kind])
    for kind, answers in found.items():
        cells = shape_of(rules, kind).cells()
        if missing := [cell_label(rules, cell) for cell in cells if cell not in answers]:
            raise BadValue(f"{TITLES[kind]!r} has nothing for {first_few(missing)}: add them")
    return {**found}


def _read(
    rules: TableRules,
    table: OfferLines,
    spaced: bool,
    answers: dict[Cell, int],
    assumptions: Assumptions,
) -> None:
    kind, headings = table.kind, table.header.fields
    rows, columns = shape_of(rules, kind)
    named = {heading: column_named(rules, heading, columns) for heading in headings}
    if set(named.values()) - {None} != set(columns):
        needed = listed(map(column_label, columns), "and")
        raise BadValue(f"line {table.header.number}: {TITLES[kind]!r} needs the columns {needed}")
    indexes = [index for index, heading in enumerate(headings) if named[heading] is not None]
    for number, fields in table.lines:
        if spaced:  # From the right, or "hard 8 -5" would be a span of totals.
            fields = [" ".join(fields[: 1 - len(headings)]), *fields[1 - len(headings) :]]
        spare, fields = fields[len(headings) :], fields + [""] * len(headings)
        label = fields[table.labels_at]
        if not (hands := hands_named(rules, label)):
            continue  # A note. If it was meant for a row, that row is found missing.
        if spare and is_answer(kind, spare[0]):
            raise BadValue(f"line {number}: {TOO_MANY_CELLS}")
        meant = [r for r in rows if r.kind == hands.first.kind and r.value in hands.values]
        if not meant:
            assumptions.never_asked(rules, f"{TITLES[kind]} {label}")
        for row in meant:
            for index in indexes:
                cell, text = Cell(row, named[headings[index]] or ""), fields[index]
                try:
                    if answers.setdefault(cell, answer := read_answer(kind, text)) != answer:
                        raise BadValue("it has two answers: keep one")
                except BadValue as error:
                    raise BadValue(f"line {number}: {cell_label(rules, cell)}: {error}") from None
