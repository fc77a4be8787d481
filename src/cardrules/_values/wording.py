"""Helpers for messages, and for putting other people's input into them."""

import re
import reprlib
from collections.abc import Iterable
from typing import Any

MAX_CHOICES_LISTED = 20

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60
_SHORT.maxlevel = 3
_ESCAPE = r"\\\\|\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U000[0-9a-f]{5})"

# Narrower than `not str.isprintable()`, which also takes in the spaces and joiners that names in
# other scripts need, and every emoji that is newer than this Python.
UNSAFE_CHARACTERS = (
    r"[\x00-\x1f\x7f-\x9f\u2028\u2029"  # Controls and line breaks
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"  # What changes the direction of text
    r"\u200b\u2060-\u2065\ufeff\ufff9-\ufffb"  # What cannot be seen, and is no part of a word
    r"\ud800-\udfff\ufffe\uffff]"  # What UTF-8 or XML cannot hold
)


def quoted(value: object) -> str:
    """A short ``repr``, whatever the size of the value, in which ordinary names stay readable."""
    try:
        is_short_text = type(value) is str and len(value) <= _SHORT.maxstring
        text = repr(value) if is_short_text else _SHORT.repr(value)  # It would count the escapes.
    except ValueError:  # Python refuses to print an int of thousands of digits.
        return "a huge number"
    return re.sub(_ESCAPE, _unescaped_if_safe, text) if "\\" in text else text


def naming(player: str | None, message: str) -> str:
    """A refusal's message, made to say whom it is about."""
    is_named = player is None or quoted(player) in message
    return message if is_named else f"{message} (for {quoted(player)})"


def _unescaped_if_safe(escape: re.Match[str]) -> str:
    return printable(chr(int(escape[1][1:], 16))) if escape[1] else escape[0]


def printable(text: str) -> str:
    """The text with its unsafe characters spelt out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return re.sub(UNSAFE_CHARACTERS, lambda found: ascii(found[0])[1:-1], text)


def pretty_as_repr(value: object, printer: Any, cycle: bool) -> None:
    """A ``_repr_pretty_``. Without one, Hypothesis prints every attrs field, private ones too."""
    printer.text(repr(value))


def points_in_words(points: int, in_halves: bool) -> str:
    if not in_halves:
        return str(points)
    whole, half = divmod(abs(points), 2)
    return f"{'-' if points < 0 else ''}{whole if whole or not half else ''}{'½' * half}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Iterable[object], conjunction: str = "or") -> str:
    """The words as "a, b or c"."""
    *most, last = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def nearest(spelling: str, known: Iterable[str], likeness: float) -> str | None:
    """The known word that is most like this one, if its likeness, from 0 to 1, is enough."""
    import difflib  # It is slow to import, and only errors need it.

    return next(iter(difflib.get_close_matches(spelling, known, n=1, cutoff=likeness)), None)


def swaps_a_word(typed: str, known: str) -> bool:
    """Whether two names differ by a whole word, as "player_hand" and "dealer_hand" do."""
    ours, theirs = (re.split(r"[\s_-]+", name.lower()) for name in (known, typed))
    pairs = zip(ours, theirs, strict=True) if len(ours) == len(theirs) > 1 else ()
    return any(not nearest(one, [other], 0.6) for one, other in pairs)


def suggestion(word: object, known: Iterable[str]) -> str:
    """The way out of a misspelling: the nearest known word, or else a list of likely ones."""
    choices = list(known)
    spelling = word[:60].lower() if isinstance(word, str) else ""
    if (near := nearest(spelling, choices, 0.7)) and not swaps_a_word(spelling, near):
        return f"did you mean {near!r}?"
    if len(choices) <= MAX_CHOICES_LISTED:
        return f"use {listed(map(repr, choices))}"
    words = set(spelling.split("_"))
    related = [choice for choice in choices if words & set(choice.split("_"))]
    return f"use one such as {listed(map(repr, (related or choices)[:5]))}"


def other_family(value: object, expected: str = "cardrules") -> str | None:
    """Say which functions to use, if this is the rules or a table of another family of games."""
    if (family := getattr(type(value), "_family", expected)) == expected:
        return None
    return (
        f"this {type(value).__name__} is for the functions of {family}, and not {expected}: use "
        f"the one of this name there, if any, or for odds {_ODDS[family]}"
    )


_ODDS = {
    "cardrules": "analysis.house_edge and simulation.simulate",
    "cardrules.baccarat": "its house_edges and simulate",
}
