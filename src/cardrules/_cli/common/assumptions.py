"""Showing the warnings that arise while a user's rules or chart are read."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import click

from cardrules._cli.common.wording import printable_lines


@contextmanager
def said_once() -> Iterator[None]:
    """Put each ``UserWarning`` on standard error as a plain line, once in a command."""
    said: set[str] = click.get_current_context().meta.setdefault(__name__, set())

    def say(message: Warning | str, *_origin: object) -> None:
        if (text := str(message)) not in said:
            said.add(text)
            click.echo(f"Warning: {printable_lines(text)}", err=True)

    with warnings.catch_warnings(action="always", category=UserWarning):
        warnings.showwarning = say  # type: ignore[assignment]
        yield
