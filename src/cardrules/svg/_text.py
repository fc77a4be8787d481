"""Text as blocks. Every character of the picture passes through ``escaped``.

SVG does not wrap text, and the reader's fonts are unknown, so widths are generous estimates.
"""

import re
import unicodedata
from html import escape
from math import ceil

from cardrules._values.wording import printable
from cardrules.svg._blocks import Block, column

FONTS = "Helvetica, Arial, sans-serif"

_JOINER = "\u200d"
_MAX_ACCENTS = 4
"""More accents than this on one letter would pile up over the line above."""

# Widths, in font sizes. Whatever is not here is as wide as a Chinese character.
_EMS = (
    (re.compile(r"[ ijl.,:;'|!I·]"), 0.32),
    (re.compile(r"[frt()\[\]/\\-]"), 0.42),
    (re.compile(r"[mwMW@%]"), 1.0),
    (re.compile(r"[A-Z&]"), 0.78),
    (re.compile(r"[ -~\u0590-\u05ff]"), 0.6),
    (re.compile(r"[\xa0-\u06ff\u1e00-\u1fff]"), 0.8),
    (re.compile(r"[\U0001f1e6-\U0001f1ff]"), 0.7),  # Half of a flag
    (re.compile(r"[\u2600-\u2bff\U0001f000-\U0001faff]"), 1.35),  # Emoji
    (re.compile(r"[\u0b80-\u0bff\u0d00-\u0d7f\u1000-\u109f]"), 1.5),  # Tamil, Malayalam, Burmese
    (re.compile(r"[\u2e3a\u2e3b\ua9c1-\ua9c5\U00012000-\U0001254f]"), 4.5),  # Dashes, cuneiform
    (re.compile(r"\ufdfd"), 11.0),  # A whole phrase of Arabic
)
_BOLD = 1.08


def escaped(text: str) -> str:
    """The text as XML, with control characters and changes of direction spelt out."""
    return escape(printable(text), quote=False)


def line(text: str, size: int, colour: str, *, bold: bool = False) -> Block:
    """One line, as wide as it needs to be."""
    letters = _graphemes(text)
    width = ceil(sum(map(_ems, letters)) * size * (_BOLD if bold else 1))
    shown = escaped("".join(letters))
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        shown = f"\u2068{shown}\u2069"  # Let the text's first letter choose its direction.
    weight = ' font-weight="bold"' if bold else ""
    markup = (
        f'<text x="{width // 2}" y="{size}" font-size="{size}" fill="{colour}"{weight}>'
        f"{shown}</text>"
    )
    return Block(width, ceil(size * 1.3), markup)


def lines(
    text: str, size: int, colour: str, width: int, *, bold: bool = False, max_lines: int = 2
) -> Block:
    """The text wrapped to this width. If it needs more lines, the last one keeps only its end."""
    room = width / size / (_BOLD if bold else 1)
    rest = _graphemes(text)
    rows: list[list[str]] = []
    while _count_that_fit(rest, room) < len(rest) and len(rows) < max_lines - 1:
        end = _count_that_fit(rest, room)
        end = next((at + 1 for at in range(end, 0, -1) if rest[at].isspace()), end)
        rows.append(rest[:end])
        rest = rest[end:]
    if _count_that_fit(rest, room) < len(rest):
        # Long names often differ only in their ends.
        rest = ["…", *rest[-_count_that_fit(rest[::-1], room - 1) :]]
    return column(line("".join(row).strip(), size, colour, bold=bold) for row in [*rows, rest])


def _count_that_fit(letters: list[str], room: float) -> int:
    """How many of the first letters fit, and at least one."""
    for count, letter in enumerate(letters):
        room -= _ems(letter)
        if room < 0:
            return max(count, 1)
    return len(letters)


def _graphemes(text: str) -> list[str]:
    """The text in pieces that must stay whole: a letter with its accents, an emoji, a flag."""
    letters: list[str] = []
    for char in printable(text):
        last = letters[-1] if letters else ""
        if _is_accent(char) and sum(map(_is_accent, last)) >= _MAX_ACCENTS:
            continue
        if last and _continues(last, char):
            letters[-1] += char
        else:
            letters.append(char)
    return letters


def _continues(letter: str, char: str) -> bool:
    if _is_half_a_flag(char):
        return len(letter) == 1 and _is_half_a_flag(letter)
    is_joined = letter.endswith(_JOINER) and letter.count(_JOINER) <= 3  # As in a family of four
    return is_joined or _is_zero_width(char) or unicodedata.category(char) == "Mc"


def _is_half_a_flag(char: str) -> bool:
    return "\U0001f1e6" <= char <= "\U0001f1ff"


def _is_accent(char: str) -> bool:
    return unicodedata.category(char) in ("Mn", "Me")


def _is_zero_width(char: str) -> bool:
    is_skin_tone = "\U0001f3fb" <= char <= "\U0001f3ff"
    return _is_accent(char) or is_skin_tone or unicodedata.category(char) == "Cf"


def _ems(letter: str) -> float:
    # Joined emoji count apart, as a font that lacks the whole draws them.
    spacing = [letter[0], *(char for char in letter[1:] if not _is_zero_width(char))]
    return sum(next((ems for kind, ems in _EMS if kind.match(char)), 1.05) for char in spacing)
