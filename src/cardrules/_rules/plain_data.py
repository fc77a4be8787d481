"""Rules as JSON data, with every field spelt out. Saves hold this, and rules files shorten it."""

from collections.abc import Mapping
from typing import Any

import attrs

from cardrules._rules.fields import described_fields
from cardrules._values import kinds
from cardrules._values.money import format_money, format_ratio


def plain_fields(owner: attrs.AttrsInstance) -> dict[str, Any]:
    fields = described_fields(type(owner)).items()
    return {name: plain_value(about.kind, getattr(owner, name)) for name, about in fields}


def plain_value(kind: kinds.Kind, value: Any) -> Any:
    match kind:
        case kinds.OrNone():
            return None if value is None else plain_value(kind.kind, value)
        case kinds.Entries():
            return [plain_fields(entry) for entry in value]
        case kinds.Amount():
            return format_money(value)
        case kinds.Ratio():
            return format_ratio(value)
        case kinds.Share() | kinds.LabelledCard():
            return str(value)
        case kinds.RanksAndCards():
            return [*map(str, value)]
    return _as_json(value)


def _as_json(value: object) -> object:
    if isinstance(value, Mapping):
        return {str(key): _as_json(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return str(value) if isinstance(value, str) else value
