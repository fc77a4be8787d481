"""``cardrules par``: a game's par sheet."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from cardrules._cli.common import files, options
from cardrules._cli.common.terminal import new_console
from cardrules._values.wording import quoted


@click.command("par")
@options.rules_argument
@options.set_option
@click.option(
    "--preset",
    metavar="RULES",
    help="Price each rule that differs from these.  [default: the nearest preset]",
)
@click.option(
    "--output", "-o", "page", type=files.FILE, help="Also write it as an .html page, with plots."
)
@click.option("--thorough", is_flag=True, help="With a redraw or a switch, add the slow figures.")
@options.json_option
def par_command(
    source: str,
    settings: tuple[str, ...],
    preset: str | None,
    page: Path | None,
    thorough: bool,
    as_json: bool,
) -> None:
    """Work out a par sheet: the edge, the odds, and what each rule and card is worth.

    With --set, the changes are priced against RULES as they were.
    """
    from cardrules.analysis import par_sheet

    original = options.find_any_rules(source)
    rules = options.with_settings(original, settings)
    compared = options.find_any_rules(preset) if preset else original if settings else None
    if compared and type(compared) is not type(rules):
        cause = f"{quoted(compared.name)} has no rule in common with {quoted(rules.name)}"
        raise click.UsageError(f"{cause}: give --preset a game of the same family")
    if page:
        _check_before_the_work(page)
    with _progress_bar() as progress:
        sheet = par_sheet(rules, preset=compared, thorough=thorough, progress=progress)
    try:
        if page:
            files.write(page, sheet.to_html())
    finally:  # A page that cannot be written must not cost the figures.
        click.echo(json.dumps(sheet.to_data(), indent=2) if as_json else str(sheet))


def _check_before_the_work(page: Path) -> None:
    if page.suffix.lower() not in (".html", ".htm"):
        raise files.FileTrouble("write", page, "a page's name must end in .html")
    if not os.path.isdir(page.parent):
        raise files.FileTrouble("write", page, "there is no such folder")


@contextmanager
def _progress_bar() -> Iterator[Callable[[float], None]]:
    from rich.progress import Progress

    console = new_console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Working out", total=1)
        yield lambda share: bar.update(task, completed=share)
