"""A chart's header, which says whether each line holds a hand's row or a single cell."""

import re
from typing import NamedTuple

from cardrules._rules.table_rules import TableRules
from cardrules._values.errors import BadValue
from cardrules._values.wording import quoted
from cardrules.analysis._chart.cells import columns_of
from cardrules.analysis._chart.csv_format import HAND
from cardrules.analysis._chart.notation import tidy
from cardrules.analysis._chart.reading.labels import column_named, hands_named, section_named
from cardrules.analysis._chart.reading.plays import is_play

TOO_MANY_CELLS = "it has more cells than the header: take the spare ones out"

_WORDS_IN_A_LABEL = 6
_PLAY_HEADING = re.compile(r"(?<!dis)(?:action|play|move|decision|strategy)$")
_DEALER_HEADING = re.compile(r"dealer|up.?card|^up$|^vs")
_HAND_HEADING = re.compile(r"hand|player|total|type|kind|category|hard|soft|usable|pair")
_FLAG_HEADING = re.compile(r"(?:is.?)?(?:(soft|usable.?ace)|pair)")
_NOTHING = ("", "na", "n/a", "none", "null", "nan", "-")


class Parts(NamedTuple):
    """One line, sorted by what its fields are for."""

    labels: list[str]
    """The hand's label, perhaps among a row number or the hand's kind."""
    cells: list[tuple[str, str]]
    """Each dealer's card as it is headed, with the text under it."""
    overflows: bool = False
    """Whether the line has more plays than the header has columns."""


class GridHeader(NamedTuple):
    """A header with the dealer's cards across it."""

    rules: TableRules
    headings: list[str]
    indexes: list[int]
    """The indexes of the headings that are dealer's cards."""
    spaced: bool
    """Whether only spaces separate the fields."""
    typed: str = ""
    """The header's line, with its spaces."""

    def parts(self, fields: list[str]) -> Parts:
        if self.spaced:
            return self._parts_of_words(fields)
        headings, indexes = self.headings, self.indexes
        tidied = [tidy(heading) for heading in headings]
        if indexes[0] == 0 and HAND not in tidied and not is_play(fields[0]):
            # The header has no corner above the labels.
            headings, indexes = ["", *headings], [index + 1 for index in indexes]
        fields = self._with_label_joined(fields, indexes)
        padded = fields + [""] * (len(headings) - len(fields))
        labels = padded[: indexes[0]] or padded[indexes[-1] + 1 :]
        if HAND in tidied:
            named = padded[tidied.index(HAND)]
            labels = [*filter(section_named, labels), named]
        cells = [(headings[index], padded[index]) for index in indexes]
        return Parts(labels, cells, _is_spare_play(padded[len(headings) :]))

    def _with_label_joined(self, fields: list[str], indexes: list[int]) -> list[str]:
        """Rejoin a label such as A,7, which was cut in two because it had no quotes."""
        first = indexes[0]
        if first and len(fields) > indexes[-1] + 1 and not is_play(fields[first]):
            label = ",".join(fields[first - 1 : first + 1])
            if fields[first] and hands_named(self.rules, label):
                return [*fields[: first - 1], label, *fields[first + 1 :]]
        return fields

    def _parts_of_words(self, words: list[str]) -> Parts:
        headings = [self.headings[index] for index in self.indexes]

        def is_label(size: int) -> bool:
            label = " ".join(words[:size])
            return any(hands_named(self.rules, label, section) for section in (None, "pair"))

        sizes = range(min(len(words), _WORDS_IN_A_LABEL), 0, -1)
        size = next(filter(is_label, sizes), max(len(words) - len(headings), 0))
        texts = words[size:] + [""] * len(headings)
        cells = list(zip(headings, texts, strict=False))
        return Parts([" ".join(words[:size])], cells, _is_spare_play(texts[len(headings) :]))


def _is_spare_play(beyond: list[str]) -> bool:
    """Whether a line goes on with a play, and not with a note or a key such as "H,Hit"."""
    first, second, *_ = *beyond, "", ""
    return is_play(first) and not len(first) < 3 <= len(second)


class ListHeader(NamedTuple):
    """A header with one column for the dealer's card and one for the play."""

    rules: TableRules
    headings: list[str]
    hand: list[int]
    dealer: int
    play: int

    def parts(self, fields: list[str]) -> Parts:
        if (spare := len(fields) - len(self.headings)) > 0:  # A label such as A,7 or "hard 16".
            start, end = self.hand[-1], self.hand[-1] + spare + 1
            if hands_named(self.rules, label := " ".join(fields[start:end])):
                fields = [*fields[:start], label, *fields[end:]]
        padded = fields + [""] * (len(self.headings) - len(fields))
        labels = [self._label(self.headings[index], padded[index]) for index in self.hand]
        return Parts(labels, [(padded[self.dealer], padded[self.play])])

    @staticmethod
    def _label(heading: str, text: str) -> str:
        """The text, or for a true flag such as ``is_soft`` the kind of hand that it stands for."""
        if (flag := _FLAG_HEADING.fullmatch(heading)) and text.lower() in ("true", "yes", "1"):
            return "soft" if flag[1] else "pair"
        return "" if text.lower() in _NOTHING or (flag and text == "0") else text


def grid_header(rules: TableRules, fields: list[str], spaced: bool) -> GridHeader | None:
    """The header that these fields are, if they name every column."""
    if len(fields) < len(columns_of(rules)):
        return None
    indexes = [at for at, field in enumerate(fields) if column_named(rules, field) is not None]
    if spaced:  # A number among the corner's words, as in "6 decks", is no column.
        indexes = [at for nth, at in enumerate(indexes) if indexes[-1] - at < len(indexes) - nth]
    if len({column_named(rules, fields[index]) for index in indexes}) < len(columns_of(rules)):
        return None
    return GridHeader(rules, fields, indexes, spaced)


def list_header(rules: TableRules, fields: list[str]) -> ListHeader | None:
    """The header that these fields are, if they name the hand, the dealer's card and the play."""
    headings = [tidy(field) for field in fields]
    plays = [at for at, name in enumerate(headings) if _PLAY_HEADING.search(name)]
    dealers = [at for at, name in enumerate(headings) if _DEALER_HEADING.search(name)]
    hand = [at for at, name in enumerate(headings) if _HAND_HEADING.search(name)]
    hand = [at for at in hand if at not in plays + dealers]
    if not (hand and dealers and plays) or set(dealers) & set(plays):
        return None
    for one, *others in (dealers, plays):
        if others:
            raise BadValue(
                f"both {quoted(fields[one])} and {quoted(fields[others[0]])} could be the column "
                "to read: keep one"
            )
    return ListHeader(rules, headings, hand=hand, dealer=dealers[0], play=plays[0])


def implied_header(rules: TableRules, fields: list[str]) -> ListHeader | None:
    """The header that a line of a hand, a dealer's card and a play implies."""
    match fields:
        case [hand, dealer, play] if hands_named(rules, hand) and is_play(play):
            if column_named(rules, dealer) is not None:
                return ListHeader(rules, [HAND, "dealer", "play"], hand=[0], dealer=1, play=2)
    return None
