"""From a parsed file to ``TableRules``, gathering every problem on the way."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, NoReturn

import attrs

from cardrules._rules.contradictions import IN_PYTHON
from cardrules._rules.custom_card import CustomCard
from cardrules._rules.fields import described_fields
from cardrules._rules.hand_class import HAND_CLASSES, NATURAL
from cardrules._rules.kinds import AcePoints, Entries, Flag, Kind, Points, Terms
from cardrules._rules.side_bet import PayLine
from cardrules._rules.table_rules import TableRules, name_called
from cardrules._text import doubts
from cardrules._text.halves import counts_points, fields_in_halves, ready_made
from cardrules._text.hints import RULE_KEYS, card_hint, key_hint, name_hint, target_hint
from cardrules._text.spellings import (
    EXTENDS,
    SCHEMA,
    as_list,
    has_half,
    known_word,
    read_value,
    squashed,
)
from cardrules._text.syntax import JsonObject
from cardrules._values.action import ACCEPTING, Action
from cardrules._values.errors import InvalidRules, Problem, Unfit, invalid_rules
from cardrules._values.wording import printable, quoted
from cardrules.presets import PRESETS

MAX_PROBLEMS = 100

DEFINING_KEYS = frozenset(described_fields(PayLine)) - {"name", "pays"} | {"lines", "card"}
"""The keys that say which cards an entry is about."""

_REFUSED: Any = object()
"""Stands in for a value whose problem is on the list. No kind accepts it, so the rules' own checks
skip whatever depends on it, and still find the contradictions among the other fields."""

_MISPLACED = "is a rule of the whole table: move it to the top, above any [heading]"


class Reading(NamedTuple):
    rules: TableRules
    doubts: list[Problem]


def read_rules(data: object, source: str) -> Reading:
    reader = _Reader(source)
    rules: TableRules = reader.table(TableRules, data, PRESETS, "")
    if reader.met_a_half:
        reader = _Reader(source, halves=True)
        rules = reader.table(TableRules, data, PRESETS, "")
    if reader.problems:
        reader.give_up()
    return Reading(rules, reader.doubts[:MAX_PROBLEMS])


class _Reader:
    """Each method returns what it read, or notes why it could not and returns ``_REFUSED``."""

    def __init__(self, source: str, *, halves: bool = False) -> None:
        self.source = source
        self.halves = halves
        self.met_a_half = False
        """A half was typed where whole points were expected, so the file must be read again."""
        self.problems: list[Problem] = []
        self.code = ""
        self.doubts: list[Problem] = []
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
        """The rules themselves, or an entry in one of their lists."""
        if cls is CustomCard and isinstance(data, str):
            return self.refuse(path, card_hint(data))
        if not isinstance(data, Mapping):
            return self.refuse(path, f"must be a table of keys and values, not {quoted(data)}")
        fields = described_fields(cls)
        known = [*fields, *([EXTENDS] if bases else []), *([] if path else [SCHEMA])]
        given = self.keys(data, known, path, partial(key_hint, cls))
        base = self.base(given, bases, path)
        if cls is TableRules:
            values = self.in_the_files_units(base, given)
        else:
            values = attrs.asdict(base, recurse=False) if attrs.has(type(base)) else {}
        if isinstance(terms := given.get("terms", values.get("terms")), Mapping):
            self.own_terms = {squashed(str(name)): term for name, term in terms.items()}
        for name, value in given.items():
            if name in fields:
                kind, inherited = fields[name].kind, values.get(name, ())
                values[name] = self.field(name, kind, value, inherited, _join(path, name))
        if base is _REFUSED:
            return _REFUSED
        if "terms" in given:
            values["terms"] = terms = self.terms(values)
            if terms is not _REFUSED and not isinstance(data, JsonObject):  # It has no headings.
                self.doubts += doubts.rules_among_terms(terms, given)
        if cls is PayLine:
            read = {name: values[name] for name in given if name in fields}
            self.doubts += doubts.idle_conditions(path, read, base)
        built = self.build(cls, values, path)
        could_extend = cls is TableRules and self.halves and EXTENDS not in given
        if could_extend and self.code == "contradictory_rules":
            self.problems += target_hint(values["target"])
        return built

    def in_the_files_units(self, base: Any, given: dict[str, object]) -> dict[str, Any]:
        """What the rules inherit, in halves if the preset or the file counts them."""
        base = base if isinstance(base, TableRules) else TableRules()
        self.halves |= base.half_points
        with suppress(Unfit):  # Not given, or refused in its turn.
            if read_value(Flag(), given.get("half_points")):
                self.halves = True
            elif self.halves:
                cause = "is false, but a total or a card's points has a half: remove this line"
                given["half_points"] = self.refuse("half_points", cause, "contradictory_rules")
        if self.halves and not base.half_points:
            return fields_in_halves(base) | {"half_points": True}
        return attrs.asdict(base, recurse=False)

    def keys(
        self,
        data: Mapping[Any, object],
        known: list[str],
        path: str,
        hint: Callable[[object, object], str],
    ) -> dict[str, object]:
        """The table under the keys' own spellings."""
        given: dict[str, object] = {}
        spellings: dict[str, object] = {}
        for key, value in data.pairs if isinstance(data, JsonObject) else data.items():
            if (name := known_word(key, known)) is None:
                misplaced = _is_a_rule(key) and not ("card" in known and squashed(key) == "name")
                cause = _MISPLACED if misplaced else f"unknown key: {hint(key, value)}"
                self.refuse(_join(path, key), cause, "unknown_key")
            elif name in given:
                given[name] = self.repeated(_join(path, name), spellings[name], key)
            else:
                given[name], spellings[name] = value, key
        return given

    def repeated(self, path: str, first: object, second: object) -> Any:
        how = "" if first == second else f", as {quoted(first)} and {quoted(second)}"
        return self.refuse(path, f"is given twice{how}: keep one", "repeated_key")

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
        what = "a preset" if bases is PRESETS else "ready-made"
        cause = f"{quoted(name)} is not {what}: {name_hint(name, bases)}"
        return self.refuse(path, cause, "unknown_preset")

    def renamed(self, word: object, bases: Mapping[str, Any]) -> str | None:
        """The entry that the table calls this."""
        return name_called(
            word, {name: self.own_terms.get(squashed(name)) for name in bases}, bases
        )

    def field(self, name: str, kind: Kind, value: object, inherited: Any, path: str) -> Any:
        if value is _REFUSED:
            return _REFUSED
        if isinstance(kind, Entries):
            return self.entries(kind, value, inherited, path)
        if isinstance(value, JsonObject) and (key := value.repeated_key()) is not None:
            return self.repeated(_join(path, key), key, key)
        is_points = counts_points(name, kind)
        try:
            canonical = read_value(kind, value, self.halves and is_points)
        except Unfit as unfit:
            if is_points and not self.halves and has_half(kind, value):
                self.met_a_half = True
                return _REFUSED
            if key := _rule_below_heading(kind, value):
                return self.refuse(_join(path, key), _MISPLACED, "unknown_key")
            return self.refuse(path, str(unfit))
        self.doubts += doubts.thousands(path, kind, value)
        return canonical

    def entries(self, kind: Entries, value: object, inherited: Iterable[Any], path: str) -> Any:
        """A list in which a name stands for an entry that is ready-made, or is being extended."""
        bases = {**ready_made(kind, self.halves), **{entry.name: entry for entry in inherited}}
        items = as_list(value)
        if len(items) > kind.most:
            return self.refuse(path, f"may hold at most {kind.most} entries")
        entries = [
            self.ready_made(item, bases, path)
            if bases and isinstance(_as_name(item), str)
            else self.table(kind.of, item, bases, f"{path}[{_label(item, place)}]")
            for place, item in enumerate(items, 1)
        ]
        return _REFUSED if _REFUSED in entries else entries

    def terms(self, values: Mapping[str, Any]) -> Any:
        """The terms under the spellings of the actions, classes and side bets that they rename."""
        lists = [values.get(name, ()) for name in ("ranking", "bonuses", "side_bets")]
        if _REFUSED in (values["terms"], *lists):
            return _REFUSED
        names = [entry.name for entries in lists for entry in entries]
        # A bonus may be called "Raise", and then the term is for it.
        offers = [word for word in ACCEPTING.values() if word not in map(squashed, names)]
        known = list(dict.fromkeys([*map(str, Action), *offers, *HAND_CLASSES, *names]))
        terms = self.keys(values["terms"], known, "terms", lambda key, _: name_hint(key, known))
        return _REFUSED if _REFUSED in terms.values() else terms

    def build(self, cls: type[Any], values: dict[str, Any], path: str) -> Any:
        for field in attrs.fields(cls):
            if field.default is attrs.NOTHING and field.name not in values:
                values[field.name] = self.refuse(_join(path, field.name), "is missing: add it")
        try:
            return cls(**values)
        except InvalidRules as error:
            for name, message in error.problems:
                if values.get(name) is not _REFUSED:
                    self.refuse(_join(path, name), re.sub(IN_PYTHON, "", message), error.code)
            return _REFUSED


def _is_a_rule(key: object) -> bool:
    return known_word(key, RULE_KEYS) not in (None, EXTENDS)


def _rule_below_heading(kind: Kind, value: object) -> str | None:
    """A rule that has strayed below ``[points]``, or below ``[terms]`` and is no term."""
    if isinstance(kind, Points | AcePoints | Terms) and isinstance(value, Mapping):
        for key, item in value.items():
            if _is_a_rule(key) and not (isinstance(kind, Terms) and isinstance(item, str)):
                return str(key)
    return None


def _as_name(value: object) -> object:
    return quoted(value) if type(value) is int else value  # Spanish 21 has a class called 21.


def _join(path: str, key: object) -> str:
    is_plain = isinstance(key, str) and 0 < len(key) <= 60
    name = printable(str(key)) if is_plain else quoted(key)
    return f"{path}.{name}" if path else name


def _label(item: object, place: int) -> str:
    """How a message points at a list's entry: by its name, or else by its place."""
    if isinstance(item, Mapping):
        for key, value in item.items():
            if known_word(key, ["name", "card", EXTENDS]) and isinstance(value, str):
                return quoted(value)
    return f"#{place}"
