"""A codec says once how a value is written as JSON data and how it is read back.

Reading is strict, because a program wrote the data: nothing is coerced and no key is ignored.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from cardrules._values.errors import BadValue, CardRulesError
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.wording import listed, printable, quoted

MAX_WHOLE = 2**53 - 1
"""A browser rounds what is larger."""


class Codec(NamedTuple):
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]
    """Raises ``BadValue``, or one of our errors."""


class BadPart(BadValue):
    """A fault somewhere inside the data. ``path`` leads to it."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.path = path
        self.cause = cause


def read_part(codec: Codec, data: object, key: str | int) -> Any:
    """Read what lies under a key or an index, which any error will name."""
    try:
        return codec.read(data)
    except (BadValue, CardRulesError) as fault:
        place = printable(str(key)[:60])
        if isinstance(fault, BadPart):
            raise BadPart(f"{place}.{fault.path}", fault.cause) from None
        raise BadPart(place, str(fault)) from None


def expect(data: object, json_type: type, wanted: str) -> Any:
    if type(data) is not json_type:
        raise BadValue(f"must be {wanted}, not {quoted(data)}")
    return data


def _itself(value: object) -> object:
    return value


def _read_whole(data: object) -> int:
    if type(data) is not int or not 0 <= data <= MAX_WHOLE:
        raise BadValue(f"must be a whole number from 0 to {MAX_WHOLE}, not {quoted(data)}")
    return data


def _read_signed(data: object) -> int:
    return -_read_whole(-data) if type(data) is int and data < 0 else _read_whole(data)


FLAG = Codec(_itself, lambda data: expect(data, bool, "true or false"))
NULL = Codec(_itself, lambda data: expect(data, type(None), "null"))
TEXT = Codec(_itself, lambda data: expect(data, str, "text"))
WHOLE = Codec(_itself, _read_whole)
SIGNED = Codec(_itself, _read_signed)


def one_spelling_of(values: Iterable[object], wanted: str) -> Codec:
    """One of a few values, written as it prints."""
    spellings = {value: str(value) for value in values}
    meanings = {spelling: value for value, spelling in spellings.items()}

    def read(data: object) -> object:
        if type(data) is not str or data not in meanings:
            raise BadValue(f"must be {wanted}, not {quoted(data)}")
        return meanings[data]

    return Codec(spellings.__getitem__, read)


def member_of(enum: type[StrEnum]) -> Codec:
    return one_spelling_of(enum, listed(enum))


def or_null(codec: Codec) -> Codec:
    return Codec(
        lambda value: None if value is None else codec.write(value),
        lambda data: None if data is None else codec.read(data),
    )


def list_of(codec: Codec) -> Codec:
    def read(data: object) -> tuple[Any, ...]:
        items = expect(data, list, "a list")
        return tuple([read_part(codec, item, index) for index, item in enumerate(items)])

    return Codec(lambda values: [codec.write(value) for value in values], read)


def map_of(keys: Codec, values: Codec) -> Codec:
    def write(mapping: Mapping[Any, Any]) -> dict[str, Any]:
        return {keys.write(key): values.write(value) for key, value in mapping.items()}

    def read(data: object) -> Mapping[Any, Any]:
        items = expect(data, dict, "an object").items()
        return FrozenMap((keys.read(key), read_part(values, item, key)) for key, item in items)

    return Codec(write, read)


def object_of(build: Callable[..., object], /, **parts: Codec) -> Codec:
    """Exactly these keys, written from a value's attributes and read into ``build``."""

    def write(value: object) -> dict[str, Any]:
        return {key: codec.write(getattr(value, key)) for key, codec in parts.items()}

    def read(data: Any) -> object:
        if expect(data, dict, "an object").keys() != parts.keys():
            refuse_unknown_keys(data, parts)
            raise BadPart(next(key for key in parts if key not in data), "is missing")
        return build(**{key: read_part(codec, data[key], key) for key, codec in parts.items()})

    return Codec(write, read)


def refuse_unknown_keys(data: Mapping[str, object], known: Mapping[str, object]) -> None:
    for key in data:
        if key not in known:
            raise BadValue(f"the key {quoted(key)} is unknown to this release")


def one_of(**options: tuple[type, Codec]) -> Codec:
    """An object of one of several classes, which its key ``type`` names."""
    by_class = {cls: (name, codec) for name, (cls, codec) in options.items()}
    names = one_spelling_of(options, listed(options))

    def write(value: object) -> dict[str, Any]:
        name, codec = by_class[type(value)]
        return {"type": name, **codec.write(value)}

    def read(data: object) -> object:
        rest = dict(expect(data, dict, "an object"))
        _, codec = options[read_part(names, rest.pop("type", None), "type")]
        return codec.read(rest)

    return Codec(write, read)


def option(cls: type, /, **parts: Codec) -> tuple[type, Codec]:
    return cls, object_of(cls, **parts)
