"""Reading and writing the user's files."""

import codecs
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from cardrules import CardRulesError
from cardrules._values.atomic_write import write_atomically
from cardrules._values.wording import printable

T = TypeVar("T")

MAX_FILE_BYTES = 64 * 2**20
FILE = click.Path(dir_okay=False, path_type=Path)


class FileTrouble(click.ClickException):
    """A file that cannot be read or written."""

    def __init__(self, verb: str, path: Path, cause: object) -> None:
        reason = cause.strerror if isinstance(cause, OSError) and cause.strerror else cause
        super().__init__(printable(f"cannot {verb} {path}: {reason}"))


def read(path: Path, parse: Callable[[str], T]) -> T:
    """What ``parse`` makes of a text file. Any error names the file."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise FileTrouble("read", path, f"it is larger than {MAX_FILE_BYTES // 2**20} MB")
        from_notepad = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return parse(content.decode("utf-16" if from_notepad else "utf-8-sig"))
    except UnicodeDecodeError:
        raise FileTrouble("read", path, "it is not text in UTF-8 or UTF-16") from None
    except (OSError, CardRulesError) as error:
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
