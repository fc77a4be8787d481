"""Commas and points in typed numbers: "1.500" is a thousand times larger in some countries."""

import re
from contextlib import suppress
from functools import partial


def has_ambiguous_separator(text: str) -> bool:
    """Whether a number has a comma, or a point that may set off thousands.

    "1.125" is not doubted, because that is how ``format_money`` writes nine eighths.
    """
    return bool(re.search(r"\d,\d|(?<![\d.])[1-9]\d{0,2}\.\d\d0(?!\d)", text))


def plain_spellings(text: str) -> list[str]:
    """Each possible reading of the text, largest first: "1500" and "1.5" for "1,500"."""
    spellings = set()
    for thousands, point in (",", "."), (".", ","):
        with suppress(ValueError):
            spellings.add(re.sub(r"\d[\d.,]*", partial(_plain, thousands, point), text.strip()))
    return sorted(spellings, key=lambda spelling: (-len(spelling.partition(".")[0]), spelling))


def _plain(thousands: str, point: str, number: re.Match[str]) -> str:
    found = re.fullmatch(
        rf"([1-9]\d?\d?(?:[{thousands}]\d{{3}})+|\d+)(?:[{point}](\d+))?", number[0]
    )
    if not found:
        raise ValueError(number[0])
    return f"{found[1].replace(thousands, '')}.{found[2] or ''}".rstrip("0").rstrip(".")
