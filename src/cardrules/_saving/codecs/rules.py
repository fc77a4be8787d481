"""The codec for rules. It writes every field, so that no save depends on a preset or a default."""

import json
from functools import lru_cache
from typing import Any

import attrs

from cardrules._rules.fields import described_fields
from cardrules._rules.half_points import as_counted
from cardrules._rules.hand_class import HandClass
from cardrules._rules.plain_data import plain_fields
from cardrules._rules.side_bet import PayLine
from cardrules._rules.table_rules import TableRules
from cardrules._saving.codecs.base import (
    BadPart,
    Codec,
    expect,
    list_of,
    read_part,
    refuse_unknown_keys,
)
from cardrules._values import kinds


def _codec_of(cls: type[Any]) -> Codec:
    fields = described_fields(cls)
    required = [field.name for field in attrs.fields(cls) if field.default is attrs.NOTHING]
    nested = {
        name: list_of(_codec_of(about.kind.of))
        for name, about in fields.items()
        if isinstance(about.kind, kinds.Entries)
    }

    def read(data: Any) -> object:
        # A field that is newer than the save takes its default, which is how the game was played.
        refuse_unknown_keys(expect(data, dict, "an object"), fields)
        for name in (name for name in required if name not in data):
            raise BadPart(name, "is missing")
        entries = {
            name: read_part(nested[name], data[name], name) for name in nested if name in data
        }
        if cls is PayLine and "also" not in data:
            # Formats 1 and 2 have no "not", and wrote false for a condition that was not set.
            data = {name: part for name, part in data.items() if part is not False}
        value = cls(**as_counted(data) | entries)
        for name, written in plain_fields(value).items():
            if name not in nested and data.get(name, written) != written:
                raise BadPart(name, "is not spelt as a save spells it")
        return value

    return Codec(plain_fields, read)


def codec_for(cls: type[Any]) -> Codec:
    """A server saves the same rules at every move, so each codec remembers its last answers."""
    codec = _codec_of(cls)
    read_text = lru_cache(maxsize=32)(lambda text: codec.read(json.loads(text)))
    return Codec(lru_cache(maxsize=32)(codec.write), lambda data: read_text(json.dumps(data)))


RULES, HAND_CLASS, PAY_LINE = map(codec_for, (TableRules, HandClass, PayLine))
