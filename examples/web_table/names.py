"""Which names get a seat: any script and any emoji, but nothing blank or taken."""

import re
import unicodedata
from collections.abc import Iterable

from .language import Refused, say

MAX_NAME_LENGTH = 20
MAX_CODE_POINTS = 100  # Accents and joiners are not counted as characters, so they need a limit.

# Fillers, variation selectors and the empty braille cell draw nothing, whatever their category.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0000-\U000e0fff]"
)
# Direction marks and the like come along unseen when a name is pasted. `narrate` spells them out.
_STOWAWAYS = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


def checked_name(typed: str, taken: Iterable[str]) -> str:
    name = unicodedata.normalize("NFC", _STOWAWAYS.sub("", typed)).strip()
    length = sum(not unicodedata.category(letter).startswith("M") for letter in _ink(name))
    if _CONTROLS.search(name):
        raise Refused(say("Give a name on one line, without control characters."))
    if not length:
        raise Refused(say("Give a name that can be seen."))
    if length > MAX_NAME_LENGTH or len(name) > MAX_CODE_POINTS:
        raise Refused(say("Give a name of at most %(count)s characters.", count=MAX_NAME_LENGTH))
    if _ink(name) in map(_ink, taken):
        raise Refused(say("That name is taken: choose another."))
    return name


def _ink(name: str) -> str:
    """The characters of a name that leave a mark."""
    letters = _BLANK.sub("", unicodedata.normalize("NFC", name))
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Cf", "Zs"))
