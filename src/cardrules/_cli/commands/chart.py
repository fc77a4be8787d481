"""``cardrules chart``: basic strategy, in colour or to a file."""

import os
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path

import click
from rich.text import Text

from cardrules._cli.common import files, options
from cardrules._cli.common.terminal import line, new_console

_STYLES = {
    "H": "grey0 on grey93",
    "S": "grey0 on khaki1",
    "D": "grey0 on pale_green1",
    "P": "grey0 on light_sky_blue1",
    "R": "grey0 on light_pink1",
    "E": "grey0 on plum1",
    "Y": "grey0 on pale_green1",
    "N": "grey0 on grey93",
}
"""By a cell's first letter, which is its first choice, or its answer to an offer."""

_BASIC_STYLES = {
    "H": "black on white",
    "S": "black on yellow",
    "D": "black on green",
    "P": "black on cyan",
    "R": "white on red",
    "E": "white on blue",
    "Y": "black on green",
    "N": "black on white",
}
"""For a terminal of 8 or 16 colours, in which the tints would run together."""

_ROW = re.compile(r"(hard|soft|pair|doubled) ")
_AFTER_LABEL = re.compile(" {2,}")
_COLUMN = re.compile(r"\S+(?: or \S+)*")
_CELL = re.compile(rf" ([{''.join(_STYLES)}])[a-z]*\b")


@click.command("chart")
@options.rules_argument
@options.set_option
@click.option("--output", "-o", type=files.FILE, help="Write a .html, .csv, .json or .txt file.")
def chart_command(source: str, settings: tuple[str, ...], output: Path | None) -> None:
    """Work out basic strategy, as a chart."""
    rules = options.find_rules(source, settings)
    if output and output.exists() and os.path.exists(source) and output.samefile(source):
        raise files.FileTrouble("write", output, "it holds the rules, so choose another name")

    from cardrules.analysis import basic_strategy

    chart = basic_strategy(rules)
    console = new_console()
    if output:
        try:
            chart.save(output)
        except OSError as error:
            raise files.FileTrouble("write", output, error) from None
        console.print(line(f"Written to {output}."))
        return
    panels = (
        panel for block in str(chart).split("\n\n") for panel in _panels(block, console.width)
    )
    styles = _STYLES if console.color_system in ("256", "truecolor") else _BASIC_STYLES
    for row in "\n\n".join(panels).split("\n"):
        console.print(_coloured(row, styles))


def _panels(block: str, width: int) -> Iterator[str]:
    """A table that is too wide, cut between columns into tables that repeat the rows' labels."""
    heading, *rows = block.split("\n")
    if not rows or not all(map(_ROW.match, rows)):
        yield block
        return
    rows.insert(0, heading)
    label = min((gap.end() for row in rows[1:] if (gap := _AFTER_LABEL.search(row))), default=0)
    starts = [column.start() for column in _COLUMN.finditer(heading) if column.start() >= label]
    ends = [*starts[1:], max(map(len, rows))]
    cuts = [label]
    for start, end in zip(starts, ends, strict=True):
        if label + end - cuts[-1] > width and start > cuts[-1]:
            cuts.append(start)
    for start, end in pairwise([*cuts, ends[-1]]):
        yield "\n".join((row[:label] + row[start:end]).rstrip() for row in rows)


def _coloured(row: str, styles: Mapping[str, str]) -> Text:
    text = line(row)
    if _ROW.match(row):
        for cell in _CELL.finditer(text.plain):
            text.stylize(styles[cell[1]], *cell.span())
    return text
