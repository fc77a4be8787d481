"""Reads a table of surrenders, which is mostly blank, so people leave out columns and cells."""

import re
from itertools import takewhile

from cardrules._rules.table_rules import TableRules
from cardrules._values.errors import BadValue
from cardrules.analysis._chart.cells import columns_of
from cardrules.analysis._chart.reading.headers import GridHeader, ListHeader, Parts
from cardrules.analysis._chart.reading.labels import column_named, hands_named
from cardrules.analysis._chart.reading.plays import is_play, surrenders

Cells = list[tuple[str, str]]

# Any other word makes the line a note, as in "Decks,6".
_CORNER = re.compile(
    r"(?:\W|late|surrender|hand|player|your|total|dealer|up|card|vs|s\b)*", re.IGNORECASE
)


def short_header(rules: TableRules, fields: list[str], spaced: bool) -> GridHeader | None:
    """The header that these fields are, if they name a few columns, as "Hand,9,10,A" does."""

    def is_column(index: int) -> bool:
        return column_named(rules, fields[index]) is not None

    first = next(filter(is_column, range(len(fields))), len(fields))
    indexes = list(takewhile(is_column, range(first, len(fields))))
    corner, spare = " ".join(fields[:first]), fields[first + len(indexes) :]
    if not indexes or not _CORNER.fullmatch(corner):
        return None
    if any(not text or is_play(text) or re.search(r"\d", text) for text in spare):
        return None
    is_a_hand = not first and (spare or hands_named(rules, ",".join(fields)))
    return None if is_a_hand else GridHeader(rules, fields, indexes, spaced)


def placed(cells: Cells, header: GridHeader | ListHeader, typed: str) -> Cells:
    """A line's answers, each with the column that it is meant for."""
    if isinstance(header, GridHeader) and header.spaced:
        cells = _by_alignment(cells, header, typed)
    texts = [text for _, text in cells]
    is_short = len(cells) >= len(columns_of(header.rules)) and texts[0] and not texts[-1]
    if is_short and any(map(surrenders, texts)):
        raise BadValue(
            "its surrenders stop short, so their columns are in doubt: head their table like "
            "'Surrender,9,10,A', or write N in each blank cell"
        )
    return cells


def refuse_if_lost(rules: TableRules, parts: Parts) -> None:
    """Refuse a line that marks a surrender, and would be passed over as a note."""
    is_about_a_hand = any(hands_named(rules, label) for label in parts.labels)
    if is_about_a_hand and any(surrenders(text) for _, text in parts.cells):
        raise BadValue("it has words among its surrenders: give it only a Y or an N in each cell")


def _by_alignment(cells: Cells, header: GridHeader, typed: str) -> Cells:
    """Where only spaces separate the columns, each mark belongs to the heading above it."""
    marks = [text for _, text in cells if text]
    if len(marks) in (0, len(cells)):
        return cells
    named = (word for word in _words(header.typed) if column_named(header.rules, word[0]))
    headings = list(named)[-len(cells) :]
    by_index = {}
    for mark, word in zip(reversed(marks), reversed(_words(typed)), strict=False):
        above = [index for index, heading in enumerate(headings) if _overlap(heading, word)]
        if len(headings) < len(cells) or len(above) != 1 or above[0] in by_index:
            raise BadValue(
                "its marks do not lie under the dealer's cards: write N in each blank cell"
            )
        by_index[above[0]] = mark
    return [(column, by_index.get(index, "")) for index, (column, _) in enumerate(cells)]


def _words(typed: str) -> list[re.Match[str]]:
    return list(re.finditer(r"[^\s|]+", typed.expandtabs()))


def _overlap(one: re.Match[str], other: re.Match[str]) -> bool:
    return one.start() < other.end() and other.start() < one.end()
