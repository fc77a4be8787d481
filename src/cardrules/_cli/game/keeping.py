"""A game on disk: its save and its records, which agree wherever the game is killed.

A round's record is written under a hidden name, then the save, and then the record gets its number.
So the save decides: a hidden record is numbered if the save ends with that round, and is dropped if
not, because that round's last move was never shown and is still to be made.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from attrs import field, frozen

from cardrules import IllegalAction, Record, Table, dumps, events, record_of
from cardrules._cli.common import files
from cardrules._cli.common.locks import Taken, locked
from cardrules._values.atomic_write import move, remove_drafts

_SECONDS_TO_WAIT_FOR_A_FOLDER = 30


@contextmanager
def sole_use(save: Path | None) -> Iterator[None]:
    """Keep other games off this save, and clear away what a killed one left."""
    with ExitStack() as stack:
        if save:
            file = Path(os.path.realpath(save))
            try:
                stack.enter_context(locked(file.with_name(f".{file.name}.lock")))
                remove_drafts(file)
            except Taken:
                cause = "another game is using it: leave that game, or save to another file"
                raise files.FileTrouble("open", save, cause) from None
            except OSError as error:
                raise files.FileTrouble("write", save, error) from None
        yield


@frozen
class Keeper:
    """Writes the save and the records, where the player asked for them."""

    save: Path | None
    records: Path | None
    _numbers: Iterator[int] = field(factory=lambda: count(1), init=False)

    def begin(self, table: Table) -> None:
        """Fail now if anything cannot be written, and finish what a killed game was writing."""
        if self.records:
            with _writing_in(self.records):
                self._settle_held_record(self.records)
        self._write_save(table)

    def keep(self, table: Table) -> None:
        ended = any(isinstance(event, events.RoundEnded) for event in table.last_events)
        if not (self.records and ended):
            self._write_save(table)
            return
        with _writing_in(self.records):
            held = self._held_record(self.records)
            try:
                files.write(held, dumps(record_of(table)))
                self._write_save(table)
            except BaseException:  # Ctrl-C or a full disk. The next sitting would do this too.
                with suppress(files.FileTrouble, OSError):
                    self._settle_held_record(self.records)
                raise
            self._give_a_number(held)

    def _write_save(self, table: Table) -> None:
        if self.save:
            files.write(self.save, dumps(table), private=True)  # It holds the shoe's key.

    def _held_record(self, folder: Path) -> Path:
        """One name for each save, since several games may share the folder."""
        game = os.fsencode(os.path.realpath(self.save)) if self.save else b""
        return folder / f".round-{sha256(game).hexdigest()[:16]}.held"

    def _settle_held_record(self, folder: Path) -> None:
        held = self._held_record(folder)
        remove_drafts(held)
        if not held.exists():
            return
        if self.save is None or files.read(held, Record) == _last_round_in(self.save):
            self._give_a_number(held)
        else:
            held.unlink()

    def _give_a_number(self, held: Path) -> None:
        paths = (held.with_name(f"round-{number:04}.json") for number in self._numbers)
        move(held, next(path for path in paths if not os.path.lexists(path)))


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    """Take a turn at the folder of records, so that two games never pick one number."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder / ".round.lock", patience=_SECONDS_TO_WAIT_FOR_A_FOLDER):
            yield
    except Taken:
        cause = "another game has stopped while writing there: end it, or use another folder"
        raise files.FileTrouble("write records in", folder, cause) from None
    except OSError as error:
        raise files.FileTrouble("write records in", folder, error) from None


def _last_round_in(save: Path) -> Record | None:
    with suppress(IllegalAction):  # It is in mid-round, or before its first.
        if save.exists():
            return record_of(files.read(save, Table))
    return None
