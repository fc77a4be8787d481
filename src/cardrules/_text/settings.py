"""Changes to rules that are given as ``KEY=VALUE``, as by ``--set`` on the command line."""

from collections.abc import Iterable
from typing import Any, TypeVar, cast

from cardrules._rules.fields import changed_fields
from cardrules._text.families import AnyRules, family_of, in_halves
from cardrules._text.reader import read_rules
from cardrules._text.rules_data import every_rule_to_data, fields_to_data
from cardrules._text.slips import slips
from cardrules._text.spellings import EXTENDS, known_word, squashed
from cardrules._text.syntax import parse_toml
from cardrules._values.errors import BadValue, invalid_rules
from cardrules._values.kinds import Entries
from cardrules._values.wording import quoted

Rules = TypeVar("Rules", bound=AnyRules)


def with_settings(rules: Rules, settings: Iterable[str]) -> Rules:
    """The rules with all of these changes, which are spelt as in a file but need no quotes.

    A key such as ``points.K`` or ``side_bets.buster.max_bet`` changes one part of a rule. Raises
    ``BadValue`` for a setting that is malformed, and ``InvalidRules`` for one that the rules
    refuse.
    """
    data, family = every_rule_to_data(rules), family_of(rules)
    if not in_halves(rules):
        data.pop("half_points", None)  # A half in a setting turns it on.
    changes: dict[str, object] = {}
    seen = set()
    for setting in settings:
        typed, equals, text = (part.strip() for part in setting.partition("="))
        key = known_word(typed, family.keys) or typed
        if not equals or not key:
            raise BadValue(f"--set takes KEY=VALUE, like decks=8, not {quoted(setting)}")
        if key == EXTENDS:
            raise BadValue("--set cannot change extends: give that preset as RULES")
        if squashed(key) in seen:
            raise BadValue(f"--set gives {quoted(key)} twice: give it once")
        seen.add(squashed(key))
        table, dot, entry = key.partition(".")
        table = known_word(table, family.keys) or table
        if dot and table in data and isinstance(family.keys[table].kind, Entries):
            so_far = data | ({table: changes[table]} if table in changes else {})
            entries = _in_full(read_rules(so_far, "invalid rules", family).rules, table)
            changes[table] = _with_part(entries, entry, _value(text))
        elif dot and isinstance(parts := (data | changes).get(table), dict):
            changes[table] = _with_part(parts, entry, _value(text))
        else:
            changes[key] = _value(text)
    reading = read_rules(data | changes, "invalid rules", family)
    if problems := [*slips(changes, reading.rules, rules)]:
        raise invalid_rules("invalid rules", problems, "ambiguous_rule")
    return cast(Rules, reading.rules)


def _in_full(rules: AnyRules, key: str) -> list[dict[str, Any]]:
    """A list's data, with every ready-made entry written out so that its parts can be changed."""
    entries = getattr(rules, key)
    return [fields_to_data(each, changed_fields(each), in_halves(rules)) for each in entries]


def _with_part(data: Any, path: str, new: object) -> object:
    """The data with the part at a path changed. An entry of a list goes by its name."""
    typed, dot, rest = path.partition(".")
    if isinstance(data, dict):
        key = known_word(typed, data) or typed
        if dot and isinstance(data.get(key), list):
            return data | {key: _with_part(data[key], rest, new)}
        return data | {known_word(path, data) or path: new}
    names = [each.get("name", "") if isinstance(each, dict) else "" for each in data]
    if not (dot and (name := known_word(typed, filter(None, names)))):
        example = f"{next(filter(None, names), 'NAME')}.KEY"
        raise BadValue(f"--set cannot find {quoted(path)}: name an entry and a key, like {example}")
    pairs = zip(names, data, strict=True)
    return [_with_part(each, rest, new) if its == name else each for its, each in pairs]


def _value(text: str) -> object:
    if not text.startswith(("[", "{", '"', "'")):
        return text
    try:
        return parse_toml(f"value = {text}")["value"]
    except BadValue:
        way_out = 'write it as in TOML, like [10, 11] or ["natural"]'
        raise BadValue(f"--set cannot read {quoted(text)}: {way_out}") from None
