"""How a chart's rows, columns and cells are written, and the spellings that are read back."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from cardrules._rules.scoring import total_in_words
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Rank, to_rank
from cardrules._values.errors import BadValue
from cardrules._values.wording import listed, quoted
from cardrules.analysis._chart.cells import (
    Cell,
    Grid,
    Row,
    RowKind,
    choices_by_row,
    column_of_card,
    columns_of,
    name_of,
    rows_of,
)

Columns = tuple[str, ...]

ACTIONS = {
    "H": Action.HIT,
    "S": Action.STAND,
    "D": Action.DOUBLE,
    "P": Action.SPLIT,
    "R": Action.SURRENDER,
}
EARLY = "E"
DASH = "-"
NO_UP_CARD = "any"

_LETTERS = {action: letter for letter, action in ACTIONS.items()}
_ROW = re.compile(
    r"(?P<doubled>doubled )?(?:(?P<kind>hard|soft|pair)(?: of)? ?)?"
    r"(?P<low>[0-9]{1,3}|[atjqk]|ace)s?"
    r"(?: ?(?:-|\N{EN DASH}|to) ?(?P<high>[0-9]{1,3})|(?P<up>\+))?"
    r"(?: with (?P<cards>[0-9]{1,3}) cards?)?"
)
_HALF = re.compile(r"(?<![0-9])([0-9]{0,3}?) ?(?:½|1[/\N{FRACTION SLASH}]2|[.,]50*)(?![0-9])")
_POINTS = re.compile(r"(?<![0-9])(?:([0-9]{0,3})½|([0-9]{1,3})(?:[.,]0+)?(?![0-9]| cards?))")


class Entry(NamedTuple):
    """One cell's actions, and whether it surrenders before the peek."""

    actions: tuple[Action, ...]
    early: bool


class Contents(NamedTuple):
    """Everything that was read from a chart's file."""

    rules: TableRules
    entries: Mapping[Cell, Entry]
    offers: Mapping[TurnKind, Mapping[Cell, int]]


def tidy(text: object) -> str:
    """The text in lower case, with single spaces."""
    return " ".join((quoted(text) if isinstance(text, int) else str(text)).lower().split())


def in_halves(rules: TableRules, label: str) -> str:
    """The label with its totals as the rules count them: "hard 15" for "hard 7½" or "hard 7.5"."""
    if not rules.half_points:
        return label

    def halves(number: re.Match[str]) -> str:
        return str(2 * int(number[2]) if number[2] else 2 * int(number[1] or 0) + 1)

    return _POINTS.sub(halves, _with_half_signs(label))


def _with_half_signs(label: str) -> str:
    return _HALF.sub(
        lambda half: half[0][: half[0].startswith(" ")] + f"{half[1].lstrip('0')}½", label
    )


def row_label(rules: TableRules, row: Row) -> str:
    aces = row.kind == "pair" and row.value == rules.points[Rank.ACE][0]
    return "pair A" if aces else name_of(row, total_in_words(rules, row.value))


def read_row(rules: TableRules, label: object) -> tuple[Row, range]:
    """The first row that a label names, and its span of values: ``hard 13-16`` has four."""
    if isinstance(label, Row):
        return label, range(label.value, label.value + 1)
    match = _ROW.fullmatch(in_halves(rules, tidy(label)))
    if not match or not (match["low"].isdigit() or match["kind"] == "pair"):
        raise not_a_hand(label)
    low = int(match["low"]) if match["low"].isdigit() else rules.points[to_rank(match["low"])][0]
    high = rules.target if match["up"] else int(match["high"] or low)
    kinds: dict[str, RowKind] = {"soft": "soft", "pair": "pair"}
    cards = int(match["cards"]) if match["cards"] else None
    row = Row(kinds.get(match["kind"], "hard"), low, cards, bool(match["doubled"]))
    return row, range(low, high + 1)


def not_a_hand(label: object) -> BadValue:
    return BadValue(
        f"{quoted(label)} is not a hand: write it like 'hard 16', 'soft 18', 'pair 8', "
        "'pair A', 'hard 13-16' or 'hard 17+'"
    )


