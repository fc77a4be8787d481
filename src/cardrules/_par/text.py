"""A sheet as plain text."""

import textwrap
import unicodedata
from collections.abc import Iterator
from itertools import zip_longest

from cardrules._par.sections import Grid, Layout, Section
from cardrules._text.description import WIDTH
from cardrules._values.wording import printable

_WIDEST_CELL = 34


def as_text(sheet: Layout) -> str:
    blocks = [_headed(f"Par sheet: {sheet.name}", "="), _wrapped(sheet.assumptions)]
    for section in sheet.sections:
        blocks += _blocks(section)
    # Both of these begin with the game's name.
    blocks += _headed("Rules"), sheet.rules_card.partition("\n\n")[2]
    if sheet.chart:
        blocks += _headed("Basic strategy"), str(sheet.chart).partition("\n\n")[2]
    return "\n".join(map(printable, "\n\n".join(blocks).split("\n")))


def _blocks(section: Section) -> Iterator[str]:
    yield _headed(section.title)
    if section.grid:
        yield _aligned(section.grid)
    yield from map(_wrapped, section.remarks)


def _headed(title: str, rule: str = "-") -> str:
    return f"{_wrapped(title)}\n{rule * min(_width(title), WIDTH)}"


def _wrapped(text: str) -> str:
    return textwrap.fill(text, WIDTH)


def _aligned(grid: Grid) -> str:
    lines = [
        line
        for row in filter(None, [grid.headings, *grid.rows])
        for line in zip_longest(*(textwrap.wrap(cell, _WIDEST_CELL) for cell in row), fillvalue="")
    ]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]

    def padded(cell: str, width: int, side: str) -> str:
        padding = " " * (width - _width(cell))
        return cell + padding if side == "<" else padding + cell

    return "\n".join(
        "  ".join(map(padded, line, widths, grid.alignment)).rstrip() for line in lines
    )


def _width(text: str) -> int:
    """Count a terminal's columns, of which a Chinese character takes two."""
    return sum(
        1 + (unicodedata.east_asian_width(each) in "WF") - bool(unicodedata.combining(each))
        for each in text
    )
