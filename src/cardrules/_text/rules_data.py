"""Rules as plain data: what a rules file holds once it is parsed, and what a saved chart embeds.

``rules_from_data(rules_to_data(rules)) == rules`` for all rules.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import attrs

from cardrules._rules.fields import changed_fields, described_fields, field_values
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._text.halves import counts_points, fields_in_halves, ready_made
from cardrules._text.reader import DEFINING_KEYS, read_rules
from cardrules._text.slips import drops_natural, is_one_suit
from cardrules._text.spellings import EXTENDS, NO_NATURAL, written_value
from cardrules._values.kinds import Entries
from cardrules.presets import BLACKJACK


def rules_to_data(rules: TableRules) -> dict[str, Any]:
    """The fields that differ from the defaults, ready for JSON."""
    return _without_slips(rules, changes_to_data(require_rules(rules)))


def every_rule_to_data(rules: TableRules) -> dict[str, Any]:
    return _without_slips(rules, fields_to_data(rules, field_values(rules), rules.half_points))


def changes_to_data(rules: TableRules) -> dict[str, Any]:
    """The fields that differ from the defaults, in the spellings that every release has read."""
    defaults = fields_in_halves if rules.half_points else field_values
    return fields_to_data(rules, _changes(rules, defaults(BLACKJACK)), rules.half_points)


def _without_slips(rules: TableRules, data: dict[str, Any]) -> dict[str, Any]:
    if is_one_suit(rules):
        data["ranks"] = dict(Counter(map(str, rules.ranks)))
    if drops_natural(rules, BLACKJACK):
        data["ranking"].insert(0, NO_NATURAL)
    return data


def rules_from_data(data: object) -> TableRules:
    """The rules that a program stored, or one ``InvalidRules``. Slips are not looked for."""
    return read_rules(data, "invalid rules").rules


def fields_to_data(
    owner: attrs.AttrsInstance, values: Mapping[str, Any], halves: bool = False
) -> dict[str, Any]:
    fields, data = described_fields(type(owner)), dict[str, Any]()
    for name, value in values.items():
        if isinstance(kind := fields[name].kind, Entries):
            namesakes = ready_made(kind, halves)
            data[name] = [_entry_to_data(each, namesakes, halves) for each in value]
        else:
            data[name] = written_value(kind, value, halves and counts_points(name, kind))
    return data


def _changes(owner: attrs.AttrsInstance, base: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in field_values(owner).items() if value != base[name]}


def _entry_to_data(entry: Any, namesakes: Mapping[str, Any], halves: bool) -> object:
    """A hand class, side bet or pay line, by what sets it apart from its ready-made namesake."""
    if not namesakes or (namesake := namesakes.get(entry.name)) is None:
        changes = changed_fields(entry)
        if changes.keys() & DEFINING_KEYS <= {"only_ranks"}:
            changes["total"] = None  # Every release's reader takes this to mean any cards.
        return fields_to_data(entry, changes, halves)
    data = fields_to_data(entry, _changes(entry, field_values(namesake)), halves)
    return {EXTENDS: entry.name, **data} if data else entry.name
