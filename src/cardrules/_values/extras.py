"""The message for an optional module whose extra is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a missing third-party package into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").startswith("cardrules"):
            raise
        raise ModuleNotFoundError(
            f"this part of cardrules needs {error.name}, from the {extra!r} extra: "
            f'in your checkout of cardrules, run pip install ".[{extra}]"',
            name=error.name,
        ) from None
