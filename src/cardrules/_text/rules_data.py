"""Rules as plain data: what a rules file holds once it is parsed, and what a saved chart embeds.

``rules_from_data(rules_to_data(rules)) == rules`` for every ``TableRules``.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import attrs

from cardrules._rules.baccarat.rules import BaccaratRules
from cardrules._rules.fields import changed_fields, described_fields, field_values
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._text.families import MAIN, AnyRules, family_of, in_halves
from cardrules._text.halves import counts_points, fields_in_halves, ready_made
from cardrules._text.reader import DEFINING_KEYS, read_rules
from cardrules._text.slips import drops_natural, is_one_suit
from cardrules._text.spellings import EXTENDS, NO_NATURAL, written_value
from cardrules._values.kinds import Entries


def rules_to_data(rules: AnyRules) -> dict[str, Any]:
    """The fields that differ from the defaults, ready for JSON."""
    return _without_slips(rules, changes_to_data(rules))


def every_rule_to_data(rules: AnyRules) -> dict[str, Any]:
    return _without_slips(rules, fields_to_data(rules, field_values(rules), in_halves(rules)))


def changes_to_data(rules: AnyRules) -> dict[str, Any]:
    """The fields that differ from the defaults, in the spellings that every release has read."""
    defaults = (fields_in_halves if in_halves(rules) else field_values)(family_of(rules).default)
    return fields_to_data(rules, _changes(rules, defaults), in_halves(rules))


def _without_slips(rules: AnyRules, data: dict[str, Any]) -> dict[str, Any]:
    family = family_of(rules)
    if is_one_suit(rules):
        data["ranks"] = dict(Counter(map(str, rules.ranks)))
    if isinstance(rules, BaccaratRules):
        if rows := data.get("banker_draws_against"):
            rows |= {str(n): [] for n in family.default.banker_draws_against if str(n) not in rows}
        return {EXTENDS: family.base, **data}
    if drops_natural(rules, family.default):
        data["ranking"].insert(0, NO_NATURAL)
    return data


def rules_from_data(data: object) -> TableRules:
    """The rules that a program stored, or one ``InvalidRules``. Slips are not looked for."""
    return require_rules(read_rules(data, "invalid rules", MAIN).rules)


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
