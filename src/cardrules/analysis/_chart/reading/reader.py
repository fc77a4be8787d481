"""Putting a chart together from its lines, so that every cell is found with one meaning."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.errors import Unfit
from cardrules._values.wording import quoted
from cardrules.analysis._chart.cells import Cell, Row, columns_of, rows_of
from cardrules.analysis._chart.notation import Contents, Entry, cell_label, row_label, rows_among
from cardrules.analysis._chart.reading.assumptions import Assumptions, first_few
from cardrules.analysis._chart.reading.layout import Written, layout_of
from cardrules.analysis._chart.reading.meaning import Interpreter
from cardrules.analysis._chart.reading.plays import key_in, letters_of, surrenders

# Printed charts leave out totals this far below the target (hard 8 and soft 12, at 21)...
_ALWAYS_HITS = {"hard": 13, "soft": 9}
# ...and this far above the dealer's standing total (hard 17 and soft 19).
_ALWAYS_STANDS = {"hard": 0, "soft": 2}
_NEVER_SPLIT = (5, 10)


class Source(NamedTuple):
    """Where a cell is given, and how."""

    line: int
    text: str


def read_table(text: str, rules: TableRules, assumptions: Assumptions) -> Contents:
    layout = layout_of(text, rules, assumptions)
    sources = _sources(rules, layout.written, assumptions)
    key = key_in(layout.notes)
    _doubt_key(key, assumptions)
    if "s" not in key and not _splits(sources):
        _refuse_s_for_split(sources)
        if not layout.ours:
            _doubt_s_for_split(rules, sources, assumptions)
    interpreter = Interpreter(rules, layout.ours, key, _splitting_rows(sources), assumptions)
    entries = {cell: _agreed(interpreter, cell, given) for cell, given in sources.items()}
    entries |= _left_out(rules, entries, assumptions)
    for cell, given in _sources(rules, layout.surrender_table, assumptions).items():
        if any(surrenders(source.text) for source in given):
            entries[cell] = _surrendering(rules, cell, entries[cell])
    return Contents(rules, entries, layout.offers)


def _surrendering(rules: TableRules, cell: Cell, entry: Entry) -> Entry:
    if not entry.actions:
        raise Unfit(f"{cell_label(rules, cell)} has no play beside surrender: give it one")
    return entry._replace(actions=(Action.SURRENDER, *entry.actions))


def _sources(
    rules: TableRules, lines: list[Written], assumptions: Assumptions
) -> dict[Cell, list[Source]]:
    sources: defaultdict[Cell, dict[str, Source]] = defaultdict(dict)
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
            assumptions.add(
                "rows that these rules never ask about are passed over",
                quoted(line.label),
                f"take them out, or check that this is a chart for {quoted(rules.name)}",
            )
        for row in rows:
            if row in first_cards and line.hands.first.cards is None:
                continue  # A total stands for a hand of one card only if that has no line.
            for column, text in line.cells:
                sources[Cell(row, column)].setdefault(text, Source(line.number, text))
    return {cell: list(given.values()) for cell, given in sources.items()}


def _doubt_key(key: Mapping[str, str], assumptions: Assumptions) -> None:
    for sign, meaning in key.items():
        if (usual := letters_of(sign)) and not (letters_of(meaning) or "").startswith(usual[0]):
            assumptions.add(
                f"a note is read as a key, by which {sign.upper()} means {quoted(meaning)}",
                "every such cell",
                "use H, S, D, P and R, and take the note out",
            )


def _splits(sources: Mapping[Cell, list[Source]]) -> bool:
    return any("P" in (letters_of(each.text) or "") for given in sources.values() for each in given)


def _refuse_s_for_split(sources: Mapping[Cell, list[Source]]) -> None:
    texts = [(cell.row.kind, each.text) for cell, given in sources.items() for each in given]
    kinds_with_s = {kind for kind, text in texts if text.upper() == "S"}
    totals_stand = any(letters_of(text) == "S" for kind, text in texts if kind != "pair")
    if kinds_with_s == {"pair"} and totals_stand:
        raise Unfit("only pairs have an S, which may mean split: write P to split, or 'stand'")


def _doubt_s_for_split(
    rules: TableRules, sources: Mapping[Cell, list[Source]], assumptions: Assumptions
) -> None:
    """For a chart with no P: nobody always stands on a pair so low that it cannot bust."""
    highest = (rules.target - _ALWAYS_HITS["hard"]) // 2
    low = [cell for cell in sources if cell.row.kind == "pair" and cell.row.value <= highest]
    varied = {cell.row for cell in low if sources[cell][0].text.upper() != "S"}
    for row in (cell.row for cell in low if cell.row not in varied):
        fix = "write P to split, or 'stand'"
        assumptions.add("nothing is split, and S is read as stand", row_label(rules, row), fix)


def _splitting_rows(sources: Mapping[Cell, list[Source]]) -> frozenset[Row]:
    written: defaultdict[Row, set[str | None]] = defaultdict(set)
    for cell, given in sources.items():
        written[cell.row].add(letters_of(given[0].text))
    return frozenset(row for row, letters in written.items() if letters - {"R", "RP"} == {"P"})


def _agreed(interpreter: Interpreter, cell: Cell, given: list[Source]) -> Entry:
    place = cell_label(interpreter.rules, cell)
    meanings: dict[Entry, Source] = {}
    for source in given:
        try:
            meanings.setdefault(interpreter.entry(cell, source.text), source)
        except Unfit as error:
            raise Unfit(f"line {source.line}: {place}: {error}") from None
    if len(meanings) > 1:
        one, other, *_ = meanings.values()
        if one.line == other.line:
            raise Unfit(
                f"line {one.line}: two columns give {place}, as {quoted(one.text)} and "
                f"{quoted(other.text)}: make them agree, or keep one"
            )
        raise Unfit(
            f"line {other.line}: {place} is {quoted(other.text)} here and {quoted(one.text)} on "
            f"line {one.line}: keep one, or label them apart, like 'hard 16' and 'soft 16'"
        )
    return next(iter(meanings))


def _left_out(
    rules: TableRules, found: Collection[Cell], assumptions: Assumptions
) -> dict[Cell, Entry]:
    """The rows that go without saying. Anything else that is missing is refused."""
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
            assumptions.add(
                f"rows that are left out are read as {actions[0] if actions else 'their total'}",
                row_label(rules, row),
                "add them to choose their plays",
            )
    if missing:
        raise Unfit(
            f"there are no plays for {first_few(missing)}: add them, or check that this is a "
            f"chart for {quoted(rules.name)}"
        )
    return filled


def _usual_play(rules: TableRules, row: Row, given: set[Row]) -> tuple[Action, ...] | None:
    values = [other.value for other in given if (other.kind, other.doubled) == (row.kind, False)]
    if row.doubled or not values:
        return None
    if row.kind == "pair":
        return () if row.value in _NEVER_SPLIT else None
    # A gap between two rows is damage, so only the ends are filled in.
    if row.value < min(values) and row.value <= rules.target - _ALWAYS_HITS[row.kind]:
        return (Action.HIT,)
    if row.value > max(values) and row.value >= rules.dealer_stands_on + _ALWAYS_STANDS[row.kind]:
        return (Action.STAND,)
    return None
