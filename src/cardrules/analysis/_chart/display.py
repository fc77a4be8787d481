"""A chart for reading: as plain text, and as coloured HTML."""

from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import NamedTuple

from cardrules._values.wording import printable
from cardrules.analysis._chart.cells import Cell, Grid, Row, columns_of, rows_of
from cardrules.analysis._chart.notation import cell_text, column_label, legend, row_label

FALLBACK_NOTE = "A small letter is the play when the one before it is not allowed."

# Tints of the Okabe-Ito palette, which colour-blind readers can tell apart.
_COLOURS = {
    "H": "#ffffff",
    "S": "#f5ec7a",
    "D": "#73d2b4",
    "P": "#9ad2f2",
    "R": "#e3aecb",
    "E": "#eda06b",
}
_CELL_STYLE = "padding:2px 8px;text-align:center;border:1px solid #999"


class Block(NamedTuple):
    """One table of a chart, such as the soft totals."""

    corner: str
    headings: list[str]
    lines: dict[str, list[str]]


def blocks_of(chart: Grid) -> Iterator[Block]:
    rules, columns = chart.rules, columns_of(chart.rules)
    # With no card to play against, the number of cards goes across instead.
    cards_across = columns == ("",)

    def block_key(row: Row) -> tuple[object, ...]:
        return row.doubled, row.kind, None if cards_across else row.cards

    for _, group in groupby(rows_of(rules), block_key):
        rows = list(group)
        if cards_across and rows[0].cards:
            yield _by_number_of_cards(chart, rows)
            continue
        headings = [column_label(c).removeprefix("hard ").replace("soft ", "s") for c in columns]
        lines = {
            _total_label(chart, row): [cell_text(chart, Cell(row, column)) for column in columns]
            for row in rows
        }
        yield Block(f"{rows[0].cards} cards" if rows[0].cards else "", headings, lines)


def _by_number_of_cards(chart: Grid, rows: list[Row]) -> Block:
    counts = list(dict.fromkeys(row.cards for row in rows))
    lines: dict[str, list[str]] = {}
    for row in sorted(rows, key=lambda row: row.value):
        line = lines.setdefault(_total_label(chart, row), [""] * len(counts))
        line[counts.index(row.cards)] = cell_text(chart, Cell(row, ""))
    return Block("cards", [str(count) for count in counts], lines)


def _total_label(chart: Grid, row: Row) -> str:
    return row_label(chart.rules, row._replace(cards=None))


def as_text(chart: Grid) -> str:
    blocks = [
        [[block.corner, *block.headings], *([label, *line] for label, line in block.lines.items())]
        for block in blocks_of(chart)
    ]
    every_line = [line for block in blocks for line in block]
    margin = max((len(label) for label, *_ in every_line), default=0)
    width = max([3, *(len(text) for _, *texts in every_line for text in texts)])

    def aligned(label: str, *texts: str) -> str:
        return " ".join([label.ljust(margin + 1), *(text.ljust(width) for text in texts)]).rstrip()

    tables = ["\n".join(aligned(*line) for line in block) for block in blocks]
    key = ", ".join(f"{letter} {printable(word)}" for letter, word in legend(chart).items())
    return "\n\n".join([printable(chart.rules.name), *tables, f"{key}.\n{FALLBACK_NOTE}"])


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
            f"<p>{key}</p><p>{FALLBACK_NOTE}</p>",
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
