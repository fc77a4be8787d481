"""The one way that a user's file is written: a crash leaves the old content or the new."""

import errno
import os
import secrets
import stat
import time
from hashlib import sha256
from pathlib import Path

_OWNER_ONLY = 0o600
_ANY_WRITER = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_SECONDS_BETWEEN_TRIES = (0.01, 0.03, 0.1, 0.3, 0.6)


def write_atomically(
    path: str | os.PathLike[str], content: str | bytes, *, private: bool = False
) -> None:
    """Write text, as UTF-8, or bytes to a draft, and put that in the file's place in one step.

    A link is followed, and a file keeps its permissions, unless ``private`` shuts everyone else
    out. A read-only file raises ``PermissionError``, and every ``OSError`` names ``path``.
    """
    data = content.encode() if isinstance(content, str) else content
    file = Path(path)
    try:
        if file.exists() and not file.is_file():  # A pipe or a device is written to, not replaced.
            file.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(file)), data, private)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def move(source: Path, target: Path) -> None:
    """``os.replace``, with retries: Windows refuses while a scanner or a backup reads a file."""
    for seconds in _SECONDS_BETWEEN_TRIES:
        try:
            os.replace(source, target)
            return
        except PermissionError:
            time.sleep(seconds)
    os.replace(source, target)


def remove_drafts(file: Path) -> None:
    """Clear away the drafts of killed writers. Nobody else may be writing this file now."""
    for draft in file.parent.glob(f"{_draft_prefix(file)}*.tmp"):
        draft.unlink(missing_ok=True)


def _replace(file: Path, data: bytes, private: bool) -> None:
    old_mode = _mode_if_writable(file)
    mode = _OWNER_ONLY if private else old_mode
    draft = file.with_name(f"{_draft_prefix(file)}{secrets.token_hex(8)}.tmp")

    def opener(name: str, flags: int) -> int:
        return os.open(name, flags, 0o666 if mode is None else mode)

    try:
        with open(draft, "xb", opener=opener) as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if mode is not None and stat.S_IMODE(draft.stat().st_mode) != mode:
            draft.chmod(mode)  # The umask removed some permissions.
        move(draft, file)
    finally:
        draft.unlink(missing_ok=True)


def _mode_if_writable(file: Path) -> int | None:
    """The permissions of a file that may be replaced, or ``None`` if there is no file."""
    try:
        mode = stat.S_IMODE(file.stat().st_mode)
    except FileNotFoundError:
        return None
    # Replacing asks only the folder's permission, and os.access lets root write anything.
    if not (mode & _ANY_WRITER and os.access(file, os.W_OK)):
        raise OSError(errno.EACCES, "the file is read-only")
    return mode


def _draft_prefix(file: Path) -> str:
    # The name is hashed, since it may already be as long as the file system allows.
    return f".cardrules-{sha256(os.fsencode(file.name)).hexdigest()[:8]}-"
