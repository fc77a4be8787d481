"""Rooms in SQLite. A saved table holds the shoe's key, so the database stays on the server."""

import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from cardrules import Table, dumps, loads

from .room import Room
from .slips import Slip

Row = tuple[str, str, str, float | None, str]
NOTES = "watched_at", "last_bets", "away", "news", "notices"


class NoSuchRoom(LookupError):
    pass


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        path.touch(mode=0o600)
        with self._transaction() as database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS rooms"
                " (id TEXT PRIMARY KEY, saved_table TEXT, seats TEXT, bets TEXT, waiting REAL)"
            )
            # A table of its own, so that an older database needs no conversion.
            database.execute("CREATE TABLE IF NOT EXISTS notes (id TEXT PRIMARY KEY, notes TEXT)")

    def add(self, room: Room) -> str:
        room_id = secrets.token_hex(8)
        with self._transaction() as database:
            _write(database, room_id, _row(room))
        return room_id

    @contextmanager
    def room(self, room_id: str) -> Iterator[Room]:
        """Lend a room to one request at a time, and keep its changes unless it raises."""
        with self._transaction() as database:
            row = database.execute(
                "SELECT saved_table, seats, bets, waiting, notes"
                " FROM rooms LEFT JOIN notes USING (id) WHERE id = ?",
                (room_id,),
            ).fetchone()
            if row is None:
                raise NoSuchRoom(room_id)
            room = _room(row)
            yield room
            if (changed := _row(room)) != row:
                _write(database, room_id, changed)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=30)) as database, database:
            database.execute("BEGIN IMMEDIATE")
            yield database


def _write(database: sqlite3.Connection, room_id: str, row: Row) -> None:
    *columns, notes = row
    database.execute("REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)", (room_id, *columns))
    database.execute("REPLACE INTO notes VALUES (?, ?)", (room_id, notes))


def _row(room: Room) -> Row:
    bets = json.dumps(room.bets, default=asdict)
    notes = json.dumps({name: getattr(room, name) for name in NOTES}, default=asdict)
    return dumps(room.table), json.dumps(room.seats), bets, room.waiting_since, notes


def _room(row: Row) -> Room:
    saved_table, seats, bets, waiting_since, saved_notes = row
    table = loads(saved_table, Table)
    notes: dict[str, Any] = json.loads(saved_notes) if saved_notes else {}
    notes["last_bets"] = _slips(notes.get("last_bets", {}))
    if "notice" in notes:  # An older database holds one notice, and only English.
        notes["notices"] = [{"en": notice}] if (notice := notes.pop("notice")) else []
        notes["news"] = [[number, {"en": line}] for number, line in notes["news"]]
    return Room(table, json.loads(seats), _slips(json.loads(bets)), waiting_since, **notes)


def _slips(saved: dict[str, Any]) -> dict[str, Slip]:
    # An older database holds a bare amount.
    return {name: Slip(bet) if isinstance(bet, str) else Slip(**bet) for name, bet in saved.items()}
