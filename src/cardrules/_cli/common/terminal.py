"""Writing to the terminal and reading from it."""

import sys
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from cardrules._values.wording import printable

_ERASE_SCROLLBACK = "\x1b[3J"  # rich has no control code for this.


def new_console(*, stderr: bool = False) -> Console:
    """A console that takes every string literally, since names come from other people's files."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def line(text: str, style: str = "") -> Text:
    """One line of text, with any control characters escaped."""
    return Text(printable(text), style=style)


def clear(console: Console) -> None:
    """Clear the screen and its scrollback. Piped output gets a line that says so instead."""
    if console.is_dumb_terminal:
        console.line(console.height)
    elif console.is_terminal:
        console.clear()
        if not console.legacy_windows:
            console.file.write(_ERASE_SCROLLBACK)
    else:
        console.print("(The screen is cleared.)")


def ask(console: Console) -> str:
    """Read one answer. Raises ``EOFError`` at the end of the input."""
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  # Importing it gives `input` the arrow keys.
        return input("> ").strip()
    answer = input("> ").strip()
    console.print(line(answer))  # Piped input is not echoed.
    return answer
