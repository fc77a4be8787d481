"""Who sits at the table.

A save is a plain ``Table``, so a seat's name is all that marks it as a computer's.
"""

import re
from collections.abc import Iterable

from cardrules import Table, View, baccarat
from cardrules._cli.common.answers import NotUnderstood
from cardrules._values.wording import listed, quoted

DEFAULT_PLAYER = "player"
HOUSE = "house"
ANY_COMPUTER = "computer"


def computer_names(count: int) -> list[str]:
    return [f"Computer {number}" for number in range(1, count + 1)]


def is_reserved(name: str) -> bool:
    """Whether a person with this name could be taken for the house or a computer."""
    return bool(re.fullmatch(rf"{HOUSE}|{ANY_COMPUTER} ?\d*", normalised(name)))


def people_at(table: Table | baccarat.Table) -> list[str]:
    """The human players, in the order of the seats. There is always one, whatever a save holds."""
    people = [name for name in table.bankrolls if not re.fullmatch(r"Computer \d+", name)]
    return people or [next(iter(table.bankrolls), DEFAULT_PLAYER)]


def computers_at(table: Table) -> list[str]:
    people = people_at(table)
    return [name for name in table.bankrolls if name not in people]


def is_multiplayer(table: Table | View | baccarat.Table | baccarat.View) -> bool:
    return len(table.bankrolls) > 1


def normalised(name: str) -> str:
    return " ".join(name.casefold().split())


def seat_named(names: Iterable[str], typed: str) -> str:
    """The seat with this name, ignoring case and spacing."""
    seats = list(names)
    found = [name for name in seats if normalised(name) == normalised(typed)]
    if typed not in seats and not found:
        raise NotUnderstood(f"{quoted(typed)} is not one of the choices: name {listed(seats)}")
    return typed if typed in seats else found[0]


def banker_named(names: Iterable[str], typed: str) -> str | None:
    """A seat, the first computer for "computer", or ``None`` for "house"."""
    seats = list(names)
    if normalised(typed) == ANY_COMPUTER and (first := computer_names(1)[0]) in seats:
        return first
    chosen = seat_named([*seats, HOUSE], typed)
    return chosen if chosen in seats else None
