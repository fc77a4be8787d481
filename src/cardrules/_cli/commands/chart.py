"""``cardrules chart``: basic strategy, in colour or to a file."""

import os
from pathlib import Path

import click
from rich.style import Style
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
"""A cell is coloured by its first letter: its first choice, or its answer to an offer."""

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
    styles = _STYLES if console.color_system in ("256", "truecolor") else _BASIC_STYLES

    def coloured(cell: str) -> str:
        return Style.parse(styles.get(cell[0], "none")).render(cell)

    text = chart.to_text(width=console.width, style=coloured if console.color_system else str)
    console.print(Text.from_ansi(text))
