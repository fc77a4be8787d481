"""Builds rules from the data of a rules file, and collects every problem on the way."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, NoReturn

from cardrules._rules.baccarat.pay_table import ALL, TIE, CoupLine
from cardrules._rules.conditions import Also
from cardrules._rules.contradictions import IN_PYTHON, RENAMABLE
from cardrules._rules.custom_card import CustomCard
from cardrules._rules.fields import described_fields, field_values, required_fields
from cardrules._rules.half_points import as_counted
from cardrules._rules.hand_class import NATURAL
from cardrules._rules.side_bet import CARDS_LOOKED_AT, PayLine
from cardrules._rules.table_rules import TableRules, name_called
from cardrules._text.families import BACCARAT, MAIN, AnyRules, Family
from cardrules._text.halves import counts_points, fields_in_halves, ready_made
from cardrules._text.hints import (
    card_hint,
    key_hint,
    name_hint,
    preset_meant,
    span_hint,
    target_hint,
)
from cardrules._text.spellings import (
    EXTENDS,
    NO_NATURAL,
    SCHEMA,
    as_list,
    has_half,
    known_word,
    read_value,
    squashed,
)
from cardrules._values.errors import BadValue, InvalidRules, Problem, invalid_rules
from cardrules._values.kinds import (
    AcePoints,
    Entries,
    Flag,
    Kind,
    Points,
    RankPoints,
    Terms,
    TotalsByTotal,
)
from cardrules._values.wording import printable, quoted

MAX_PROBLEMS = 100

DEFINING_KEYS = {*described_fields(PayLine), *described_fields(CoupLine), "lines", "card"} - {
    "name",
    "pays",
}
"""The keys that say which cards an entry is about."""

_REFUSED: Any = object()
"""Stands in for a value whose problem is on the list. No kind accepts it, so the rules' own checks
skip whatever depends on it, and still find the contradictions among the other fields."""

_TABLES = Points, AcePoints, Terms, RankPoints, TotalsByTotal
_MISPLACED = "is a rule of the whole table: move it to the top, above any [heading]"


class Reading(NamedTuple):
    """The rules that were read, the rules that they extend, and the values as they were given."""

    rules: AnyRules
    base: AnyRules
    given: Mapping[str, object]


def read_rules(data: object, source: str, expected: Family | None) -> Reading:
    """Read rules of the ``expected`` family, or of either."""
    family = _family_in(data, source, expected)
    reader = _Reader(source, family)
    rules = reader.table(family.cls, data, family.presets, "")
    if reader.met_a_half:
        reader = _Reader(source, family, halves=True)
        rules = reader.table(family.cls, data, family.presets, "")
    if reader.problems:
        reader.give_up()
    return Reading(rules=rules, base=reader.preset, given=reader.given)


def _family_in(data: object, source: str, expected: Family | None) -> Family:
    if not isinstance(data, Mapping):
        return expected or MAIN
    name = next((value for key, value in data.items() if known_word(key, [EXTENDS])), None)
    if name is not None and preset_meant(name) is None:
        return expected or MAIN  # The reader refuses the name.
    family = BACCARAT if preset_meant(name) in BACCARAT.presets else MAIN
    if expected is None or expected is family:
        return family
    way_out = f"use load_rules or parse_rules of {family.cls._family}"
    cause = f"{quoted(name)} is not a game of {expected.cls._family}: {way_out}"
    if name is None:
        cause = f'is missing: write {EXTENDS} = "{expected.base}", or for blackjack {way_out}'
    raise invalid_rules(source, [Problem(EXTENDS, cause)], "not_rules")


class _Reader:
    """Each method returns what it read, or notes why it could not and returns ``_REFUSED``."""

    def __init__(self, source: str, family: Family, *, halves: bool = False) -> None:
        self.source = source
        self.family = family
        self.halves = halves
        self.met_a_half = False
        """A half was typed where whole points were expected, so the file must be read again."""
        self.problems: list[Problem] = []
        self.code = ""
        self.preset = family.default
        self.groups: Iterable[str] = CARDS_LOOKED_AT
        """The words that ``looks_at`` and ``winner`` may spell loosely."""
        self.given: dict[str, object] = {}
        self.own_terms: dict[str, object] = {}

    def refuse(self, path: str, message: str, code: str = "invalid_field") -> Any:
        if len(self.problems) == MAX_PROBLEMS:
            self.source += " (not read to the end)"
            self.give_up()
        self.code = self.code or code
        self.problems.append(Problem(path, message))
        return _REFUSED

    def give_up(self) -> NoReturn:
        raise invalid_rules(self.source, self.problems, self.code) from None

    def table(self, cls: type[Any], data: object, bases: Mapping[str, Any], path: str) -> Any:
        """Read the rules themselves, or an entry in one of their lists."""
        if cls is CustomCard and isinstance(data, str):
            return self.refuse(path, card_hint(data))
        if not isinstance(data, Mapping):
            return self.refuse(path, f"must be a table of keys and values, not {quoted(data)}")
        fields = described_fields(cls)
        known = [*fields, *([EXTENDS] if bases else []), *([] if path else [SCHEMA])]
        given = self.keys(data, known, path, partial(key_hint, self.family, cls))
        base = self.base(given, bases, path)
        if cls is self.family.cls:
            self.given, self.preset = given, base if isinstance(base, cls) else self.preset
            values = self.inherited_rules() if cls is TableRules else field_values(self.preset)
        else:
            values = field_values(base) if isinstance(base, cls) else {}
        if isinstance(terms := given.get("terms", values.get("terms")), Mapping):
            self.own_terms = {squashed(str(name)): term for name, term in terms.items()}
        if "hands" in fields:
            hands = as_list(given.get("hands", values["hands"]))
            self.groups = [ALL, TIE, *(each for each in hands[:2] if isinstance(each, str))]
        for name, value in given.items():
            if name in fields:
                kind, inherited = fields[name].kind, values.get(name, ())
                values[name] = self.field(name, kind, value, inherited, _join(path, name))
        if base is _REFUSED:
            return _REFUSED
        if "terms" in given:
            values["terms"] = self.terms(values)
        built = self.build(cls, values, path)
        could_extend = cls is TableRules and self.halves and EXTENDS not in given
        if could_extend and self.code == "contradictory_rules":
            self.problems += target_hint(values["target"])
        return built

    def inherited_rules(self) -> dict[str, Any]:
        """What the rules inherit, in halves if the preset or the file counts them."""
        base, given = self.preset, self.given
        self.halves |= base.half_points
        with suppress(BadValue):  # Not given, or refused in its turn.
            if read_value(Flag(), given.get("half_points")):
                self.halves = True
            elif self.halves:
                cause = "is false, but a total or a card's points has a half: remove this line"
                given["half_points"] = self.refuse("half_points", cause, "contradictory_rules")
        if self.halves and not base.half_points:
            return fields_in_halves(base) | {"half_points": True}
        return field_values(base)

    def keys(
        self,
        data: Mapping[Any, object],
        known: list[str],
        path: str,
        hint: Callable[[object, object], str],
    ) -> dict[str, object]:
        """The same table, with each key in its standard spelling."""
        given: dict[str, object] = {}
        spellings: dict[str, object] = {}
        for key, value in data.items():
            if (name := known_word(key, known)) is None:
                misplaced = (
                    path
                    and self.is_a_rule(key)
                    and not ("card" in known and squashed(key) == "name")
                )
                cause = _MISPLACED if misplaced else f"unknown key: {hint(key, value)}"
                self.refuse(_join(path, key), cause, "unknown_key")
            elif name in given:
                cause = f"is given twice, as {quoted(spellings[name])} and {quoted(key)}: keep one"
                given[name] = self.refuse(_join(path, name), cause, "repeated_key")
            else:
                given[name], spellings[name] = value, key
        return given

    def base(self, given: Mapping[str, object], bases: Mapping[str, Any], path: str) -> Any:
        """What the table extends, or ``None``."""
        if EXTENDS in given:
            return self.ready_made(given[EXTENDS], bases, _join(path, EXTENDS))
        namesake = known_word(given.get("name"), bases) if path else None
        if namesake == NATURAL.name and DEFINING_KEYS.isdisjoint(given):
            return self.refuse(
                path, 'is ready-made: put "natural" in ranking, and set natural_pays'
            )
        if namesake and DEFINING_KEYS.isdisjoint(given):
            # Taken as it stands, {name = "five_card_trick", pays = 3} would match every hand.
            return self.refuse(
                path,
                f"names no cards: to change the ready-made one, write extends = {namesake!r} "
                "in place of its name",
            )
        return None

    def ready_made(self, name: object, bases: Mapping[str, Any], path: str) -> Any:
        if name is _REFUSED:
            return _REFUSED
        if known := known_word(_as_name(name), bases) or self.renamed(name, bases):
            return bases[known]
        what = "a preset" if bases is self.family.presets else "ready-made"
        cause = f"{quoted(name)} is not {what}: {name_hint(name, bases)}"
        return self.refuse(path, cause, "unknown_preset")

    def renamed(self, word: object, bases: Mapping[str, Any]) -> str | None:
        """The name of the entry for which this word is the table's own term."""
        return name_called(
            word, {name: self.own_terms.get(squashed(name)) for name in bases}, bases
        )

    def field(self, name: str, kind: Kind, value: object, inherited: Any, path: str) -> Any:
        if value is _REFUSED:
            return _REFUSED
        if isinstance(kind, Entries):
            return self.entries(kind, value, inherited, path)
        if name in ("looks_at", "winner") and (group := known_word(value, self.groups)):
            return group
        if name == "winner" and known_word(value, ["none"]):
            return self.refuse(path, f'"none" is ambiguous: write "{TIE}", or "any" for any result')
        if isinstance(kind, RankPoints):
            kind = RankPoints(inherited)  # Aces high in Dragon Tiger must not make its kings 0.
        is_points = self.family is MAIN and counts_points(name, kind)
        try:
            return read_value(kind, value, self.halves and is_points)
        except BadValue as fault:
            if is_points and not self.halves and has_half(kind, value):
                self.met_a_half = True
                return _REFUSED
            if key := self.rule_below_heading(kind, value):
                return self.refuse(_join(path, key), _MISPLACED, "unknown_key")
            return self.refuse(path, span_hint(name, value) or str(fault))

    def entries(self, kind: Entries, value: object, inherited: Iterable[Any], path: str) -> Any:
        """A list in which a name stands for an entry that is ready-made, or is being extended."""
        named = {} if kind.of is Also else {entry.name: entry for entry in inherited}
        bases = {**ready_made(kind, self.halves), **named}
        items = as_list(value)
        says_no_natural = path == "ranking" and any(map(_is_no_natural, items[: kind.most + 1]))
        items = [item for item in items if not (says_no_natural and _is_no_natural(item))]
        if len(items) > kind.most:
            return self.refuse(path, f"may hold at most {kind.most} entries")
        entries = [
            self.ready_made(item, bases, path)
            if bases and isinstance(_as_name(item), str)
            else self.table(kind.of, item, bases, f"{path}[{_label(item, number)}]")
            for number, item in enumerate(items, 1)
        ]
        if says_no_natural and NATURAL in entries:
            return self.refuse(path, f'has both "{NATURAL.name}" and "{NO_NATURAL}": keep one')
        return _REFUSED if _REFUSED in entries else entries

    def terms(self, values: Mapping[str, Any]) -> Any:
        """The terms under the spellings of the actions, classes and side bets that they rename."""
        lists = [values.get(name, ()) for name in ("ranking", "bonuses", "side_bets")]
        if _REFUSED in (values["terms"], *lists):
            return _REFUSED
        names = [entry.name for entries in lists for entry in entries]
        known = list(dict.fromkeys([*RENAMABLE, *names]))
        terms = self.keys(values["terms"], known, "terms", lambda key, _: name_hint(key, known))
        return _REFUSED if _REFUSED in terms.values() else terms

    def build(self, cls: type[Any], values: dict[str, Any], path: str) -> Any:
        for name in required_fields(cls):
            if name not in values:
                values[name] = self.refuse(_join(path, name), "is missing: add it")
        try:
            return cls(**as_counted(values))
        except InvalidRules as error:
            for name, message in error.problems:
                if values.get(name) is not _REFUSED:
                    self.refuse(_join(path, name), re.sub(IN_PYTHON, "", message), error.code)
            return _REFUSED

    def is_a_rule(self, key: object) -> bool:
        return known_word(key, described_fields(self.family.cls)) is not None

    def rule_below_heading(self, kind: Kind, value: object) -> str | None:
        """A rule that has strayed below ``[points]``, or below ``[terms]`` and is no term."""
        if isinstance(kind, _TABLES) and isinstance(value, Mapping):
            for key, item in value.items():
                if self.is_a_rule(key) and not (isinstance(kind, Terms) and isinstance(item, str)):
                    return str(key)
        return None


def _is_no_natural(item: object) -> bool:
    return known_word(item, [NO_NATURAL]) is not None


def _as_name(value: object) -> object:
    return quoted(value) if type(value) is int else value  # Spanish 21 has a class called 21.


def _join(path: str, key: object) -> str:
    is_plain = isinstance(key, str) and 0 < len(key) <= 60
    name = printable(str(key)) if is_plain else quoted(key)
    return f"{path}.{name}" if path else name


def _label(item: object, number: int) -> str:
    """How a message points at a list's entry: by its name, or else by its number."""
    if isinstance(item, Mapping):
        for key, value in item.items():
            if known_word(key, ["name", "card", EXTENDS]) and isinstance(value, str):
                return quoted(value)
    return f"#{number}"
