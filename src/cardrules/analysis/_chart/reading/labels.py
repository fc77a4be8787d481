"""Reads the labels that people give to a hand, a section of a chart and the dealer's card."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from cardrules._rules.scoring import score_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import to_rank
from cardrules._values.errors import InvalidCard
from cardrules.analysis._chart.cells import Row, RowKind, rows_of
from cardrules.analysis._chart.notation import Columns, column_spelt, in_halves, row_label, tidy

_LONGEST_LABEL = 60
_KINDS: dict[str, RowKind] = {"h": "hard", "s": "soft", "p": "pair"}
_SURRENDER = re.compile(r"(?:#+ ?)?(?:late )?surrender ?(.*)")
_PUNCTUATION = str.maketrans(
    {"\N{EN DASH}": "-", "\N{EM DASH}": "-", "\N{MINUS SIGN}": "-", "≤": "<=", "≥": ">=", "_": " "}
    | dict.fromkeys("'\N{RIGHT SINGLE QUOTATION MARK}[]():")
)

_SECTION = re.compile(
    r"(?:#+ ?)?(?:players? |your )?(hard|soft|pair|split)(?:s|ting)?"
    r"(?: ?(?:total|hand|splitting|split)s?)?(?: ?[/\\] ?dealer.*)?"
)
_QUALIFIED = re.compile(r"(?P<doubled>doubled )?(?P<hands>.+?)(?: with (?P<cards>\d{1,3}) cards?)?")
_KIND_FIRST = re.compile(r"(?P<kind>hard|soft|pairs?(?: of)?|split|[hsp])[ -]?(?P<rest>.+)")
_KIND_LAST = re.compile(r"(?P<rest>.+?) ?(?P<kind>hard|soft|pair|(?<=\d)[hp])")
_CARD = r"(1[01]|[1-9atjqk]|ace|ten|jack|queen|king)"
_TWO_CARDS = re.compile(rf"{_CARD}( ?[-,/+&;] ?| |){_CARD}")
_AT_LEAST = re.compile(r"(.+?) ?(?:\+|plus|(?:or|and|&) (?:more|up|higher|above|over|greater))")
_AT_MOST = re.compile(r"(.+?)(?:-| (?:or|and|&) (?:less|lower|below|under|fewer))")
_AND = " (?:or|and|&) "
_COMPARED = re.compile(r"(?P<sign>[<>])(?P<equal>=?) ?(?P<rest>.+)")
_DEALER_WORDS = re.compile(r"^(?:dealers?|up ?card|vs?\.?|d(?=\d))[ -]?")


class Hands(NamedTuple):
    """The rows that a label names. They are like ``first``, with each of ``values``."""

    first: Row
    values: Collection[int]


def _normalised(label: str) -> str:
    if len(label) > _LONGEST_LABEL:
        return ""
    return tidy(normalize("NFKC", label).translate(_PUNCTUATION))


def section_named(text: str) -> RowKind | None:
    """The kind of hand that a heading such as "Soft totals" announces."""
    if match := _SECTION.fullmatch(_normalised(text)):
        return _kind(match[1])
    return None


def _kind(word: str) -> RowKind:
    return "pair" if word == "split" else _KINDS[word[0]]


def after_surrender(label: str) -> str | None:
    """The rest of a label that starts with "surrender", which is empty for a heading."""
    return match[1] if (match := _SURRENDER.fullmatch(_normalised(label))) else None


@lru_cache(maxsize=1024)
def hands_named(rules: TableRules, label: str, section: RowKind | None = None) -> Hands | None:
    """The hands of a row's label. A bare number is of the section's kind, or else hard."""
    if row := own_labels(rules).get(label):
        return Hands(row, (row.value,))
    match = _QUALIFIED.fullmatch(in_halves(rules, _normalised(label)))
    if not match or not (hands := _list(rules, match["hands"], section or "hard")):
        return None
    cards = int(match["cards"]) if match["cards"] else None
    return Hands(hands.first._replace(cards=cards, doubled=bool(match["doubled"])), hands.values)


@lru_cache(maxsize=32)
def own_labels(rules: TableRules) -> dict[str, Row]:
    return {row_label(rules, row): row for row in rows_of(rules)}


def _list(rules: TableRules, text: str, kind: RowKind) -> Hands | None:
    """One span of hands, or several of one kind, as in "8-8 or A-A" and "2-2, 3-3"."""
    if whole := _span(rules, text, kind):
        return whole
    head, *tail = re.split(_AND if re.search(_AND, text) else "[,;/] |/", text)
    if not tail or not (hands := _span(rules, head.strip(), kind)):
        return None
    spans = [hands, *(_span(rules, part.strip(), hands.first.kind) for part in tail)]
    alike = [span.values for span in spans if span and span.first.kind == hands.first.kind]
    return Hands(hands.first, frozenset[int]().union(*alike)) if len(alike) == len(spans) else None


def _span(rules: TableRules, text: str, kind: RowKind) -> Hands | None:
    """One hand, or a range such as "13-16", "17+", "8 or less" or "<9"."""
    if row := _hand(rules, text, kind):
        return Hands(row, (row.value,))
    if (match := _AT_LEAST.fullmatch(text)) and (row := _hand(rules, match[1], kind)):
        return Hands(row, range(row.value, rules.target + 1))
    if (match := _AT_MOST.fullmatch(text)) and (row := _hand(rules, match[1], kind)):
        return Hands(row, range(row.value + 1))
    if (match := _COMPARED.search(text)) and (
        row := _hand(rules, text[: match.start()] + match["rest"], kind)
    ):
        step = 0 if match["equal"] else 1
        if match["sign"] == "<":
            return Hands(row, range(row.value + 1 - step))
        return Hands(row, range(row.value + step, rules.target + 1))
    for dash in re.finditer(r" ?(?:-|to) ?", text):
        if first := _hand(rules, text[: dash.start()], kind):
            end = text[dash.end() :]
            # The end of "A8-10" is a second card, and that of "soft 19-21" a total.
            by_cards = text.startswith("a") and first.kind == "soft" and end.isdecimal()
            last = _hand(rules, f"a{end}" if by_cards else end, first.kind)
            if last and last.kind == first.kind:
                low, high = sorted((first.value, last.value))
                return Hands(first, range(low, high + 1))
    return None


def _hand(rules: TableRules, text: str, section: RowKind) -> Row | None:
    text = re.sub(r"(?<=\d)[.,]0+$", "", text)  # A spreadsheet's "16.0".
    if match := _KIND_FIRST.fullmatch(text) or _KIND_LAST.fullmatch(text):
        kind = _kind(match["kind"])
        if row := _by_value(rules, match["rest"].removesuffix("s"), kind):
            return row
        row = _by_cards(rules, match["rest"])
        return row if row and row.kind == kind else None
    if text.endswith("s"):  # "8s" are a pair, and "18S" is soft.
        return _by_value(rules, text[:-1], "pair" if _points(rules, text[:-1]) else "soft")
    if text in ("bj", "blackjack"):
        return Row("soft", rules.target)
    total = _by_value(rules, text, section)
    # "11" is a total, and "22" two cards.
    return total if total and total.value <= rules.target else _by_cards(rules, text) or total


def _by_value(rules: TableRules, text: str, kind: RowKind) -> Row | None:
    if kind != "pair":
        return Row(kind, int(text)) if text.isdecimal() else None
    if points := _points(rules, text):
        return Row("pair", points[0])
    # No card is worth this much, so it is the pair's total, which the reader halves.
    is_total = text.isdecimal() and int(text) in range(2, rules.target + 1, 2)
    return Row("pair", int(text)) if is_total else None


def _by_cards(rules: TableRules, text: str) -> Row | None:
    if not (match := _TWO_CARDS.fullmatch(text)):
        return None
    one, joint, other = _points(rules, match[1]), match[2].strip(), _points(rules, match[3])
    if not one or not other:
        return None
    if one == other:
        return Row("pair", one[0])
    if (joint == "-" or text.isdecimal()) and (match[1] + match[3]).isdecimal():
        return None  # "5-8" is a span, and "23" a total.
    score = score_of((one, other), rules.target)
    return Row("soft" if score.soft else "hard", score.total)


def _points(rules: TableRules, card: str) -> tuple[int, ...] | None:
    """The points of a card that is named by its rank, or by its points, as "11" names the ace."""
    if card.isdecimal():
        custom = (each.points for each in rules.custom_cards if each.points)
        worth = [points for points in (*rules.points.values(), *custom) if int(card) in points]
        return min(worth, key=lambda points: points[0] != int(card), default=None)
    try:
        return rules.points[to_rank(card)] if card.isalpha() else None
    except InvalidCard:
        return None


@lru_cache(maxsize=1024)
def column_named(rules: TableRules, heading: str, columns: Columns | None = None) -> str | None:
    """The column of a heading such as "10", "Jack", "vs 6" or "10/J/Q/K"."""
    if not (text := _DEALER_WORDS.sub("", _normalised(heading)).removesuffix(".")):
        return None
    for spellings in ([text], re.split(r"[-/, ]+", text)):
        first, *others = {column_spelt(rules, spelling, columns) for spelling in spellings}
        if first is not None and not others:
            return first
    return None
