"""Finding a chart's hands and cells among its titles, headings and notes."""

import re
from collections.abc import Callable, Mapping
from itertools import islice
from typing import NamedTuple

from cardrules._rules.table_rules import TableRules
from cardrules._values.action import TurnKind
from cardrules._values.errors import Unfit
from cardrules._values.wording import listed, quoted
from cardrules.analysis._chart.cells import RowKind, columns_of, rows_of
from cardrules.analysis._chart.csv_format import header_of
from cardrules.analysis._chart.notation import row_label
from cardrules.analysis._chart.offers import Answers
from cardrules.analysis._chart.reading.assumptions import Assumptions
from cardrules.analysis._chart.reading.headers import Across, Down, Parts, across, down, unheaded
from cardrules.analysis._chart.reading.labels import (
    Hands,
    after_surrender,
    column_named,
    hands_named,
    own_labels,
    section_named,
)
from cardrules.analysis._chart.reading.lines import (
    DELIMITERS,
    SPACES,
    Line,
    as_typed,
    lines_of,
    trimmed,
)
from cardrules.analysis._chart.reading.offer_tables import offers_apart, read_offers
from cardrules.analysis._chart.reading.plays import is_play, surrenders
from cardrules.analysis._chart.reading.surrender_table import doubt_note, placed, short_header

MAX_LINES_ABOVE_HEADER = 100
DIGITS = "and every program numbers them its own way: write H, S, D, P and R in their place"

_MOST_HEADERS = 5
_NOTE_LABEL = re.compile(r"\W*(?:key|legend|note)", re.IGNORECASE)


class Written(NamedTuple):
    """A line of the chart proper."""

    number: int
    label: str
    hands: Hands
    cells: list[tuple[str, str]]


class Layout(NamedTuple):
    written: list[Written]
    surrender_table: list[Written]
    """Lines that say only where to surrender, over the plays of the others."""
    notes: list[str]
    ours: bool
    """Whether the header and labels are just what ``to_csv`` writes, with nothing beside them."""
    offers: Mapping[TurnKind, Answers]


class Section(NamedTuple):
    """What the last heading said of the lines under it."""

    kind: RowKind | None = None
    surrender: bool = False
    header: Across | None = None
    """Its own, if that names only some of the columns."""


def layout_of(text: str, rules: TableRules, assumptions: Assumptions) -> Layout:
    text = trimmed(text)
    delimiter, start, header = _find_header(text, rules)
    spaced = delimiter == SPACES
    lines, offer_tables = offers_apart(rules, lines_of(text, delimiter), spaced)
    offers = read_offers(rules, offer_tables, spaced, assumptions)
    layout = Layout([], [], [], not spaced and _is_ours(rules, lines), offers)
    section, typed = Section(), as_typed(text)
    for number, fields in lines:
        if number >= start and (repeated := across(rules, fields, spaced)):
            header = repeated._replace(typed=typed[number])
            section = _announced(fields[: header.places[0]], spaced) or section
            section = section._replace(header=None)
            _doubt_numbering(number, fields, assumptions)
            continue
        short = short_header(rules, fields, spaced)
        if short and (_announced(fields[: short.places[0]], spaced) or section).surrender:
            section = Section(surrender=True, header=short._replace(typed=typed[number]))
            start = min(start, number)
            continue
        above = section.header or header
        above = header if above.parts(fields).overflows else above
        parts = above.parts(fields)
        own = _section_of(parts.labels) or section
        try:
            line = _written(rules, number, parts, own.kind) if number >= start else None
            if not line:
                if own.surrender and number >= start:
                    doubt_note(rules, parts, number, assumptions)
                section = _announced(fields, spaced) or section
                layout.notes.append((SPACES if spaced else ",").join(filter(None, fields)))
                continue
            if own.surrender and all(surrenders(text) is not None for _, text in line.cells):
                cells = placed(line.cells, above, number, typed[number], assumptions)
                layout.surrender_table.append(line._replace(cells=cells))
            else:
                layout.written.append(line)
        except Unfit as error:
            raise Unfit(f"line {number}: {error}") from None
        if line.label in own_labels(rules):
            section = section._replace(kind=None)  # Where "soft 13" is spelt out, "13" is hard.
        elif isinstance(above, Across) and own.kind:
            section = own  # A merged cell names the kind on its first line only.
    return layout


def _announced(fields: list[str], spaced: bool) -> Section | None:
    """The section that a heading starts. A key, such as "P,Split", starts none."""
    first, *others = [SPACES.join(fields)] if spaced else [*filter(None, fields)] or [""]
    if any(map(is_play, others)) or after_surrender(first):
        return None
    return _section_of([first])


def _section_of(labels: list[str]) -> Section | None:
    if any(after_surrender(label) is not None for label in labels):
        return Section(surrender=True)
    kinds = set(map(section_named, labels)) - {None}
    return Section(kinds.pop()) if len(kinds) == 1 else None


