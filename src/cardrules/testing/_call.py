"""Calls of the library as values, which can be repeated or printed as code."""

from collections.abc import Callable, Mapping
from enum import Enum, StrEnum
from fractions import Fraction
from math import isfinite
from typing import Any, NamedTuple

from attrs import asdict, astuple, field, fields_dict, frozen

from cardrules import (
    BLACKJACK,
    NATURAL,
    Also,
    Bet,
    Card,
    CustomCard,
    HandClass,
    PayLine,
    Shoe,
    SideBet,
    Table,
    TableRules,
    new_table,
)
from cardrules.effects import Effect, Place
from cardrules.presets import PRESETS


@frozen(repr=False)
class Call:
    """A call that the machine makes, without its table: ``call(table)`` makes it."""

    function: Callable[..., Table]
    """Such as ``cardrules.deal`` or ``cardrules.play``."""
    arguments: tuple[Any, ...] = ()
    _keywords: tuple[tuple[str, Any], ...] = field(default=())

    @property
    def name(self) -> str:
        """The function's name."""
        return self.function.__name__

    @property
    def keywords(self) -> Mapping[str, Any]:
        """The arguments that are passed by name."""
        return dict(self._keywords)

    def __call__(self, table: Any) -> Table:
        return self.function(table, *self.arguments, **self.keywords)

    def __repr__(self) -> str:
        return f"{self.name}({arguments_as_code('table', self, as_code)})"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))  # Hypothesis would list the fields.


@frozen
class NewTable:
    """A call of ``new_table``, with a shoe of these ``cards`` or else with a seed."""

    rules: TableRules
    cards: str | None = None
    seed: int | None = None
    bankrolls: Mapping[str, Any] | None = None
    banker: str | None = None
    host_seed: int = 0
    """For the ``Random`` of the machine's host, if it has one."""

    def table(self) -> Table:
        shoe = None if self.cards is None else Shoe.stacked(self.cards)
        return new_table(
            self.rules, shoe=shoe, seed=self.seed, bankrolls=self.bankrolls, banker=self.banker
        )

    def code(self, rules: str) -> str:
        first = rules if self.cards is None else f"{rules}, shoe=Shoe.stacked({self.cards!r})"
        rest = call_of(new_table, seed=self.seed, bankrolls=self.bankrolls, banker=self.banker)
        return f"new_table({arguments_as_code(first, rest, as_code)})"


class Script(NamedTuple):
    """A new table, and the calls to make at it."""

    opening: NewTable
    calls: list[Call]


def call_of(function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Call:
    given = tuple((name, value) for name, value in keywords.items() if value is not None)
    return Call(function, arguments, given)


def arguments_as_code(first: str, call: Call, write: Callable[[object], str]) -> str:
    named = [f"{name}={write(value)}" for name, value in call.keywords.items()]
    return ", ".join([first, *map(write, call.arguments), *named])


def exact_code(value: object) -> str:
    """Write source for an equal value of the same type."""
    match value:
        case Enum():
            return f"{type(value).__name__}.{value.name}"
        case Fraction():
            return repr(value)
        case float() if not isfinite(value):
            return f"float('{value}')"
        case Card():
            return f"Card.parse({str(value)!r})"
        case list() | tuple() | dict() if type(value) not in (list, tuple, dict):
            return repr(value)
        case tuple():
            return f"({', '.join(map(exact_code, value))}{',' if len(value) == 1 else ''})"
        case list():
            return f"[{', '.join(map(exact_code, value))}]"
        case dict():
            return "{" + ", ".join(f"{exact_code(k)}: {exact_code(value[k])}" for k in value) + "}"
    return as_code(value)


def as_code(value: object) -> str:
    """Write the shortest source that the library reads as this value, such as ``'hit'``."""
    match value:
        case Fraction() if value.denominator == 1:
            return str(value)
        case StrEnum() | Fraction() | Card():
            return repr(str(value))
        case _ if isinstance(value, Effect | Place):
            parts = map(as_code, astuple(value, recurse=False))
            return f"effects.{type(value).__name__}({', '.join(parts)})"
        case TableRules():
            preset = next((name for name, rules in PRESETS.items() if rules == value), None)
            return f"presets.{preset.upper()}" if preset else _rules_as_code(value)
        case HandClass() if value == NATURAL:
            return "NATURAL"
        case HandClass() | PayLine() | Also() | SideBet() | CustomCard():
            defaults = {name: field.default for name, field in fields_dict(type(value)).items()}
            return _made_with(value, _changes(value, defaults))
        case Bet():
            extras = {"behind": value.behind, "side": value.side}
            named = "".join(f", {name}={as_code(bets)}" for name, bets in extras.items() if bets)
            return f"Bet({value.player!r}, {as_code(value.amount)}{named})"
        case Mapping():
            pairs = (f"{as_code(key)}: {as_code(item)}" for key, item in value.items())
            return "{" + ", ".join(pairs) + "}"
        case list() | tuple():
            return f"[{', '.join(map(as_code, value))}]"
    return repr(value)


def _rules_as_code(rules: TableRules) -> str:
    changes = _changes(rules, asdict(BLACKJACK, recurse=False))
    if "points" in changes:
        usual = BLACKJACK.points
        changes["points"] = {r: points for r, points in rules.points.items() if points != usual[r]}
    if "ranks" in changes:
        changes["ranks"] = " ".join(rules.ranks)
    return _made_with(rules, changes)


def _changes(value: object, usual: Mapping[str, object]) -> dict[str, object]:
    return {name: getattr(value, name) for name in usual if getattr(value, name) != usual[name]}


def _made_with(value: object, changes: Mapping[str, object]) -> str:
    named = ", ".join(f"{name}={as_code(change)}" for name, change in changes.items())
    return f"{type(value).__name__}({named})"
