"""Rules as plain data: what a rules file holds once it is parsed, and what a saved chart embeds.

``rules_from_data(rules_to_data(rules)) == rules`` for all rules.
"""

from collections.abc import Mapping
from typing import Any

import attrs

from cardrules._rules.fields import changed_fields, described_fields
from cardrules._rules.kinds import Entries, Kind
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._text.reader import DEFINING_KEYS, read_rules
from cardrules._text.spellings import EXTENDS, written_value


def rules_to_data(rules: TableRules) -> dict[str, Any]:
    """The fields that differ from the defaults, ready for JSON."""
    return fields_to_data(require_rules(rules), changed_fields(rules))


def rules_from_data(data: object) -> TableRules:
    """The rules that the data spell, or one ``InvalidRules`` that names every problem."""
    return read_rules(data, "invalid rules").rules


def fields_to_data(owner: attrs.AttrsInstance, values: Mapping[str, Any]) -> dict[str, Any]:
    fields = described_fields(type(owner))
    return {name: _field_to_data(fields[name].kind, value) for name, value in values.items()}


def _field_to_data(kind: Kind, value: Any) -> object:
    if isinstance(kind, Entries):
        return [_entry_to_data(entry, kind.ready_made.get(entry.name)) for entry in value]
    return written_value(kind, value)


def _entry_to_data(entry: Any, namesake: Any) -> object:
    """A hand class, side bet or pay line, by what sets it apart from its ready-made namesake."""
    if namesake is None:
        changes = changed_fields(entry)
        if DEFINING_KEYS.isdisjoint(changes):
            changes["total"] = None  # Says outright that any cards match; the reader may ask.
        return fields_to_data(entry, changes)
    changes = {
        name: value
        for name, value in attrs.asdict(entry, recurse=False).items()
        if value != getattr(namesake, name)
    }
    return {EXTENDS: entry.name, **fields_to_data(entry, changes)} if changes else entry.name
