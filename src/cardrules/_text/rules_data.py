"""Rules as plain data: what a rules file holds once it is parsed, and what a saved chart embeds.

``rules_from_data(rules_to_data(rules)) == rules`` for all rules.
"""

from collections.abc import Mapping
from typing import Any

import attrs

from cardrules._rules.fields import changed_fields, described_fields
from cardrules._rules.kinds import Entries
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._text.halves import counts_points, fields_in_halves, ready_made
from cardrules._text.reader import DEFINING_KEYS, read_rules
from cardrules._text.spellings import EXTENDS, written_value


def rules_to_data(rules: TableRules) -> dict[str, Any]:
    """The fields that differ from the defaults, ready for JSON."""
    if not require_rules(rules).half_points:
        return fields_to_data(rules, changed_fields(rules))
    return fields_to_data(rules, _changes(rules, fields_in_halves(TableRules())), halves=True)


def rules_from_data(data: object) -> TableRules:
    """The rules that the data spell, or one ``InvalidRules`` that names every problem."""
    return read_rules(data, "invalid rules").rules


def fields_to_data(
    owner: attrs.AttrsInstance, values: Mapping[str, Any], halves: bool = False
) -> dict[str, Any]:
    fields, data = described_fields(type(owner)), dict[str, Any]()
    for name, value in values.items():
        if isinstance(kind := fields[name].kind, Entries):
            namesakes = ready_made(kind, halves)
            data[name] = [_entry_to_data(each, namesakes.get(each.name), halves) for each in value]
        else:
            data[name] = written_value(kind, value, halves and counts_points(name, kind))
    return data


def _changes(owner: attrs.AttrsInstance, base: Mapping[str, Any]) -> dict[str, Any]:
    values = attrs.asdict(owner, recurse=False)
    return {name: value for name, value in values.items() if value != base[name]}


def _entry_to_data(entry: Any, namesake: Any, halves: bool) -> object:
    """A hand class, side bet or pay line, by what sets it apart from its ready-made namesake."""
    if namesake is None:
        changes = changed_fields(entry)
        if DEFINING_KEYS.isdisjoint(changes):
            changes["total"] = None  # Says outright that any cards match; the reader may ask.
        return fields_to_data(entry, changes, halves)
    data = fields_to_data(entry, _changes(entry, attrs.asdict(namesake, recurse=False)), halves)
    return {EXTENDS: entry.name, **data} if data else entry.name
