"""The save file. ``dumps`` writes the tables, and the game's own facts go round them."""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any

from attrs import asdict

from cardrules import Card, CardRulesError, Table, dumps, loads

from . import screen
from .game import Game
from .run import Run

PILES = ("deck", "pile", "dealers_pile")


def save(game: Game, file: Path) -> None:
    """The save before this one stays as a spare, so a crash at any point leaves one whole."""
    facts = {"undos": game.undos, "runs": [_written(run) for run in (*game.past, game.run)]}
    draft = _beside(file, "new")
    draft.write_text(json.dumps({"game": facts, "checksum": _checksum(facts)}), encoding="utf-8")
    if file.exists():
        file.replace(_beside(file, "old"))
    draft.replace(file)


def resume(file: Path) -> tuple[Game | None, list[str]]:
    """The latest game that can be read, and a remark on each file that cannot."""
    remarks: list[str] = []
    for each in filter(Path.exists, (file, _beside(file, "old"))):
        try:
            return _read(each.read_bytes()), [*remarks, f"Carrying on from {each}."]
        except (ValueError, LookupError, TypeError, RecursionError, CardRulesError):
            aside = _beside(each, f"damaged-{sha256(each.read_bytes()).hexdigest()[:8]}")
            each.replace(aside)
            remarks.append(f"{each} cannot be read, and is kept as {aside}.")
    return None, remarks


def _read(data: bytes) -> Game:
    saved = json.loads(data)
    if saved["checksum"] != _checksum(saved["game"]):
        raise ValueError("the checksum does not match")
    *past, run = map(_restored, saved["game"]["runs"])
    # These raise if world.py has since lost one of the run's cards or dealers.
    screen.decks(run)
    screen.scene(run, undos=0)
    return Game(run, past, saved["game"]["undos"])


def _written(run: Run) -> dict[str, Any]:
    piles = {name: [str(card) for card in getattr(run, name)] for name in PILES}
    return asdict(run, recurse=False) | piles | {"table": dumps(run.table)}


def _restored(facts: dict[str, Any]) -> Run:
    lists = {name: tuple(value) for name, value in facts.items() if isinstance(value, list)}
    piles = {name: tuple(map(Card.parse, facts[name])) for name in PILES}
    facts = facts | lists | piles | {"table": loads(facts["table"], Table)}
    return Run(**facts)


def _checksum(facts: object) -> str:
    return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


def _beside(file: Path, suffix: str) -> Path:
    return Path(f"{file}.{suffix}")
