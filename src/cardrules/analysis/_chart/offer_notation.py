"""How the tables of a chart's offers are written, and the spellings that are read back."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardrules._values.action import TurnKind
from cardrules._values.errors import BadValue
from cardrules._values.wording import quoted
from cardrules.analysis._chart.cells import Cell, Grid
from cardrules.analysis._chart.notation import column_label, row_label, tidy
from cardrules.analysis._chart.offers import answers_of, shape_of

TITLES = {
    TurnKind.RAISE: "raise on",
    TurnKind.SWITCH: "switch values",
    TurnKind.REDRAW: "redraw on",
}
YES, NO = "Y", "N"

_ANSWERS = {"y": 1, "yes": 1, "n": 0, "no": 0}


class OfferTable(NamedTuple):
    kind: TurnKind
    columns: tuple[str, ...]
    lines: dict[str, list[str]]

    @property
    def header(self) -> list[str]:
        return [TITLES[self.kind], *map(column_label, self.columns)]


def offer_tables(chart: Grid) -> Iterator[OfferTable]:
    """A table for each offer that the rules make, and that the chart has answers to."""
    for kind, answers in answers_of(chart).items():
        rows, columns = shape_of(chart.rules, kind)
        lines = {
            row_label(chart.rules, row): [
                _answer_text(kind, answers.get(Cell(row, column), 0)) for column in columns
            ]
            for row in rows
        }
        if lines:
            yield OfferTable(kind=kind, columns=columns, lines=lines)


def _answer_text(kind: TurnKind, answer: int) -> str:
    return str(answer) if kind is TurnKind.SWITCH else YES if answer else NO


def is_answer(kind: TurnKind, text: str) -> bool:
    try:
        read_answer(kind, text)
    except BadValue:
        return False
    return True


def read_answer(kind: TurnKind, text: str) -> int:
    spelling = tidy(text).replace("\N{MINUS SIGN}", "-")
    if kind is not TurnKind.SWITCH:
        if spelling not in _ANSWERS:
            raise BadValue(f"{quoted(text)} is not an answer: write {YES} or {NO}")
        return _ANSWERS[spelling]
    if not (number := re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,]0{1,2})?", spelling)):
        raise BadValue(
            f"{quoted(text)} is not a value: write whole thousandths of a bet, like -540"
        )
    return int(number[1])
