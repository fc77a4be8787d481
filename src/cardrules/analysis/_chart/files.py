"""Chart files. A file is written in the format of its suffix, and read by its contents."""

import os
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.atomic_write import write_atomically
from cardrules._values.errors import BadValue, InvalidRecord
from cardrules._values.json_text import to_text
from cardrules._values.wording import listed, printable, quoted
from cardrules.analysis._chart.cells import Grid
from cardrules.analysis._chart.csv_format import as_csv
from cardrules.analysis._chart.display import as_page, as_text
from cardrules.analysis._chart.json_format import FORMAT, LIMITS, as_json, contents_of_json
from cardrules.analysis._chart.notation import Contents
from cardrules.analysis._chart.reading.assumptions import Assumptions
from cardrules.analysis._chart.reading.reader import heading_in, read_table

FilePath = str | os.PathLike[str]

_WRITERS: dict[str, Callable[[Grid], str]] = {
    ".json": as_json,
    ".csv": as_csv,
    ".html": as_page,
    ".txt": lambda chart: f"{as_text(chart)}\n",
}


def write_file(chart: Grid, path: FilePath) -> None:
    file = Path(path)
    if not (write := _WRITERS.get(file.suffix.lower())):
        raise InvalidRecord(
            "unknown_format",
            f"cannot tell a format from {quoted(file.name)}: end it in {listed(_WRITERS)}",
        )
    write_atomically(file, write(chart))


def files_at(paths: FilePath | Sequence[FilePath]) -> dict[str, bytes]:
    """Each file's contents, by its name."""
    files = {}
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        with Path(path).open("rb") as file:
            files[printable(os.fsdecode(path))] = file.read(LIMITS.characters + 1)
    return files


def read_chart(files: Mapping[str, str | bytes], rules: TableRules | None) -> Contents:
    """Read one chart from files' contents, by name. Text from no file has an empty name."""
    assumptions, name = Assumptions(), listed(files, "and")
    try:
        contents = _contents({each: _text_of(files[each]) for each in files}, rules, assumptions)
    except BadValue as error:
        message = f"{name or 'invalid chart'}: {error}"
        if len(files) == 1 and heading_in(name) and "files together" not in message:
            message += ". If this is one part of a chart, give all of its files together"
        raise InvalidRecord("invalid_chart", message) from None
    for message in assumptions.messages():
        warnings.warn(f"{name or 'chart'}: {message}", UserWarning, stacklevel=3)
    return contents


def _contents(texts: dict[str, str], rules: TableRules | None, assumed: Assumptions) -> Contents:
    match list(texts.values()):
        case [text] if re.match(r"\s*\{", text) or f'"{FORMAT}"' in text:
            return contents_of_json(text)
    if rules is None:
        raise BadValue(
            "this is not a JSON chart, and a CSV chart holds no rules: pass the rules too"
        )
    return read_table(texts, require_rules(rules), assumed)


def _text_of(content: object) -> str:
    if not isinstance(content, str | bytes):
        raise BadValue(f"{quoted(content)} is not text: pass a file's contents, or use Chart.load")
    if len(content) > LIMITS.characters:
        message = f"a chart may take {LIMITS.characters:,} bytes: check that this is the file"
        raise InvalidRecord("too_large", message)
    if isinstance(content, bytes) and content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadValue("this is a workbook: save the sheet as CSV")
    return (content if isinstance(content, str) else to_text(content)).lstrip("\ufeff")
