"""Writing a game's save and its records, so that they agree wherever the game is killed.

A round's record is written under a hidden name, then the save, and then the record gets its number.
So the save decides. A pending record is numbered if the save ends with that round. Otherwise it is
dropped, because that round's last move was never shown and is still to be made.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from attrs import define, field
from filelock import FileLock, Timeout

from cardrules import IllegalAction, Record, Table, baccarat, dumps, events, record_of
from cardrules._cli.common import files
from cardrules._cli.common.files import AnyRecord, AnyTable
from cardrules._values.atomic_write import move, remove_drafts

_SECONDS_TO_WAIT_FOR_A_FOLDER = 30


@contextmanager
def lock_save(save: Path | None) -> Iterator[None]:
    """Keep other games off this save, and remove the drafts that a killed game left."""
    with ExitStack() as stack:
        if save:
            file = Path(os.path.realpath(save))
            try:
                file.parent.stat()  # The lock would create a mistyped folder.
                stack.enter_context(FileLock(file.with_name(f".{file.name}.lock"), timeout=0))
                remove_drafts(file)
            except Timeout:
                cause = "another game is using it: leave that game, or save to another file"
                raise files.FileTrouble("open", save, cause) from None
            except OSError as error:
                raise files.FileTrouble("write", save, error) from None
        yield


@define
class Autosave:
    """Writes the save and the records, where the player asked for them."""

    save: Path | None
    records: Path | None
    _numbers: Iterator[int] = field(factory=lambda: count(1), init=False)
    _step: int = field(default=0, init=False)
    """That of the table which was last saved."""

    def begin(self, table: AnyTable) -> None:
        """Fail now if anything cannot be written, and finish what a killed game was writing."""
        if self.records:
            with _lock_folder(self.records):
                self._recover(self.records)
        self._write_save(table)

    def write(self, table: AnyTable) -> None:
        """Save the table, and record the round if its last call ended one."""
        if isinstance(table, Table):
            ended = any(isinstance(event, events.RoundEnded) for event in table.last_events)
        else:
            ended = table.step > self._step
        if not (self.records and ended):
            self._write_save(table)
            return
        with _lock_folder(self.records):
            pending, record = self._pending_record(self.records), last_record(table)
            try:
                files.write(pending, dumps(record), private=is_private(record))
                self._write_save(table)
            except BaseException:  # After Ctrl-C or a full disk, recover without waiting.
                with suppress(files.FileTrouble, OSError):
                    self._recover(self.records)
                raise
            self._give_a_number(pending, record)

    def _write_save(self, table: AnyTable) -> None:
        if self.save:
            files.write(self.save, dumps(table), private=True)  # It holds the shoe's key.
        self._step = table.step

    def _pending_record(self, folder: Path) -> Path:
        """Each save has its own name for it, since several games may share the folder."""
        game = os.fsencode(os.path.realpath(self.save)) if self.save else b""
        return folder / f".round-{sha256(game).hexdigest()[:16]}.held"

    def _recover(self, folder: Path) -> None:
        pending = self._pending_record(folder)
        remove_drafts(pending)
        if not pending.exists():
            return
        record = files.read(pending, Record)
        if self.save is None or record == _last_round_in(self.save):
            self._give_a_number(pending, record)
        else:
            pending.unlink()

    def _give_a_number(self, pending: Path, record: AnyRecord) -> None:
        for number in self._numbers:
            public = pending.with_name(f"round-{number:04}.json")
            private = public.with_suffix(".private.json")
            if not (os.path.lexists(public) or os.path.lexists(private)):
                move(pending, private if is_private(record) else public)
                return


@contextmanager
def _lock_folder(folder: Path) -> Iterator[None]:
    """Lock the folder of records, creating it if need be, so that no two games pick one number."""
    try:
        with FileLock(folder / ".round.lock", timeout=_SECONDS_TO_WAIT_FOR_A_FOLDER):
            yield
    except Timeout:
        cause = "another game has stopped while writing there: end it, or use another folder"
        raise files.FileTrouble("write records in", folder, cause) from None
    except OSError as error:
        raise files.FileTrouble("write records in", folder, error) from None


def _last_round_in(save: Path) -> AnyRecord | None:
    with suppress(IllegalAction):  # The table is in mid-round, or has had no round.
        if save.exists():
            return last_record(files.read(save, Table))
    return None


def last_record(table: AnyTable) -> AnyRecord:
    return record_of(table, private=True) if isinstance(table, Table) else baccarat.record_of(table)


def is_private(record: AnyRecord) -> bool:
    return isinstance(record, Record) and record.private
