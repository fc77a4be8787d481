"""Finds a chart's hands and cells among its titles, headings and notes."""

import re
from collections.abc import Callable, Mapping
from itertools import islice
from typing import NamedTuple

from cardrules._rules.table_rules import TableRules
from cardrules._values.action import TurnKind
from cardrules._values.errors import BadValue
from cardrules._values.wording import listed, quoted
from cardrules.analysis._chart.cells import RowKind, columns_of
from cardrules.analysis._chart.csv_format import header_of
from cardrules.analysis._chart.display import FALLBACK_NOTE
from cardrules.analysis._chart.notation import not_a_column, not_a_hand
from cardrules.analysis._chart.offers import Answers
from cardrules.analysis._chart.reading.assumptions import Assumptions
from cardrules.analysis._chart.reading.headers import (
    TOO_MANY_CELLS,
    GridHeader,
    ListHeader,
    Parts,
    grid_header,
    implied_header,
    list_header,
)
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
from cardrules.analysis._chart.reading.offer_tables import read_offers, split_off_offers
from cardrules.analysis._chart.reading.plays import is_play, surrenders
from cardrules.analysis._chart.reading.surrender_table import placed, refuse_if_lost, short_header

MAX_LINES_ABOVE_HEADER = 100
DIGITS_ADVICE = "and every program numbers them its own way: write H, S, D, P and R in their place"

_MAX_HEADERS = 5
_NOTE_LABEL = re.compile(r"\W*(?:key|legend|note)", re.IGNORECASE)


class HandLine(NamedTuple):
    """A line that gives a hand's plays."""

    where: str
    label: str
    hands: Hands
    cells: list[tuple[str, str]]


class Layout(NamedTuple):
    plays: list[HandLine]
    surrender_table: list[HandLine]
    """Lines that say only where to surrender, which comes before the other plays."""
    notes: list[str]
    is_own: bool
    """Whether it has the header and labels of ``to_csv``, or is a printed ``Chart``."""
    offers: Mapping[TurnKind, Answers]


class Section(NamedTuple):
    """What the last heading says about the lines under it."""

    kind: RowKind | None = None
    surrender: bool = False
    header: GridHeader | None = None
    """The section's own header, if that names only some of the columns."""


def layout_of(text: str, heading: str, rules: TableRules, assumptions: Assumptions) -> Layout:
    """Sort the lines of one file. ``heading`` applies until the file gives one of its own."""
    text = trimmed(text)
    delimiter, start, header = _find_header(text, rules)
    spaced = delimiter == SPACES
    lines, offer_tables = split_off_offers(rules, lines_of(text, delimiter), spaced)
    offers = read_offers(rules, offer_tables, spaced, assumptions)
    is_own = FALLBACK_NOTE in text if spaced else _has_own_labels(rules, lines)
    layout = Layout(plays=[], surrender_table=[], notes=[], is_own=is_own, offers=offers)
    section, typed = _section_of([heading]) or Section(), as_typed(text)
    for number, fields in lines:
        if number >= start and (repeated := grid_header(rules, fields, spaced)):
            header = repeated._replace(typed=typed[number])
            section = _announced(fields[: header.indexes[0]], spaced) or section
            section = section._replace(header=None)
            if fields == [str(index) for index in range(len(fields))]:
                raise BadValue(
                    f"line {number} may only number the columns: head them with the dealer's "
                    "cards, and the ace with A"
                )
            continue
        short = short_header(rules, fields, spaced)
        if short and (_announced(fields[: short.indexes[0]], spaced) or section).surrender:
            section = Section(surrender=True, header=short._replace(typed=typed[number]))
            start = min(start, number)
            continue
        above = section.header or header
        above = header if above.parts(fields).overflows else above
        parts = above.parts(fields)
        own = _section_of(parts.labels) or section
        try:
            line = _hand_line(rules, number, parts, own.kind) if number >= start else None
            if not line:
                if own.surrender and number >= start:
                    refuse_if_lost(rules, parts)
                section = _announced(fields, spaced) or section
                layout.notes.append((SPACES if spaced else ",").join(filter(None, fields)))
                continue
            if own.surrender and all(surrenders(text) is not None for _, text in line.cells):
                cells = placed(line.cells, above, typed[number])
                layout.surrender_table.append(line._replace(cells=cells))
            else:
                layout.plays.append(line)
        except BadValue as error:
            raise BadValue(f"line {number}: {error}") from None
        if line.label in own_labels(rules):
            section = section._replace(kind=None)  # Where "soft 13" is spelt out, "13" is hard.
        elif isinstance(above, GridHeader) and own.kind:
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


