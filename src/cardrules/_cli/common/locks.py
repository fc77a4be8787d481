"""A lock between processes, which the system frees when its holder dies."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_SECONDS_BETWEEN_TRIES = 0.02


class Taken(Exception):
    """Another process holds the lock."""


@contextmanager
def locked(path: Path, *, patience: float = 0) -> Iterator[None]:
    """Hold an empty file, which is removed afterwards. ``patience`` is in seconds."""
    deadline = time.monotonic() + patience
    while (descriptor := _take(path)) is None:
        if time.monotonic() >= deadline:
            raise Taken
        time.sleep(_SECONDS_BETWEEN_TRIES)
    try:
        yield
    finally:
        _free(path, descriptor)


if sys.platform == "win32":
    import msvcrt

    def _take(path: Path) -> int | None:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            os.close(descriptor)
            return None
        return descriptor

    def _free(path: Path, descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)
        os.close(descriptor)
        with suppress(OSError):  # It stays if the next holder has it open already.
            path.unlink()

else:
    import fcntl

    def _take(path: Path) -> int | None:
        while True:
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                os.close(descriptor)
                return None
            except OSError:  # Some network drives have no locks, and are still fit to save on.
                return descriptor
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(descriptor), path.stat()):
                    return descriptor
            os.close(descriptor)  # Its last holder removed this file just as we opened it.

    def _free(path: Path, descriptor: int) -> None:
        with suppress(OSError):
            path.unlink()
        os.close(descriptor)
