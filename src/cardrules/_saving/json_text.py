"""From JSON data to text and back, within limits that keep a bad save from being slow."""

import json
from hashlib import sha256
from typing import Any, NoReturn

from cardrules._values.errors import InvalidRecord, Unreadable
from cardrules._values.json_text import Limits, parse_json, to_text
from cardrules._values.wording import quoted

LIMITS = Limits(characters=64_000_000, marks=8_000_000)

_COMPACT = (",", ":")


def damaged(cause: object) -> InvalidRecord:
    return InvalidRecord("damaged_save", f"this save is damaged: {cause}; use an unchanged copy")


def checksum_of(data: object) -> str:
    """The same for any layout of the text and any order of the keys."""
    return sha256(json.dumps(data, separators=_COMPACT, sort_keys=True).encode()).hexdigest()


def to_json(data: object) -> str:
    # Without a "<", no player's name can close the <script> in which a page holds a view.
    text = json.dumps(data, separators=_COMPACT).replace("<", "\\u003c")
    try:
        LIMITS.check(text)
    except Unreadable as fault:
        raise _too_large(fault, "use shorter names and labels in the rules") from None
    return text


def from_json(given: str | bytes) -> Any:
    if not isinstance(given, str | bytes | bytearray | memoryview):
        raise InvalidRecord(
            "not_a_save",
            f"a {type(given).__name__} is not a save: pass the text that dumps gave, or its bytes",
        )
    text = "{"
    try:
        # Bytes that are cut here are still too many.
        text = (
            given if isinstance(given, str) else to_text(bytes(given[: 4 * LIMITS.characters + 8]))
        )
        return parse_json(text, LIMITS, parse_float=_refuse_number)
    except Unreadable as fault:
        if fault.code == "too_large":
            raise _too_large(fault, "check that this is the right file") from None
        if not text.lstrip("\ufeff \t\r\n").startswith("{"):
            raise not_a_save() from None
        raise damaged(f"it is cut short or changed ({fault})") from None


def not_a_save() -> InvalidRecord:
    return InvalidRecord("not_a_save", "this is not a cardrules save: pass text that dumps wrote")


def _too_large(fault: Unreadable, way_out: str) -> InvalidRecord:
    return InvalidRecord("too_large", f"this save is too large, as {fault}: {way_out}")


def _refuse_number(spelling: str) -> NoReturn:
    raise Unreadable("invalid_syntax", f"the number {quoted(spelling)} is not whole")
