"""Chart files: which format a name asks for, and which one some contents are in."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.errors import InvalidRecord, Unfit
from cardrules._values.wording import listed, printable, quoted
from cardrules.analysis._chart.cells import Cell, Grid
from cardrules.analysis._chart.csv_format import as_csv, entries_from_csv
from cardrules.analysis._chart.display import as_page, as_text
from cardrules.analysis._chart.json_format import FORMAT, as_json, entries_from_json
from cardrules.analysis._chart.notation import Entry

MAX_FILE_SIZE = 16_000_000

Contents: TypeAlias = tuple[TableRules, Mapping[Cell, Entry]]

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
    file.write_bytes(write(chart).encode())


def read_file(path: str | os.PathLike[str], rules: TableRules | None) -> Contents:
    with Path(path).open("rb") as file, _reading(printable(os.fsdecode(path))):
        return _read(file.read(MAX_FILE_SIZE + 1), rules)


def read_text(text: str | bytes, rules: TableRules | None) -> Contents:
    with _reading("invalid chart"):
        return _read(text, rules)


@contextmanager
def _reading(source: str) -> Iterator[None]:
    try:
        yield
    except Unfit as error:
        raise InvalidRecord("invalid_chart", f"{source}: {error}") from None


def _read(content: str | bytes, rules: TableRules | None) -> Contents:
    text = _text_of(content)
    if re.match(r"\s*\{", text) or f'"{FORMAT}"' in text:
        return entries_from_json(text)
    if rules is None:
        raise Unfit("this is not a JSON chart, and a CSV chart holds no rules: pass the rules too")
    return rules, entries_from_csv(text, require_rules(rules))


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
