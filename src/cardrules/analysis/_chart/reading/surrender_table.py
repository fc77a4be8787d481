"""A table of surrenders is mostly blank, so people leave out columns and cells."""

import re

from cardrules._rules.table_rules import TableRules
from cardrules._values.errors import Unfit
from cardrules.analysis._chart.reading.assumptions import Assumptions
from cardrules.analysis._chart.reading.headers import Across, Down
from cardrules.analysis._chart.reading.labels import column_named, hands_named
from cardrules.analysis._chart.reading.plays import surrenders

Cells = list[tuple[str, str]]


def short_header(rules: TableRules, fields: list[str], spaced: bool) -> Across | None:
    """The header that these fields are, if they end by naming a few columns, as "Hand,9,10,A"."""
    first = len(fields)
    while first and column_named(rules, fields[first - 1]) is not None:
        first -= 1
    corner = " ".join(fields[:first])
    is_a_hand = hands_named(rules, corner if first else ",".join(fields))
    if first == len(fields) or is_a_hand or re.search(r"\d", corner):
        return None
    return Across(rules, fields, list(range(first, len(fields))), spaced)


def placed(
    cells: Cells, header: Across | Down, number: int, typed: str, assumptions: Assumptions
) -> Cells:
    """A line's answers, each with the column that it is meant for."""
    if isinstance(header, Across) and header.spaced:
        return _by_alignment(cells, header, typed)
    (column, first), (_, last) = cells[0], cells[-1]
    if surrenders(first) and not last:
        assumptions.add(
            f"a short line of surrenders is read as starting against {column}",
            f"line {number}",
            "give its table a header, or write N in each blank cell",
        )
    return cells


def _by_alignment(cells: Cells, header: Across, typed: str) -> Cells:
    """Where only spaces part the columns, each mark belongs to the heading that it lies under."""
    marks = [text for _, text in cells if text]
    if len(marks) in (0, len(cells)):
        return cells
    words = _extents(header.typed)
    headings = [words[at] for at in header.places] if len(words) == len(header.headings) else []
    by_place = {}
    for mark, extent in zip(reversed(marks), reversed(_extents(typed)), strict=False):
        above = [place for place, heading in enumerate(headings) if heading & extent]
        if len(above) != 1 or above[0] in by_place:
            raise Unfit("its marks do not lie under the dealer's cards: write N in each blank cell")
        by_place[above[0]] = mark
    return [(column, by_place.get(place, "")) for place, (column, _) in enumerate(cells)]


def _extents(typed: str) -> list[set[int]]:
    """For each word of a line, the places of its characters."""
    return [set(range(*word.span())) for word in re.finditer(r"\S+", typed.expandtabs())]
