"""Changes to rules that are given as ``KEY=VALUE``, as by ``--set`` on the command line."""

from collections.abc import Iterable
from typing import TypeVar, cast

from cardrules._text.families import AnyRules, family_of, in_halves
from cardrules._text.reader import read_rules
from cardrules._text.rules_data import every_rule_to_data
from cardrules._text.slips import slips
from cardrules._text.spellings import EXTENDS, known_word, squashed
from cardrules._text.syntax import parse_toml
from cardrules._values.errors import BadValue, invalid_rules
from cardrules._values.wording import quoted

Rules = TypeVar("Rules", bound=AnyRules)


def with_settings(rules: Rules, settings: Iterable[str]) -> Rules:
    """The rules with all of these changes, which are spelt as in a file but need no quotes.

    A key such as ``points.K`` changes one entry of a table. Raises ``BadValue`` for a setting that
    is malformed, and ``InvalidRules`` for one that the rules refuse.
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
        if dot and isinstance(entries := (data | changes).get(table), dict):
            changes[table] = entries | {known_word(entry, entries) or entry: _value(text)}
        else:
            changes[key] = _value(text)
    reading = read_rules(data | changes, "invalid rules", family)
    if problems := [*slips(changes, reading.rules, rules)]:
        raise invalid_rules("invalid rules", problems, "ambiguous_rule")
    return cast(Rules, reading.rules)


def _value(text: str) -> object:
    if not text.startswith(("[", "{", '"', "'")):
        return text
    try:
        return parse_toml(f"value = {text}")["value"]
    except BadValue:
        way_out = 'write it as in TOML, like [10, 11] or ["natural"]'
        raise BadValue(f"--set cannot read {quoted(text)}: {way_out}") from None
