"""The host game: two places, an inventory and a save file.

The table has no bankrolls, so it refuses nobody for funds. Gold stays in the inventory: the
adventure asks what a move could lose beforehand, and moves gold when events say that it moved.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from cardrules import (
    Action,
    CardRulesError,
    Table,
    View,
    deal,
    describe,
    dumps,
    load_rules,
    loads,
    max_loss,
    play,
    view_of,
)
from cardrules.events import StakePlaced, WagerSettled

from .narration import HERO, objection, prompt, what_happened, why

HOUSE_RULES = load_rules(Path(__file__).with_name("house.toml"))
FARE = 50
PLACES = {
    "quay": f"The ferry leaves for {FARE} gold. Light spills from a tavern. (go tavern, board)",
    "tavern": "The landlord deals. The smith and the miller make room. (bet 5, rules, go quay)",
}
HELP = "Try look, inventory, why, save, load or quit."
REGULARS = {"The smith": 18, "The miller": 15}  # The total on which each one sticks.


def regulars_choice(view: View) -> Action:
    """A computer player is given a view, so it cannot cheat."""
    if Action.DECLINE in view.legal_actions:
        return Action.DECLINE
    content = view.hand.total >= REGULARS[str(view.player)]
    return Action.STICK if content and Action.STICK in view.legal_actions else Action.TWIST


@dataclass
class Adventure:
    table: Table
    save_file: Path
    place: str = "quay"
    inventory: dict[str, int] = field(default_factory=lambda: {"gold": 30, "lantern": 1})
    over: bool = False

    def obey(self, command: str) -> str:
        """Carry out one line of input, and say what happened."""
        try:
            lines = list(self._obey(command.lower().split()))
        except CardRulesError as error:
            lines = [objection(error)]
        except OSError as error:
            lines = [f"That will not do: {error}"]
        if self.table.turn and not self.over:
            lines.append(prompt(view_of(self.table, HERO)))
        return "\n".join(lines)

    def _obey(self, words: list[str]) -> Iterator[str]:
        match words:
            case ["look"]:
                yield PLACES[self.place]
            case ["inventory"]:
                yield ", ".join(f"{count} {item}" for item, count in self.inventory.items())
            case ["why"]:
                yield why(view_of(self.table, HERO))
            case ["save"]:
                yield self._save()
            case ["load"]:
                yield self._load()
            case ["quit"]:
                self.over = True
            case ["rules"] if self.place == "tavern":
                yield describe(self.table.rules)
            case ["go", _] if self.table.turn:
                yield "Finish your hand first."
            case ["go", place] if place in PLACES:
                self.place = place
                yield PLACES[place]
            case ["board"] if self.place == "quay":
                self.over = self.inventory["gold"] >= FARE
                yield "You pay, and sail at last." if self.over else f"The fare is {FARE} gold."
            case ["bet", amount] if self.place == "tavern":
                yield from self._bet(amount)
            case [action] if self.table.turn:
                yield from self._act(action)
            case _:
                yield HELP

    def _bet(self, amount: str) -> Iterator[str]:
        bets = {**dict.fromkeys(REGULARS, "2"), HERO: amount}
        dealt = deal(self.table, bets)  # This changes nothing until the new table is kept.
        if max_loss(self.table, bets, player=HERO) > self.inventory["gold"]:
            yield "You have too little gold."
        else:
            yield from self._go_on_from(dealt)

    def _act(self, action: str) -> Iterator[str]:
        if max_loss(self.table, action) > self.inventory["gold"]:
            yield "You have too little gold."
        else:
            yield from self._go_on_from(play(self.table, action))

    def _go_on_from(self, table: Table) -> Iterator[str]:
        """Keep the table, and let the regulars play until the hero must decide."""
        self.table = table
        self._move_gold()
        yield from what_happened(view_of(table, HERO))
        if table.turn is None:
            yield f"You have {self.inventory['gold']} gold."
        elif table.turn.player != HERO:
            choice = regulars_choice(view_of(table, table.turn.player))
            yield from self._go_on_from(play(table, choice))

    def _move_gold(self) -> None:
        for event in self.table.last_events:
            match event:
                case StakePlaced() if event.player == HERO:
                    self.inventory["gold"] -= int(event.amount)
                case WagerSettled(result=result) if result.player == HERO:
                    self.inventory["gold"] += int(result.stake + result.net)

    def _save(self) -> str:
        saved = {"place": self.place, "inventory": self.inventory, "table": dumps(self.table)}
        draft = self.save_file.with_name(self.save_file.name + ".new")
        draft.write_text(json.dumps(saved), encoding="utf-8")
        draft.replace(self.save_file)  # A crash while writing leaves the last save whole.
        return "Saved."

    def _load(self) -> str:
        try:
            saved = json.loads(self.save_file.read_bytes())
        except ValueError:
            saved = None
        match saved:
            case {"place": str(place), "inventory": {"gold": int()}, "table": str(text)} if (
                place in PLACES
            ):
                self.table = loads(text, Table)
                self.place, self.inventory = place, saved["inventory"]
                return PLACES[place]
        return f"{self.save_file} is not a saved adventure."
