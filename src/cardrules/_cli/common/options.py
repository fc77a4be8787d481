"""The arguments that several commands share."""

import json
import os
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardrules import TableRules, format_rules, load_rules, parse_rules
from cardrules._cli.common import assumptions, files
from cardrules._cli.common.answers import NotUnderstood, typed_amount
from cardrules._values.wording import quoted, suggestion
from cardrules.presets import PRESETS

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
    "--chart", type=files.FILE, help="Play by the chart in this JSON, CSV or text file."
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


def read_chart(path: Path | None, rules: TableRules) -> "Chart | None":
    from cardrules.analysis import Chart

    if path is None:
        return None
    try:
        with assumptions.said_once():
            return Chart.load(path, rules)
    except OSError as error:
        raise files.FileTrouble("read", path, error) from None


def find_rules(source: str, settings: Sequence[str] = ()) -> TableRules:
    """The rules of a preset or a file, with any ``KEY=VALUE`` changes."""
    return with_settings(_preset_or_file(source), settings)


def _preset_or_file(source: str) -> TableRules:
    if preset := PRESETS.get(_as_key(source)):
        if os.path.isfile(source):
            way_out = f"for the file of that name, write {quoted(f'./{source}')}"
            click.echo(f"Warning: {quoted(source)} is read as the preset: {way_out}", err=True)
        return preset
    if os.path.exists(source) or Path(source).suffix or Path(source).name != source:
        with assumptions.said_once():
            return load_rules(os.path.expanduser(source))
    raise click.ClickException(
        f"{quoted(source)} is neither a preset nor a file: {suggestion(source, PRESETS)}",
    )


def with_settings(rules: TableRules, settings: Sequence[str]) -> TableRules:
    """Apply the changes together, through the reader of rules files, which knows every spelling."""
    if not settings:
        return rules
    changes: dict[str, object] = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals or not key.strip():
            raise click.UsageError(f"--set takes KEY=VALUE, like decks=8, not {quoted(setting)}")
        if _as_key(key) == "extends":
            raise click.UsageError("--set cannot change extends: give that preset as RULES")
        if _as_key(key) in changes:
            raise click.UsageError(f"--set gives {quoted(_as_key(key))} twice: give it once")
        changes[_as_key(key)] = _as_value(value)
    data = as_data(rules)
    for key, change in changes.items():
        table, dot, entry = key.partition(".")
        if dot and isinstance(entries := data.get(table), dict):
            kept = {name: old for name, old in entries.items() if _as_key(name) != entry}
            data[table] = kept | {entry: change}
        else:
            data[key] = change
    with assumptions.said_once():
        return parse_rules(json.dumps(data, default=str))


def as_data(rules: TableRules) -> dict[str, object]:
    """The rules as the keys and values of a rules file."""
    return tomllib.loads(format_rules(rules), parse_float=str)


def _as_key(text: str) -> str:
    return re.sub(r"[-\s]", "_", text.strip().lower())


def _as_value(text: str) -> object:
    """Parse a TOML list, table or quoted string. Anything else stays text, for the rule to read."""
    if not text.lstrip().startswith(("[", "{", '"', "'")):
        return text
    try:
        return tomllib.loads(f"value = {text}", parse_float=str)["value"]
    except (ValueError, RecursionError):
        raise click.UsageError(
            f'--set cannot read {quoted(text)}: write it as in TOML, like [10, 11] or ["natural"]'
        ) from None
