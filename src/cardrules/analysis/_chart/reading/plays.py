"""Reads the ways in which people write a play: in letters, in words, or by a key of their own."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import filterfalse, pairwise
from unicodedata import normalize

from cardrules._values.action import Action
from cardrules._values.errors import BadValue
from cardrules._values.wording import quoted
from cardrules.analysis._chart.notation import ACTIONS, DASH, EARLY

YES, NO = ("y", "yes"), ("n", "no")
SPLIT_ANSWERS = dict.fromkeys((*YES, "y/n"), (Action.SPLIT,)) | dict.fromkeys(NO, ())
"""The cells of a table that says only whether to split. A pair that does not goes by its total."""

_LONGEST_PLAY = 100
_SPELLINGS = {
    "H": "hit twist draw",
    "S": "stand stick stay hold st std",
    "D": "double buy doubledown dbl db",
    "P": "split sp spl",
    "R": "surrender su sur surr sr u",
    "RH": "uh",
    "RS": "us",
    "RP": "usp",
}
_LETTERS = {word: letters for letters, words in _SPELLINGS.items() for word in words.split()}
_JOINING = {"down", "if", "allowed", "possible", "permitted", "not", "otherwise", "else", "or"}
# The capitals show that "SrH" and "RSp" are two plays each, while "Srh" and "Rsp" are three.
_RUN_TOGETHER = re.compile(r"(?<=\bS[Rr])(?=[HSP]\b)|(?<=\bR)(?=S[Pp]\b)")
_KEY_ENTRY = re.compile(
    r"(?:^|[,;:.] ?)([a-z]{1,3})( ?[=:,-] ?| )([a-z]{3}(?:[a-z /()]|, ?(?=else|otherwise))*)",
    re.IGNORECASE,
)


def words_of(text: str) -> list[str]:
    separated = _RUN_TOGETHER.sub(" ", normalize("NFKC", text)).lower()
    return [word for word in re.findall(r"[^\s.,/\\()_>-]+", separated) if word not in _JOINING]


@lru_cache(maxsize=1024)
def letters_of(text: str) -> str | None:
    """The cell in ``to_csv``'s letters, in the order written: "DH" for "double down/hit"."""
    if text == DASH:
        return ""
    if len(text) > _LONGEST_PLAY:
        return None
    words = words_of(text)
    letters = "".join(_LETTERS.get(word, word.upper()) for word in words)
    if not letters or not set(letters.removeprefix(EARLY)) <= set(ACTIONS):
        return None
    return "".join(dict.fromkeys(letters))


def actions_of(letters: str) -> tuple[Action, ...]:
    return tuple(ACTIONS[letter] for letter in letters.removeprefix(EARLY))


def is_play(text: str) -> bool:
    return letters_of(text) is not None or text.lower() in SPLIT_ANSWERS


def surrenders(text: str) -> bool | None:
    """A cell's answer in a table of surrenders, or ``None`` if it is something else."""
    if text.lower() in (*NO, DASH, ""):
        return False
    return True if text.lower() in YES or letters_of(text) == "R" else None


def key_in(notes: Iterable[str]) -> dict[str, str]:
    """The entries of a key, such as "X = surrender", that add to a sign's usual meaning."""
    key = {}
    for note in filterfalse(_puts_plays_first, notes):
        for entry in _KEY_ENTRY.finditer(note):
            sign, joint, meaning = entry[1].lower(), entry[2].strip(), entry[3].strip()
            usual, letters = letters_of(sign) or "", letters_of(meaning)
            if sign == "hit" or not letters or not set(words_of(meaning)) <= set(_LETTERS):
                continue
            if usual[:1] not in ("", letters[0]) and joint not in ("=", ":") and entry[0] != note:
                raise BadValue(
                    f"the note {quoted(note)} may be a key: write it like "
                    f"'{entry[1]} = {meaning}', or take it out"
                )
            if sign == "sr" or not usual.startswith(letters):  # "Sr" has two usual meanings.
                key[sign] = meaning
    return key


def _puts_plays_first(note: str) -> bool:
    """Whether a note is like "Hit: H, Stand: S", in which "H, Stand" only looks like an entry."""
    words = re.findall(r"[a-z]+", note.lower())
    for before, word in pairwise(["key", *words]):
        if word in _LETTERS and (word == "hit" or len(word) > 3):
            return before == "key" or len(before) > 3
    return False
