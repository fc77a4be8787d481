"""``cardrules rules``: list the presets, describe or print a set of rules, or compare two."""

import json
import tomllib
from collections.abc import Iterator

import click
from rich import box
from rich.table import Table as Grid

from cardrules import NATURAL, TableRules, baccarat, format_rules, review_rules
from cardrules._cli.common import notices, options
from cardrules._cli.common.terminal import line, new_console
from cardrules._text.families import EVERY_PRESET, AnyRules, in_halves
from cardrules._text.schema import rules_schema
from cardrules._values.wording import printable


@click.command("rules")
@click.argument("source", metavar="[RULES]", required=False)
@click.argument("other", metavar="[OTHER]", required=False)
@options.set_option
@click.option("--toml", is_flag=True, help="Print a rules file, with every rule explained.")
@click.option("--brief", is_flag=True, help="Print a rules file of only what is unusual.")
@click.option("--schema", is_flag=True, help="Print a JSON Schema of rules files, for an editor.")
def rules_command(
    source: str | None,
    other: str | None,
    settings: tuple[str, ...],
    toml: bool,
    brief: bool,
    schema: bool,
) -> None:
    """List, check, describe or compare rules.

    Alone, it lists the presets. With RULES, it checks them and prints the rules card, and then
    anything that is valid but probably not meant. With OTHER too, it shows how the two differ;
    --set then changes OTHER.
    """
    if schema:
        if source is not None or settings or toml or brief:
            raise click.UsageError("one schema serves all rules files: give --schema alone")
        click.echo(json.dumps(rules_schema(), indent=2))
        return
    if (toml or brief) and (source is None or other is not None):
        raise click.UsageError("a rules file holds one set of rules: give RULES alone")
    if source is None:
        if settings:
            raise click.UsageError("--set needs RULES to change")
        _list_presets()
    elif other is not None:
        first, second = options.find_any_rules(source), options.find_any_rules(other, settings)
        both = (source, first), (other, second)
        _compare(*both)
        for name, rules in both:
            _review(rules, f"Worth checking in {name}", err=True)
    else:
        rules = options.find_any_rules(source, settings)
        if toml or brief:
            # It is written as bytes, because a TOML file is UTF-8 whatever the terminal's encoding.
            click.echo(_as_file(rules, brief=brief).encode(), nl=False)
        else:
            click.echo(notices.rules_card(rules))
        _review(rules, "Worth checking", err=toml or brief)


def _as_file(rules: AnyRules, *, brief: bool = False) -> str:
    if isinstance(rules, TableRules):
        return format_rules(rules, brief=brief)
    return baccarat.format_rules(rules, brief=brief)


def _review(rules: AnyRules, heading: str, *, err: bool) -> None:
    if isinstance(rules, TableRules) and (findings := review_rules(rules)):
        for text in ("", heading, *(f"- {finding}" for finding in findings)):
            click.echo(printable(text), err=err)


def _list_presets() -> None:
    console = new_console()
    grid = _grid("Preset", "Title", "Decks", "Natural pays")
    for name, rules in EVERY_PRESET.items():
        data = _every_rule(rules)
        has_naturals = isinstance(rules, TableRules) and NATURAL in rules.ranking
        natural = data["natural_pays"] if has_naturals else None
        grid.add_row(*map(line, (name, rules.name, str(data["decks"]), _shown(natural))))
    console.print(grid)
    console.print("\nRead one with `cardrules rules NAME`, or play it with `cardrules play NAME`.")


def _compare(first: tuple[str, AnyRules], second: tuple[str, AnyRules]) -> None:
    console = new_console()
    (name, rules), (other_name, other) = first, second
    if type(rules) is not type(other):
        raise click.UsageError("baccarat has other rules than blackjack: compare two of one kind")
    if rules == other:
        console.print("The rules are the same.")
        return
    grid = _grid("Rule", name, other_name)
    for row in _differences("", _every_rule(rules), _every_rule(other)):
        grid.add_row(*map(line, row))
    console.print(grid)


def _every_rule(rules: AnyRules) -> dict[str, object]:
    """The keys and values of a rules file, with ``half_points`` even where a file omits it."""
    return tomllib.loads(_as_file(rules), parse_float=str) | {"half_points": in_halves(rules)}


def _differences(key: str, ours: object, theirs: object) -> Iterator[tuple[str, str, str]]:
    """Where two values from rules files differ, down to the single number or word."""
    if ours == theirs:
        return
    our_parts, their_parts = _parts(ours), _parts(theirs)
    if isinstance(ours, dict) or isinstance(theirs, dict):
        parts = list(our_parts | their_parts)
    else:
        if _shown(ours) != _shown(theirs):
            yield key, _shown(ours), _shown(theirs)
        parts = [name for name in our_parts if name in their_parts]
    for name in parts:
        path = f"{key}.{name}" if key else name
        yield from _differences(path, our_parts.get(name), their_parts.get(name))


def _parts(value: object) -> dict[str, object]:
    """A TOML table's values by key, or a list's entries by name."""
    if isinstance(value, list):
        return {_shown(entry): entry for entry in value}
    return value if isinstance(value, dict) else {}


def _shown(value: object) -> str:
    match value:
        case None:
            return "-"
        case bool():
            return "yes" if value else "no"
        case {"name": name} | {"extends": name} | {"card": name}:
            return str(name)
        case list():
            return ", ".join(map(_shown, value)) or "none"
    return str(value)


def _grid(*headings: str) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        grid.add_column(line(heading), overflow="fold")
    return grid
