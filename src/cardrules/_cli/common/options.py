"""The arguments that several commands share."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardrules import TableRules
from cardrules._cli.common import assumptions, files
from cardrules._cli.common.answers import NotUnderstood, typed_amount
from cardrules._text import settings as rule_settings
from cardrules._text.families import EVERY_PRESET, AnyRules
from cardrules._text.files import read_file
from cardrules._text.hints import name_hint
from cardrules._values.errors import BadValue
from cardrules._values.wording import quoted

if TYPE_CHECKING:
    from cardrules.analysis import Chart

rules_argument = click.argument("source", metavar="RULES")
set_option = click.option(
    "--set",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    help="Change a rule, as in a rules file. May be repeated.",
)
chart_option = click.option(
    "--chart",
    type=files.FILE,
    multiple=True,
    help="Play by the chart in this JSON, CSV or text file. Repeat it for each part.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for a program.")


def seed_of(text: str) -> int | str:
    """A number is the same seed here as in Python; any other text is a seed too."""
    return int(text) if re.fullmatch(r"-?[0-9]{1,100}", text) else text


def amount_of(text: str) -> str:
    """The type of every option that takes an amount of money."""
    try:
        return typed_amount(text)
    except NotUnderstood as refusal:
        raise click.BadParameter(str(refusal)) from None


def read_chart(paths: tuple[Path, ...], rules: TableRules) -> "Chart | None":
    from cardrules.analysis import Chart

    if not paths:
        return None
    try:
        with assumptions.said_once():
            return Chart.load(list(paths), rules)
    except OSError as error:
        raise files.FileTrouble("read", Path(error.filename or paths[0]), error) from None


def find_rules(source: str, settings: Sequence[str] = ()) -> TableRules:
    """As ``find_any_rules``, for a command that has no meaning in baccarat."""
    if not isinstance(rules := find_any_rules(source, settings), TableRules):
        raise click.ClickException(
            f"this does not take {quoted(rules.name)}, in which nobody makes a decision: "
            "for its odds, use `cardrules edge`"
        )
    return rules


def find_any_rules(source: str, settings: Sequence[str] = ()) -> AnyRules:
    """The rules of a preset or a file of either family, with any ``KEY=VALUE`` changes."""
    return with_settings(_preset_or_file(source), settings)


def _preset_or_file(source: str) -> AnyRules:
    if preset := EVERY_PRESET.get(re.sub(r"[-\s]", "_", source.strip().lower())):
        if os.path.isfile(source):
            way_out = f"for the file of that name, write {quoted(f'./{source}')}"
            click.echo(f"Warning: {quoted(source)} is read as the preset: {way_out}", err=True)
        return preset
    if os.path.exists(source) or Path(source).suffix or Path(source).name != source:
        with assumptions.said_once():
            return read_file(os.path.expanduser(source))
    raise click.ClickException(
        f"{quoted(source)} is neither a preset nor a file: {name_hint(source, EVERY_PRESET)}",
    )


def with_settings(rules: rule_settings.Rules, settings: Sequence[str]) -> rule_settings.Rules:
    """The rules with the changes that ``--set`` gave."""
    try:
        with assumptions.said_once():
            return rule_settings.with_settings(rules, settings) if settings else rules
    except BadValue as fault:
        raise click.UsageError(str(fault)) from None
