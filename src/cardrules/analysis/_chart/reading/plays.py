"""How people write a play: in letters, in words, or by a key of their own."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from unicodedata import normalize

from cardrules._values.action import Action
from cardrules.analysis._chart.notation import ACTIONS, EARLY, NO_ENTRY

YES, IF_DOUBLING_AFTER, NO = ("y", "yes"), ("y/n",), ("n", "no")
"""The answers of a table that says only whether to split, or to surrender."""

SURRENDER_LOOKALIKE = "sr"
"""Surrender in most charts, and "stand, else surrender" as letters."""

_LONGEST_PLAY = 100
_SPELLINGS = {
    "H": "hit twist draw",
    "S": "stand stick stay st std",
    "D": "double buy doubledown dbl db",
    "P": "split sp spl",
    "R": f"surrender su sur surr {SURRENDER_LOOKALIKE} u",
    "RH": "uh",
    "RS": "us",
    "RP": "usp",
}
_LETTERS = {word: letters for letters, words in _SPELLINGS.items() for word in words.split()}
_JOINING = {"down", "if", "allowed", "possible", "permitted", "not", "otherwise", "else", "or"}
# By their capitals these are two plays, while "Srh" and "Rsp" are three letters.
_RUN_TOGETHER = re.compile(r"(?<=\bS[Rr])(?=[HSP]\b)|(?<=\bR)(?=S[Pp]\b)")
_KEY_ENTRY = re.compile(
    r"(?:^|[,;:.] ?)([a-z]{1,3})(?: ?[=:,-] ?| )([a-z]{3}(?:[a-z /()]|, ?(?=else|otherwise))*)",
    re.IGNORECASE,
)


def words_of(text: str) -> list[str]:
    parted = _RUN_TOGETHER.sub(" ", normalize("NFKC", text)).lower()
    return [word for word in re.findall(r"[^\s.,/\\()_>-]+", parted) if word not in _JOINING]


@lru_cache(maxsize=1024)
def letters_of(text: str) -> str | None:
    """The cell in ``to_csv``'s letters, in the order written: "DH" for "double down/hit"."""
    if text == NO_ENTRY:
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
    answers = (*YES, *IF_DOUBLING_AFTER, *NO)
    return letters_of(text) is not None or text.lower() in answers


def surrenders(text: str) -> bool | None:
    """A cell's answer in a table of surrenders, or ``None`` if it is something else."""
    if text.lower() in (*NO, NO_ENTRY, ""):
        return False
    return True if text.lower() in YES or letters_of(text) == "R" else None


def key_in(notes: Iterable[str]) -> dict[str, str]:
    """The entries of a key, such as "X = surrender", that say more than we would know."""
    return {
        sign: meaning
        for sign, meaning in _key_entries(notes)
        if (letters := letters_of(meaning)) and not (letters_of(sign) or "").startswith(letters)
    }


def _key_entries(notes: Iterable[str]) -> Iterator[tuple[str, str]]:
    for note in notes:
        if _puts_plays_first(note):
            continue
        for sign, meaning in _KEY_ENTRY.findall(note):
            words = words_of(meaning)
            if sign.lower() != "hit" and words and all(word in _LETTERS for word in words):
                yield sign.lower(), meaning.strip()


def _puts_plays_first(note: str) -> bool:
    """Whether it goes like "Hit: H, Stand: S", in which "H, Stand" only looks like an entry."""
    words = re.findall(r"[a-z]+", note.lower())
    for before, word in pairwise(["key", *words]):
        if word in _LETTERS and (word == "hit" or len(word) > 3):
            return before == "key" or len(before) > 3
    return False
