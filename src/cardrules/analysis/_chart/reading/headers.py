"""The two shapes of a chart: a hand to a line, and a cell to a line."""

import re
from typing import NamedTuple

from cardrules._rules.table_rules import TableRules
from cardrules._values.errors import Unfit
from cardrules._values.wording import quoted
from cardrules.analysis._chart.cells import columns_of
from cardrules.analysis._chart.csv_format import HAND
from cardrules.analysis._chart.notation import tidy
from cardrules.analysis._chart.reading.labels import column_named, hands_named, section_named
from cardrules.analysis._chart.reading.plays import is_play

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
    """Each heading of the dealer's, with the text under it."""
    overflows: bool = False


class Across(NamedTuple):
    """A header with the dealer's cards across it."""

    rules: TableRules
    headings: list[str]
    places: list[int]
    spaced: bool
    typed: str = ""
    """Its line, with the spaces."""

    def parts(self, fields: list[str]) -> Parts:
        if self.spaced:
            return self._parts_of_words(fields)
        headings, places = self.headings, self.places
        tidied = [tidy(heading) for heading in headings]
        if places[0] == 0 and HAND not in tidied and not is_play(fields[0]):
            # The header has no corner above the labels.
            headings, places = ["", *headings], [place + 1 for place in places]
        fields = self._with_label_joined(fields, places)
        padded = fields + [""] * (len(headings) - len(fields))
        labels = padded[: places[0]] or padded[places[-1] + 1 :]
        if HAND in tidied:
            named = padded[tidied.index(HAND)]
            labels = [*filter(section_named, labels), named]
        cells = [(headings[place], padded[place]) for place in places]
        return Parts(labels, cells, _is_spare_play(padded[len(headings) :]))

    def _with_label_joined(self, fields: list[str], places: list[int]) -> list[str]:
        """A label such as A,7 is cut in two where nobody put it in quotes."""
        first = places[0]
        if first and len(fields) > places[-1] + 1 and not is_play(fields[first]):
            label = ",".join(fields[first - 1 : first + 1])
            if fields[first] and hands_named(self.rules, label):
                return [*fields[: first - 1], label, *fields[first + 1 :]]
        return fields

    def _parts_of_words(self, words: list[str]) -> Parts:
        headings = [self.headings[place] for place in self.places]
        sizes = range(min(len(words), _WORDS_IN_A_LABEL), 0, -1)
        size = next(
            (size for size in sizes if hands_named(self.rules, " ".join(words[:size]))),
            max(len(words) - len(headings), 0),
        )
        texts = words[size:] + [""] * len(headings)
        cells = list(zip(headings, texts, strict=False))
        return Parts([" ".join(words[:size])], cells, _is_spare_play(texts[len(headings) :]))


def _is_spare_play(beyond: list[str]) -> bool:
    """Whether a line goes on with a play, and not with a note or a key such as "H,Hit"."""
    first, second, *_ = *beyond, "", ""
    return is_play(first) and not len(first) < 3 <= len(second)


class Down(NamedTuple):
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
        labels = [self._label(self.headings[place], padded[place]) for place in self.hand]
        return Parts(labels, [(padded[self.dealer], padded[self.play])])

    @staticmethod
    def _label(heading: str, text: str) -> str:
        """The text, or for a true flag such as ``is_soft`` the kind of hand that it stands for."""
        if (flag := _FLAG_HEADING.fullmatch(heading)) and text.lower() in ("true", "yes", "1"):
            return "soft" if flag[1] else "pair"
        return "" if text.lower() in _NOTHING or (flag and text == "0") else text


def across(rules: TableRules, fields: list[str], spaced: bool) -> Across | None:
    """The header that these fields are, if they name every column."""
    if len(fields) < len(columns_of(rules)):
        return None
    places = [place for place, field in enumerate(fields) if column_named(rules, field) is not None]
    if spaced:  # A number among the corner's words, as in "6 decks", is no column.
        places = [place for at, place in enumerate(places) if places[-1] - place < len(places) - at]
    if len({column_named(rules, fields[place]) for place in places}) < len(columns_of(rules)):
        return None
    return Across(rules, fields, places, spaced)


def down(rules: TableRules, fields: list[str]) -> Down | None:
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
            raise Unfit(
                f"both {quoted(fields[one])} and {quoted(fields[others[0]])} could be the column "
                "to read: keep one"
            )
    return Down(rules, headings, hand, dealers[0], plays[0])


def unheaded(rules: TableRules, fields: list[str]) -> Down | None:
    """The shape of a line that is a hand, a dealer's card and a play, whatever stands above it."""
    match fields:
        case [hand, dealer, play] if hands_named(rules, hand) and is_play(play):
            if column_named(rules, dealer) is not None:
                return Down(rules, [HAND, "dealer", "play"], [0], 1, 2)
    return None
