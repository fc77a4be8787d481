"""Cuts a chart's text into lines of fields."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from cardrules._values.errors import BadValue

SPACES = " "
DELIMITERS = (",", ";", "\t", "|", SPACES)
MAX_COLUMNS = 1_000
MAX_LINES = 20_000
MAX_FIELDS = 200_000

_ADVICE = "put the chart in a file of its own"
_HORIZONTAL_RULE = re.compile(r"[-:=+|_ ]*")
_LOOSE_JOINT = re.compile(r" ?/ ?|(?<=double) (?=down)", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    fields: list[str]
    """Each is stripped of spaces, and empty ones at the end are dropped."""


def trimmed(text: str) -> str:
    """The text without its trailing empty rows, which a spreadsheet may add by the million."""
    text = text.rstrip(",;\t \r\n")
    if max(text.count("\n"), text.count("\r")) >= MAX_LINES:
        raise BadValue(f"it has over {MAX_LINES:,} lines: {_ADVICE}")
    return text


def lines_of(text: str, delimiter: str) -> Iterator[Line]:
    """The lines, apart from blank ones and horizontal rules."""
    fields_read = 0
    for number, raw in _split(text, delimiter):
        fields = [_without_bold(field.strip()) for field in raw[:MAX_COLUMNS]]
        while fields and not fields[-1]:
            fields.pop()
        if (fields_read := fields_read + len(fields)) > MAX_FIELDS:
            raise BadValue(f"it has over {MAX_FIELDS:,} cells: {_ADVICE}")
        if not _HORIZONTAL_RULE.fullmatch("".join(fields)):
            yield Line(number, fields)


def as_typed(text: str) -> dict[int, str]:
    """Each line with its spaces, by its number."""
    return dict(enumerate(io.StringIO(text, newline=None), 1))


def _split(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    stream = io.StringIO(text, newline=None)
    if delimiter == SPACES:
        yield from ((number, _words(line)) for number, line in enumerate(stream, 1))
        return
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True)
    try:
        yield from ((reader.line_num, fields) for fields in reader if any(fields))
    except csv.Error as error:
        raise BadValue(
            f"line {reader.line_num} is not CSV ({error}): save it as CSV again"
        ) from None


def _words(line: str) -> list[str]:
    """The words, with those of one play, such as "double down / hit", kept together."""
    spaced = " ".join(line.replace("|", " ").split())
    return _LOOSE_JOINT.sub(lambda joint: joint[0].strip(), spaced).split()


def _without_bold(field: str) -> str:
    return field[2:-2] if field.startswith("**") and field.endswith("**") else field
