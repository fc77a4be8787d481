"""Which names get a seat: any script and any emoji, but nothing blank or taken."""

import re
import unicodedata
from collections.abc import Iterable

from .wording import Refused

MAX_NAME_LENGTH = 20
MAX_CODE_POINTS = 100  # Accents and joiners are not counted as characters, so they need a limit.

# Fillers, variation selectors and the empty braille cell draw nothing, whatever their category.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0000-\U000e0fff]"
)
# Controls, line breaks, and what would turn the text after a name around.
_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def checked_name(typed: str, taken: Iterable[str]) -> str:
    name = unicodedata.normalize("NFC", typed).strip()
    length = sum(not unicodedata.category(letter).startswith("M") for letter in _ink(name))
    if _STEERING.search(name):
        raise Refused("Give a name on one line, without control characters.")
    if not length:
        raise Refused("Give a name that can be seen.")
    if length > MAX_NAME_LENGTH or len(name) > MAX_CODE_POINTS:
        raise Refused(f"Give a name of at most {MAX_NAME_LENGTH} characters.")
    if _ink(name) in map(_ink, taken):
        raise Refused("That name is taken: choose another.")
    return name


def _ink(name: str) -> str:
    """The characters of a name that leave a mark."""
    letters = _BLANK.sub("", unicodedata.normalize("NFC", name))
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Cf", "Zs"))
