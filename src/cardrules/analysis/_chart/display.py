"""Shows a chart as plain text, and as coloured HTML."""

from collections.abc import Callable, Iterator
from html import escape
from itertools import groupby
from textwrap import fill
from typing import NamedTuple

from cardrules._values.action import TurnKind
from cardrules._values.wording import printable
from cardrules.analysis._chart.cells import Cell, Grid, Row, columns_of, rows_of
from cardrules.analysis._chart.notation import Columns, cell_text, column_label, legend, row_label
from cardrules.analysis._chart.offer_notation import NO, TITLES, YES, offer_tables

FALLBACK_NOTE = "A small letter is the play when the one before it is not allowed."
_OFFER_NOTES = {
    TurnKind.RAISE: "Raise the most on a first card that is marked Y.",
    TurnKind.SWITCH: "Switch if the hands' values then add up to more. They are thousandths of a "
    "bet, and a natural counts what it is paid.",
    TurnKind.REDRAW: "Redraw a hand that is marked Y.",
}

# Tints of the Okabe-Ito palette, which colour-blind readers can tell apart.
_COLOURS = {
    "H": "#ffffff",
    "S": "#f5ec7a",
    "D": "#73d2b4",
    "P": "#9ad2f2",
    "R": "#e3aecb",
    "E": "#eda06b",
    YES: "#73d2b4",
    NO: "#ffffff",
}
_TEXT_WIDTH = 72
_CELL_STYLE = "padding:2px 8px;text-align:center;border:1px solid #999"


class Block(NamedTuple):
    """One table of a chart, such as the soft totals."""

    corner: str
    headings: list[str]
    lines: dict[str, list[str]]


def blocks_of(chart: Grid) -> Iterator[Block]:
    rules, columns = chart.rules, columns_of(chart.rules)
    # Where the dealer shows no card, the columns are the numbers of cards instead.
    cards_across = columns == ("",)

    def block_key(row: Row) -> tuple[object, ...]:
        if row.cards == 1:
            return ()
        return row.doubled, row.kind, None if cards_across else row.cards

    for _, group in groupby(rows_of(rules), block_key):
        rows = list(group)
        if cards_across and (rows[0].cards or 0) > 1:
            yield _by_number_of_cards(chart, rows)
            continue
        lines = {
            _total_label(chart, row): [cell_text(chart, Cell(row, column)) for column in columns]
            for row in rows
        }
        corner = {None: "", 1: "1 card"}.get(rows[0].cards, f"{rows[0].cards} cards")
        yield Block(corner, _headings(columns), lines)
    for table in offer_tables(chart):
        yield Block(TITLES[table.kind], _headings(table.columns), table.lines)


def _headings(columns: Columns) -> list[str]:
    return [column_label(column).removeprefix("hard ").replace("soft ", "s") for column in columns]


def _notes(chart: Grid) -> list[str]:
    offers = (_OFFER_NOTES[table.kind] for table in offer_tables(chart))
    return [FALLBACK_NOTE, *offers]


def _by_number_of_cards(chart: Grid, rows: list[Row]) -> Block:
    counts = list(dict.fromkeys(row.cards for row in rows))
    lines: dict[str, list[str]] = {}
    for row in sorted(rows, key=lambda row: row.value):
        line = lines.setdefault(_total_label(chart, row), [""] * len(counts))
        line[counts.index(row.cards)] = cell_text(chart, Cell(row, ""))
    return Block("cards", [str(count) for count in counts], lines)


def _total_label(chart: Grid, row: Row) -> str:
    return row_label(chart.rules, row._replace(cards=None))


def as_text(chart: Grid, width: int | None = None, style: Callable[[str], str] = str) -> str:
    blocks = list(blocks_of(chart))
    labels = (label for block in blocks for label in (block.corner, *block.lines))
    margin = 1 + max(map(len, labels), default=0)
    texts = (text for block in blocks for line in block.lines.values() for text in line)
    cell_width = max([3, *map(len, texts)])

    def panels(block: Block) -> Iterator[str]:
        widths = [max(cell_width, len(heading)) for heading in block.headings]
        step = max(1, (width - margin) // (max(widths) + 1)) if width else len(widths)
        rows = [[block.corner.ljust(margin), *map(str.ljust, block.headings, widths)]]
        for label, line in block.lines.items():
            rows.append([label.ljust(margin), *map(style, map(str.ljust, line, widths))])
        for start in range(1, len(widths) + 1, step):
            yield "\n".join(" ".join([row[0], *row[start : start + step]]).rstrip() for row in rows)

    tables = [panel for block in blocks for panel in panels(block)]
    notes = [fill(note, _TEXT_WIDTH) for note in _notes(chart)]
    key = ", ".join(f"{letter} {printable(word)}" for letter, word in legend(chart).items())
    return "\n\n".join([printable(chart.rules.name), *tables, "\n".join([f"{key}.", *notes])])


def as_html(chart: Grid) -> str:
    """A fragment with inline styles, since notebooks strip or share style sheets."""
    key = " ".join(
        f'<span style="{_style(letter)};display:inline-block">{letter} {escape(word)}</span>'
        for letter, word in legend(chart).items()
    )
    return "\n".join(
        [
            '<div class="cardrules-chart" style="font-family:sans-serif">',
            f"<p><strong>{escape(chart.rules.name)}</strong></p>",
            f"<p>{key}</p><p>{' '.join(_notes(chart))}</p>",
            '<div style="display:flex;flex-wrap:wrap;gap:1em;align-items:start;overflow-x:auto">',
            *map(_html_table, blocks_of(chart)),
            "</div></div>",
        ]
    )


def as_page(chart: Grid) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>{escape(chart.rules.name)}</title>\n{as_html(chart)}\n</html>\n"
    )


def _html_table(block: Block) -> str:
    def heading(text: str, scope: str) -> str:
        return f'<th scope="{scope}" style="{_CELL_STYLE};white-space:nowrap">{text}</th>'

    lines = ["".join(heading(text, "col") for text in [block.corner, *block.headings])]
    for label, texts in block.lines.items():
        cells = "".join(f'<td style="{_style(text)}">{text}</td>' for text in texts)
        lines.append(heading(label, "row") + cells)
    rows = "".join(f"<tr>{line}</tr>\n" for line in lines)
    return f'<table style="border-collapse:collapse">\n{rows}</table>'


def _style(text: str) -> str:
    # Black on a set background stays readable in a dark theme.
    colour = _COLOURS.get(text[:1])
    return f"{_CELL_STYLE};color:#000;background:{colour}" if colour else _CELL_STYLE
