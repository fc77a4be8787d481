"""Converts points for rules with ``half_points``, where a file's 7.5 is 15 in Python."""

from collections.abc import Mapping
from typing import Any

from cardrules._rules.fields import described_fields, field_values
from cardrules._rules.half_points import HIGH_TOTALS
from cardrules._values import kinds

_SINGLE_TOTALS = {*HIGH_TOTALS, "target", "two_aces_total", "dealer_pushes_on"}
_SINGLE_TOTALS |= {"total", "min_total", "max_total"}
_KINDS_OF_POINTS = kinds.Totals, kinds.Points, kinds.AcePoints, kinds.CardValues


def counts_points(name: str, kind: kinds.Kind) -> bool:
    """Whether this field of the rules, or of an entry in them, holds totals or points."""
    kind = kind.kind if isinstance(kind, kinds.OrNone) else kind
    return name in _SINGLE_TOTALS or isinstance(kind, _KINDS_OF_POINTS)


def fields_in_halves(owner: Any) -> dict[str, Any]:
    """The fields of rules, or of an entry in them, with every total and point doubled."""
    values = field_values(owner)
    for name, about in described_fields(type(owner)).items():
        if isinstance(about.kind, kinds.Entries):
            values[name] = tuple(map(_entry_in_halves, values[name]))
        elif counts_points(name, about.kind):
            values[name] = doubled(values[name])
    return values


def ready_made(kind: kinds.Entries, halves: bool) -> Mapping[str, Any]:
    if not halves:
        return kind.ready_made
    return {name: _entry_in_halves(entry) for name, entry in kind.ready_made.items()}


def _entry_in_halves(entry: Any) -> Any:
    return type(entry)(**fields_in_halves(entry))


def doubled(points: Any) -> Any:
    if isinstance(points, Mapping):
        return {key: doubled(values) for key, values in points.items()}
    if isinstance(points, tuple):
        return tuple(map(doubled, points))
    return None if points is None else 2 * points


def halved(halves: Any) -> Any:
    """Plain data in halves, turned back into points. A float holds a half exactly."""
    if isinstance(halves, dict):
        return {key: halved(values) for key, values in halves.items()}
    if isinstance(halves, list):
        return [*map(halved, halves)]
    return halves / 2 if halves % 2 else halves // 2
