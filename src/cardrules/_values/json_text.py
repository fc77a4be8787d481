"""Reads other people's JSON, within limits that keep a bad file from being slow."""

import json
import re
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple

from cardrules._values.errors import Unreadable
from cardrules._values.money import MAX_DIGITS
from cardrules._values.wording import quoted

MAX_DEPTH = 16

# The closing quote is optional, so that one pass is enough even for text that was cut short.
_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)


class Limits(NamedTuple):
    """The most that one kind of file may hold. Quotes, commas and brackets are its marks."""

    characters: int
    marks: int

    def check(self, text: str) -> None:
        if len(text) > self.characters:
            raise over_the_limit(f"{self.characters:,} characters")
        if len(text) > self.marks and sum(map(text.count, '",[]{}')) > self.marks:
            raise over_the_limit(f"{self.marks:,} quotes, commas and brackets")


def to_text(content: bytes) -> str:
    """The text of any file in UTF-8, UTF-16 or UTF-32, without its byte order mark."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        message = f"line {line} is not {error.encoding.upper()} text: save the file as UTF-8"
        raise Unreadable("invalid_encoding", message, line) from None


def parse_json(text: str, limits: Limits, parse_float: Callable[[str], object] = float) -> Any:
    """The data that the text holds, or raise ``Unreadable``.

    ``parse_float`` is given each number that is not an integer, NaN and Infinity included. Any
    ``Unreadable`` that it raises passes through.
    """
    text = text.removeprefix("\ufeff")
    limits.check(text)
    check_nesting(_ALL_BUT_BRACKETS.sub("", text))
    try:
        return json.loads(
            text, object_pairs_hook=_as_dict, parse_float=parse_float, parse_constant=parse_float
        )
    except Unreadable:
        raise
    except json.JSONDecodeError as error:
        message = f"line {error.lineno} is not valid JSON ({error.msg})"
        raise Unreadable("invalid_syntax", message, error.lineno) from None
    except (ValueError, ArithmeticError):  # Python has its own limits on integers and exponents.
        raise over_the_limit(f"{MAX_DIGITS} digits in a number") from None


def check_nesting(brackets: str) -> None:
    """Refuse brackets that are nested deeply enough to trouble a recursive parser."""
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
    if max(depths, default=0) > MAX_DEPTH:
        raise over_the_limit(f"{MAX_DEPTH} levels of nesting")


def over_the_limit(limit: str) -> Unreadable:
    return Unreadable("too_large", f"it may have at most {limit}")


def _as_dict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Parsers differ on which of two equal keys counts, so such a file could be read in two ways.
    if len(data := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Unreadable("repeated_key", f"{quoted(key)} is given twice: keep one")
    return data