def _written(rules: TableRules, number: int, parts: Parts, kind: RowKind | None) -> Written | None:
    """The line as part of the chart, or ``None`` for a note."""
    texts = [text for _, text in parts.cells]
    plays = sum(map(is_play, texts))
    for label in reversed(parts.labels):
        if hands := hands_named(rules, after_surrender(label) or label, kind):
            break
    else:
        label = " ".join(filter(None, parts.labels))
        if not all(texts) or 2 * plays <= len(texts) or _is_key(label, texts):
            return None
        if not label:
            raise Unfit("its plays have no label: start the line with its hand, like 'hard 16'")
        raise Unfit(
            f"{quoted(label)} is not a hand: write it like 'hard 16', 'soft 18', 'pair 8', "
            "'pair A', 'hard 13-16' or 'hard 17+'"
        )
    if not any(texts) or (2 * plays < len(texts) and _is_prose(texts)):
        return None
    if parts.overflows:
        raise Unfit("it has more cells than the header: take the spare ones out")
    cells = []
    for heading, text in parts.cells:
        if (column := column_named(rules, heading)) is None:
            raise Unfit(f"{quoted(heading)} is not what the dealer shows: use {_columns(rules)}")
        cells.append((column, text))
    return Written(number, label, hands, cells)


def _is_key(label: str, texts: list[str]) -> bool:
    """Whether these plays are being explained: a key names each once, and a row repeats them."""
    if len(texts) == 1:
        return len(label) <= 3 <= len(texts[0])
    return bool(_NOTE_LABEL.match(label)) or 4 * len(set(texts)) > 3 * len(texts)


def _is_prose(texts: list[str]) -> bool:
    """Whether this is the rest of a note that starts like a hand, as "6 decks" does."""
    wordy = {text for text in texts if re.search(r"[^\W\d]{3}", text) and not is_play(text)}
    return bool(wordy) and (not all(texts) or len(wordy) > 3)


def _doubt_numbering(number: int, fields: list[str], assumptions: Assumptions) -> None:
    if fields == [str(place) for place in range(len(fields))]:
        assumptions.add(
            "the header may only number the columns, and 1 is read as the ace",
            f"line {number}",
            "head them with the dealer's cards, and the ace with A",
        )


def _is_ours(rules: TableRules, lines: list[Line]) -> bool:
    header, *others = [line.fields for line in lines] or [[]]
    labels = [row_label(rules, row) for row in rows_of(rules)]
    return header == header_of(rules) and [fields[0] for fields in others] == labels


def _find_header(text: str, rules: TableRules) -> tuple[str, int, Across | Down]:
    """The delimiter, the first line of the chart, and how to take its lines apart."""
    shapes: list[Callable[[list[str], str], Across | Down | None]] = [
        lambda fields, delimiter: across(rules, fields, delimiter == SPACES),
        lambda fields, delimiter: down(rules, fields) if delimiter != SPACES else None,
        lambda fields, _: unheaded(rules, fields),
        lambda fields, _: down(rules, fields) if len(fields) == 3 else None,
    ]
    tops: dict[str, list[Line]] = {}
    for shape in shapes:
        for delimiter in DELIMITERS:
            if delimiter not in tops:
                tops[delimiter] = [*islice(lines_of(text, delimiter), MAX_LINES_ABOVE_HEADER + 1)]
            for number, fields in tops[delimiter]:
                if header := shape(fields, delimiter):
                    return delimiter, number, header
    raise _no_header(rules, [line.fields for top in tops.values() for line in top])


def _no_header(rules: TableRules, lines: list[list[str]]) -> Unfit:
    columns = columns_of(rules)
    wide = [fields for fields in lines if len(fields) >= max(len(columns), 2)]
    way_out = f"a chart for {quoted(rules.name)} starts with the line {','.join(header_of(rules))}"

    def mostly(test: Callable[[str], bool]) -> list[list[str]]:
        return [fields for fields in wide if 2 * sum(map(test, fields)) > len(fields)]

    if len(mostly(str.isdecimal)) > _MOST_HEADERS:
        return Unfit(f"the plays are digits, {DIGITS}")
    named = ({column_named(rules, field) for field in fields} - {None} for fields in lines)
    if 2 * len(nearest := max(named, key=len, default=set())) > len(columns):
        lacking = listed(repr(column) for column in columns if column not in nearest)
        return Unfit(f"there is no column {lacking}: {way_out}")
    if (plays := mostly(is_play)) and all(is_play(fields[0]) for fields in plays):
        return Unfit(
            f"the plays have no labels: {way_out}, and each other line with a hand like 'hard 16'"
        )
    return Unfit(f"there is no header: {way_out}")


def _columns(rules: TableRules) -> str:
    return listed(map(repr, header_of(rules)[1:]))
