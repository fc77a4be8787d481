"""Puts a chart together from its lines, so that every cell is found with one meaning."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import PurePath

from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.errors import BadValue
from cardrules._values.wording import quoted
from cardrules.analysis._chart.cells import Cell, Row, columns_of, rows_of
from cardrules.analysis._chart.notation import Contents, Entry, cell_label, row_label, rows_among
from cardrules.analysis._chart.reading.assumptions import Assumptions, first_few
from cardrules.analysis._chart.reading.labels import Hands
from cardrules.analysis._chart.reading.layout import HandLine, Layout, layout_of
from cardrules.analysis._chart.reading.meaning import LOOKALIKES, Dialect
from cardrules.analysis._chart.reading.plays import key_in, surrenders

# Printed charts leave out totals this far below the target (hard 8 and soft 12, at 21)...
_ALWAYS_HITS = {"hard": 13, "soft": 9}
# ...and this far above the dealer's standing total (hard 17 and soft 19).
_ALWAYS_STANDS = {"hard": 0, "soft": 2}
_NEVER_SPLIT = (5, 10)

Sources = Mapping[Cell, Mapping[str, str]]
"""For each cell, every text that it is given, and the line that gives it."""


def read_table(texts: Mapping[str, str], rules: TableRules, assumptions: Assumptions) -> Contents:
    """Read one chart from the texts of its files, by name."""
    layouts = list(_layouts(texts, rules, assumptions))
    key = key_in(note for layout in layouts for note in layout.notes)
    lines = _pairs_by_card(rules, [line for layout in layouts for line in layout.plays])
    sources = _sources(rules, lines, key, assumptions)
    dialect = Dialect(
        rules,
        texts=[(cell, text) for cell in sources for text in sources[cell]],
        own_layout=any(layout.is_own for layout in layouts),
    )
    entries = {cell: _agreed(dialect, cell, given) for cell, given in sources.items()}
    for cell, given in sources.items():
        if dialect.is_unedited and any(text.lower() in LOOKALIKES for text in given):
            assumptions.add(
                "'Sr' and 'S/P' are read as stand, as to_csv meant them",
                cell_label(rules, cell),
                "write S to stand, R to surrender or P to split",
            )
    entries |= _left_out(rules, entries)
    lines = [line for layout in layouts for line in layout.surrender_table]
    _add_surrenders(rules, entries, _sources(rules, lines, {}, assumptions), assumptions)
    offers = {kind: table for layout in layouts for kind, table in layout.offers.items()}
    return Contents(rules=rules, entries=entries, offers=offers)


def heading_in(path: str) -> str:
    """The part of a chart that a file is named for, as "soft_totals.csv" is, or else ""."""
    words = set(re.findall(r"(hard|soft|pair|split|surrender)(?!\d)", PurePath(path).stem.lower()))
    return words.pop() if len(words) == 1 else "pair" if words == {"pair", "split"} else ""


def _layouts(texts: Mapping[str, str], rules: TableRules, assumed: Assumptions) -> Iterator[Layout]:
    for path, text in texts.items():
        prefix = f"{PurePath(path).name}, " if len(texts) > 1 else ""
        try:
            layout = layout_of(text, heading_in(path) if prefix else "", rules, assumed)
        except BadValue as error:
            raise BadValue(f"{prefix}{error}") from None
        plays = [line._replace(where=prefix + line.where) for line in layout.plays]
        yield layout._replace(plays=plays)


def _pairs_by_card(rules: TableRules, lines: list[HandLine]) -> list[HandLine]:
    """A "pair 16" shows that the chart names pairs by their totals, so "pair 8" is two fours."""
    cards = [*rules.points.values(), *(card.points for card in rules.custom_cards if card.points)]
    pairs = {line.hands.first.value for line in lines if line.hands.first.kind == "pair"}
    if pairs <= {points[0] for points in cards}:
        return lines

    def halved(hands: Hands) -> Hands:
        halves = [total // 2 for total in hands.values if total % 2 == 0]
        return hands._replace(values=halves) if halves and hands.first.kind == "pair" else hands

    return [line._replace(hands=halved(line.hands)) for line in lines]


def _add_surrenders(
    rules: TableRules, entries: dict[Cell, Entry], table: Sources, assumptions: Assumptions
) -> None:
    for cell in (cell for cell in table if any(map(surrenders, table[cell]))):
        if not (actions := entries[cell].actions):
            raise BadValue(f"{cell_label(rules, cell)} has no play beside surrender: give it one")
        entries[cell] = entries[cell]._replace(actions=(Action.SURRENDER, *actions))
        pair = Cell(Row("pair", cell.row.value // 2), cell.dealer)
        has_own_play = pair in entries and entries[pair].actions and pair not in table
        if has_own_play and (cell.row.kind, cell.row.value) == ("hard", 2 * pair.row.value):
            assumptions.add(
                "a total's surrender is not applied to a pair that has its own play",
                cell_label(rules, pair),
                "give the pair a line among the surrenders",
            )


def _sources(
    rules: TableRules, lines: list[HandLine], key: Mapping[str, str], assumptions: Assumptions
) -> Sources:
    sources: defaultdict[Cell, dict[str, str]] = defaultdict(dict)
    first_cards = {
        row
        for line in lines
        if line.hands.first.cards == 1
        for row in rows_among(rules, *line.hands)
    }
    for line in lines:
        rows = rows_among(rules, *line.hands)
        # Printed charts have a row for 21 whether or not the table asks about it.
        if not rows and line.hands.first.value != rules.target:
            assumptions.never_asked(rules, line.label)
        for row in rows:
            if row in first_cards and line.hands.first.cards is None:
                continue  # A total stands for a hand of one card only if that has no line.
            for column, text in line.cells:
                sources[Cell(row, column)].setdefault(key.get(text.lower(), text), line.where)
    return sources


def _agreed(dialect: Dialect, cell: Cell, given: Mapping[str, str]) -> Entry:
    """The one meaning of all the texts that a cell is given."""
    label = cell_label(dialect.rules, cell)
    meanings: dict[Entry, str] = {}
    for text, where in given.items():
        try:
            meanings.setdefault(dialect.entry(cell, text), text)
        except BadValue as error:
            raise BadValue(f"{where}: {label}: {error}") from None
    if len(meanings) > 1:
        one, other, *_ = meanings.values()
        raise BadValue(
            f"{given[one]}: two columns give {label}, as {quoted(one)} and {quoted(other)}: "
            "make them agree, or keep one"
            if given[one] == given[other]
            else f"{given[other]}: {label} is {quoted(other)} here and {quoted(one)} on "
            f"{given[one]}: keep one, or label them apart, like 'hard 16' and 'soft 16'"
        )
    return next(iter(meanings))


def _left_out(rules: TableRules, found: Collection[Cell]) -> dict[Cell, Entry]:
    """Fill in the rows that printed charts leave out, and refuse any other gap."""
    given = {cell.row for cell in found}
    filled: dict[Cell, Entry] = {}
    missing: list[str] = []
    for row in rows_of(rules):
        cells = [Cell(row, column) for column in columns_of(rules)]
        if row in given:
            missing += [cell_label(rules, cell) for cell in cells if cell not in found]
        elif (actions := _usual_play(rules, row, given)) is None:
            missing.append(row_label(rules, row))
        else:
            filled |= dict.fromkeys(cells, Entry(actions, early=False))
    if missing:
        raise BadValue(
            f"there are no plays for {first_few(missing)}: add them, give all of the chart's files "
            f"together, or check that this is a chart for {quoted(rules.name)}"
        )
    return filled


def _usual_play(rules: TableRules, row: Row, given: set[Row]) -> tuple[Action, ...] | None:
    values = [other.value for other in given if (other.kind, other.doubled) == (row.kind, False)]
    if row.doubled or not values:
        return None
    if row.kind == "pair":
        return () if row.value in _NEVER_SPLIT else None
    # A gap between two rows is damage, so only the ends are filled in. Other games than the usual
    # one may double a low total or hit a high one, which is worth points of edge.
    if row.value < min(values) and row.value <= rules.target - _ALWAYS_HITS[row.kind]:
        return (Action.HIT,) if rules.dealer_up_cards and row.cards != 1 else None
    if row.value > max(values) and row.value >= rules.dealer_stands_on + _ALWAYS_STANDS[row.kind]:
        return (Action.STAND,) if rules.dealer_up_cards == 1 else None
    return None
