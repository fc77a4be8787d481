"""A table of surrenders is mostly blank, so people leave out columns and cells."""

import re
from itertools import takewhile

from cardrules._rules.table_rules import TableRules
from cardrules._values.errors import Unfit
from cardrules.analysis._chart.reading.assumptions import Assumptions
from cardrules.analysis._chart.reading.headers import Across, Down, Parts
from cardrules.analysis._chart.reading.labels import column_named, hands_named
from cardrules.analysis._chart.reading.plays import is_play, surrenders

Cells = list[tuple[str, str]]

# Any other word makes the line a note, as in "Decks,6".
_CORNER = re.compile(
    r"(?:\W|late|surrender|hand|player|your|total|dealer|up|card|vs|s\b)*", re.IGNORECASE
)


def short_header(rules: TableRules, fields: list[str], spaced: bool) -> Across | None:
    """The header that these fields are, if they name a few columns, as "Hand,9,10,A" does."""

    def is_column(place: int) -> bool:
        return column_named(rules, fields[place]) is not None

    first = next(filter(is_column, range(len(fields))), len(fields))
    places = list(takewhile(is_column, range(first, len(fields))))
    corner, spare = " ".join(fields[:first]), fields[first + len(places) :]
    if not places or not _CORNER.fullmatch(corner):
        return None
    if any(not text or is_play(text) or re.search(r"\d", text) for text in spare):
        return None
    is_a_hand = not first and (spare or hands_named(rules, ",".join(fields)))
    return None if is_a_hand else Across(rules, fields, places, spaced)


def placed(
    cells: Cells, header: Across | Down, number: int, typed: str, assumptions: Assumptions
) -> Cells:
    """A line's answers, each with the column that it is meant for."""
    if isinstance(header, Across) and header.spaced:
        cells = _by_alignment(cells, header, typed)
    (column, first), (_, last) = cells[0], cells[-1]
    if first and not last and any(surrenders(text) for _, text in cells):
        assumptions.add(
            f"a short line of surrenders is read as starting against {column}",
            f"line {number}",
            "head its table like 'Surrender,9,10,A', or write N in each blank cell",
        )
    return cells


def doubt_note(rules: TableRules, parts: Parts, number: int, assumptions: Assumptions) -> None:
    """For a line among the surrenders that does not read as one of them."""
    is_about_a_hand = any(hands_named(rules, label) for label in parts.labels)
    if is_about_a_hand and any(surrenders(text) for _, text in parts.cells):
        assumptions.add(
            "a line of surrenders with other words in it is passed over",
            f"line {number}",
            "give it only a Y or an N for each dealer's card",
        )


def _by_alignment(cells: Cells, header: Across, typed: str) -> Cells:
    """Where only spaces part the columns, each mark belongs to the heading that it lies under."""
    marks = [text for _, text in cells if text]
    if len(marks) in (0, len(cells)):
        return cells
    named = (word for word in _words(header.typed) if column_named(header.rules, word[0]))
    headings = list(named)[-len(cells) :]
    by_place = {}
    for mark, word in zip(reversed(marks), reversed(_words(typed)), strict=False):
        above = [place for place, heading in enumerate(headings) if _overlap(heading, word)]
        if len(headings) < len(cells) or len(above) != 1 or above[0] in by_place:
            raise Unfit("its marks do not lie under the dealer's cards: write N in each blank cell")
        by_place[above[0]] = mark
    return [(column, by_place.get(place, "")) for place, (column, _) in enumerate(cells)]


def _words(typed: str) -> list[re.Match[str]]:
    return list(re.finditer(r"[^\s|]+", typed.expandtabs()))


def _overlap(one: re.Match[str], other: re.Match[str]) -> bool:
    return one.start() < other.end() and other.start() < one.end()