def rows_named(rules: TableRules, label: object) -> list[Row]:
    """The rows that a label covers. Without a number of cards, it covers every number."""
    first, values = read_row(rules, label)
    if rows := rows_among(rules, first, values):
        return rows

    def distance(row: Row) -> tuple[bool, bool, int]:
        return row.kind != first.kind, row.doubled != first.doubled, abs(row.value - first.value)

    nearest = min(rows_of(rules), key=distance, default=None)
    advice = f": the nearest row is {row_label(rules, nearest)!r}" if nearest else ""
    raise BadValue(f"these rules never ask a player about {quoted(label)}{advice}")


def rows_among(rules: TableRules, first: Row, values: Collection[int]) -> list[Row]:
    return [
        row
        for row in rows_of(rules)
        if (row.kind, row.doubled) == (first.kind, first.doubled)
        and row.value in values
        and first.cards in (None, row.cards)
    ]


def column_label(column: str) -> str:
    return column or NO_UP_CARD


def cell_label(rules: TableRules, cell: Cell) -> str:
    return row_label(rules, cell.row) + (f" against {cell.dealer}" if cell.dealer else "")


def read_column(rules: TableRules, label: object) -> str:
    if (column := column_spelt(rules, tidy(label) or NO_UP_CARD)) is None:
        raise not_a_column(rules, label)
    return column


def not_a_column(rules: TableRules, label: object) -> BadValue:
    choices = listed(repr(column_label(column)) for column in columns_of(rules))
    return BadValue(f"{quoted(label)} is not what the dealer shows here: use {choices}")


def column_spelt(rules: TableRules, spelling: str, columns: Columns | None = None) -> str | None:
    """The column that a spelling names, among ``columns`` or else those of the plays."""
    spelling = _with_half_signs(spelling) if rules.half_points else spelling
    spelling = re.sub(r"(?<=[0-9])[.,]0+$", "", spelling)  # A spreadsheet's "10.0".
    spelling = re.sub(r"^s ?(?=[0-9])", "soft ", spelling)
    return _columns_by_spelling(rules, columns or columns_of(rules)).get(spelling)


@lru_cache(maxsize=32)
def _columns_by_spelling(rules: TableRules, columns: Columns) -> dict[str, str]:
    """A column's own label wins over a hard total, and that over a card."""
    labels = {column_label(column).lower(): column for column in columns}
    totals = {label.removeprefix("hard "): column for label, column in labels.items()}
    ranks = {name.lower(): rank for rank in Rank for name in (rank.value, rank.name)}
    ranks |= {"t": Rank.TEN} | {total_in_words(rules, n): Rank.ACE for n in rules.points[Rank.ACE]}
    up_cards = {name: column_of_card(rules, rank).lower() for name, rank in ranks.items()}
    return {name: labels[up] for name, up in up_cards.items() if up in labels} | totals | labels


def cell_text(chart: Grid, cell: Cell) -> str:
    """The cell as it is printed, without the fallbacks that these rules never reach."""
    undecided = set(choices_by_row(chart.rules)[cell.row])
    reached = []
    for action in chart.cells.get(cell, ()):
        if decided := {legal for legal in undecided if action in legal}:
            reached.append(action)
            undecided -= decided
    return entry_text(Entry(tuple(reached), cell in chart.early_surrender))


def entry_text(entry: Entry) -> str:
    """The entry as letters, such as ``Dh``."""
    letters = (EARLY if entry.early else "") + "".join(map(_LETTERS.__getitem__, entry.actions))
    return "S/P" if letters == "SP" else letters.capitalize() or DASH  # "Sp" reads as "split".


def legend(chart: Grid) -> dict[str, str]:
    """What each letter that these rules can need stands for, in the table's own words."""
    rules = chart.rules
    offered = {a for choices in choices_by_row(rules).values() for legal in choices for a in legal}
    words = {letter: rules.term(action) for letter, action in ACTIONS.items() if action in offered}
    if chart.early_surrender:
        words[EARLY] = f"{rules.term(Action.SURRENDER)} before the peek"
    return words
