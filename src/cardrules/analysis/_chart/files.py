"""Chart files: which format a name asks for, and which one some contents are in."""

import json
import os
import re
import warnings
from collections.abc import Callable
from pathlib import Path

from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.atomic_write import write_atomically
from cardrules._values.errors import InvalidRecord, Unfit
from cardrules._values.wording import listed, printable, quoted
from cardrules.analysis._chart.cells import Grid
from cardrules.analysis._chart.csv_format import as_csv
from cardrules.analysis._chart.display import as_page, as_text
from cardrules.analysis._chart.json_format import FORMAT, as_json, contents_of_json
from cardrules.analysis._chart.notation import Contents
from cardrules.analysis._chart.reading.assumptions import Assumptions
from cardrules.analysis._chart.reading.reader import read_table

MAX_FILE_SIZE = 16_000_000
_CALLER_OF_CHART = 4

_WRITERS: dict[str, Callable[[Grid], str]] = {
    ".json": as_json,
    ".csv": as_csv,
    ".html": as_page,
    ".txt": lambda chart: f"{as_text(chart)}\n",
}


def write_file(chart: Grid, path: str | os.PathLike[str]) -> None:
    file = Path(path)
    if not (write := _WRITERS.get(file.suffix.lower())):
        raise InvalidRecord(
            "unknown_format",
            f"cannot tell a format from {quoted(file.name)}: end it in {listed(_WRITERS)}",
        )
    write_atomically(file, write(chart))


def read_file(path: str | os.PathLike[str], rules: TableRules | None) -> Contents:
    with Path(path).open("rb") as file:
        content = file.read(MAX_FILE_SIZE + 1)
    return _read(content, rules, printable(os.fsdecode(path)))


def read_text(text: str | bytes, rules: TableRules | None) -> Contents:
    return _read(text, rules, name=None)


def _read(content: str | bytes, rules: TableRules | None, name: str | None) -> Contents:
    assumptions = Assumptions()
    try:
        contents = _contents(_text_of(content), rules, assumptions)
    except Unfit as error:
        raise InvalidRecord("invalid_chart", f"{name or 'invalid chart'}: {error}") from None
    for message in assumptions.messages():
        warnings.warn(f"{name or 'chart'}: {message}", UserWarning, stacklevel=_CALLER_OF_CHART)
    return contents


def _contents(text: str, rules: TableRules | None, assumptions: Assumptions) -> Contents:
    if re.match(r"\s*\{", text) or f'"{FORMAT}"' in text:
        return contents_of_json(text)
    if rules is None:
        raise Unfit("this is not a JSON chart, and a CSV chart holds no rules: pass the rules too")
    return read_table(text, require_rules(rules), assumptions)


def _text_of(content: object) -> str:
    if not isinstance(content, str | bytes):
        raise Unfit(f"{quoted(content)} is not text: pass a file's contents, or use Chart.load")
    if len(content) > MAX_FILE_SIZE:
        raise InvalidRecord(
            "too_large", f"a chart may take {MAX_FILE_SIZE:,} bytes: check that this is the file"
        )
    if isinstance(content, str):
        return content.lstrip("\ufeff")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Unfit("this is a workbook: save the sheet as CSV")
    # Plays are ASCII, so a title or note in a legacy code page does no harm.
    return content.decode(json.detect_encoding(content), "replace").lstrip("\ufeff")
