"""Reading and writing the user's files."""

import os
from pathlib import Path
from typing import Any, TypeAlias, overload

import click

from cardrules import InvalidRecord, Record, Table, baccarat, loads
from cardrules._values.atomic_write import write_atomically
from cardrules._values.wording import printable

AnyTable: TypeAlias = Table | baccarat.Table
AnyRecord: TypeAlias = Record | baccarat.Record

MAX_FILE_BYTES = 64 * 2**20

_IS_NOT = {
    Table: "it is not a saved game: name a new file to start one, "
    "or see a round's record with `cardrules replay FILE`",
    Record: "it is not a round's record: make one with `cardrules play --records DIR`, "
    "or resume a saved game with `cardrules play --save FILE`",
}


class _UserPath(click.Path):
    """A path in which ``~`` is the home folder, even where the shell leaves it as typed."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(os.path.expanduser(value), param, ctx)


FILE = _UserPath(dir_okay=False, path_type=Path)
FOLDER = _UserPath(file_okay=False, path_type=Path)


class FileTrouble(click.ClickException):
    """A file that cannot be read or written."""

    def __init__(self, verb: str, path: Path, cause: object) -> None:
        reason = cause.strerror if isinstance(cause, OSError) and cause.strerror else cause
        super().__init__(printable(f"cannot {verb} {path}: {reason}"))


@overload
def read(path: Path, kind: type[Table]) -> AnyTable: ...
@overload
def read(path: Path, kind: type[Record]) -> AnyRecord: ...
def read(path: Path, kind: type[Table | Record]) -> Any:
    """The table or the record in a file. Any error names the file."""
    try:
        return load_either(read_bytes(path), kind)
    except InvalidRecord as error:
        another_kind = error.code in ("wrong_kind", "not_a_save")
        raise FileTrouble("read", path, _IS_NOT[kind] if another_kind else error) from None


def load_either(content: bytes, kind: type[Table | Record]) -> Any:
    """A saved value of this class, or of baccarat's of the same name."""
    try:
        return loads(content, kind)
    except InvalidRecord as error:
        if error.code != "wrong_kind":
            raise
    return loads(content, baccarat.Table) if kind is Table else loads(content, baccarat.Record)


def read_bytes(path: Path) -> bytes:
    """A file's bytes. A larger file is cut at a size that ``loads`` still refuses."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES)
    except OSError as error:
        raise FileTrouble("read", path, error) from None


def write(path: Path, content: str | bytes, *, private: bool = False) -> None:
    """Replace a file in one step, so that a crash leaves either the old content or the new."""
    try:
        write_atomically(path, content, private=private)
    except (OSError, ValueError) as error:
        raise FileTrouble("write", path, error) from None


def write_new(path: Path, content: str) -> None:
    """Write a file, unless that would lose one."""
    if os.path.lexists(path):
        raise FileTrouble("write", path, "it exists already, so choose another name")
    write(path, content)