def _hand_line(
    rules: TableRules, number: int, parts: Parts, kind: RowKind | None
) -> HandLine | None:
    """The line as a hand's plays, or ``None`` if it is a note."""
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
            raise BadValue("its plays have no label: start the line with its hand, like 'hard 16'")
        raise not_a_hand(label)
    if not any(texts) or (2 * plays < len(texts) and _is_prose(texts)):
        return None
    if parts.overflows:
        raise BadValue(TOO_MANY_CELLS)
    cells = []
    for heading, text in parts.cells:
        if (column := column_named(rules, heading)) is None:
            raise not_a_column(rules, heading)
        cells.append((column, text))
    return HandLine(where=f"line {number}", label=label, hands=hands, cells=cells)


def _is_key(label: str, texts: list[str]) -> bool:
    """Whether these plays are being explained: a key names each once, and a row repeats them."""
    if len(texts) == 1:
        return len(label) <= 3 <= len(texts[0])
    return bool(_NOTE_LABEL.match(label)) or 4 * len(set(texts)) > 3 * len(texts)


def _is_prose(texts: list[str]) -> bool:
    """Whether this is the rest of a note that starts like a hand, as "6 decks" does."""
    wordy = {text for text in texts if re.search(r"[^\W\d]{3}", text) and not is_play(text)}
    return bool(wordy) and (not all(texts) or len(wordy) > 3)


def _has_own_labels(rules: TableRules, lines: list[Line]) -> bool:
    """Spare rows are allowed, since the chart may have been saved for rules that had more."""
    labels = {line.fields[0] for line in lines}
    return labels >= set(own_labels(rules)) and header_of(rules) in (line.fields for line in lines)


def _find_header(text: str, rules: TableRules) -> tuple[str, int, GridHeader | ListHeader]:
    """The delimiter, the first line of the chart, and how to take its lines apart."""
    shapes: list[Callable[[list[str], str], GridHeader | ListHeader | None]] = [
        lambda fields, delimiter: grid_header(rules, fields, delimiter == SPACES),
        lambda fields, delimiter: list_header(rules, fields) if delimiter != SPACES else None,
        lambda fields, _: implied_header(rules, fields),
        lambda fields, _: list_header(rules, fields) if len(fields) == 3 else None,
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


def _no_header(rules: TableRules, lines: list[list[str]]) -> BadValue:
    columns = columns_of(rules)
    wide = [fields for fields in lines if len(fields) >= max(len(columns), 2)]
    advice = f"a chart for {quoted(rules.name)} starts with the line {','.join(header_of(rules))}"

    def mostly(test: Callable[[str], bool]) -> list[list[str]]:
        return [fields for fields in wide if 2 * sum(map(test, fields)) > len(fields)]

    if len(mostly(str.isdecimal)) > _MAX_HEADERS:
        return BadValue(f"the plays are digits, {DIGITS_ADVICE}")
    named = ({column_named(rules, field) for field in fields} - {None} for fields in lines)
    if 2 * len(nearest := max(named, key=len, default=set())) > len(columns):
        lacking = listed(repr(column) for column in columns if column not in nearest)
        return BadValue(f"there is no column {lacking}: {advice}")
    if (plays := mostly(is_play)) and all(is_play(fields[0]) for fields in plays):
        return BadValue(f"the plays have no labels: {advice}, and each other line with its hand")
    return BadValue(f"there is no header: {advice}")
