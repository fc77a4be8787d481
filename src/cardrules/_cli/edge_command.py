"""``cardrules edge``: the exact house edge, and what a change of rules is worth."""

import json
from collections.abc import Callable
from pathlib import Path

import click

from cardrules import CardRulesError, TableRules
from cardrules._cli import notices, options
from cardrules._cli.terminal import line, new_console
from cardrules._values.wording import capitalised, printable


@click.command("edge")
@options.rules_argument
@options.set_option
@options.chart_option
@options.json_option
def edge_command(source: str, settings: tuple[str, ...], chart: Path | None, as_json: bool) -> None:
    """Work out the exact house edge.

    With --set, also show what the change is worth.
    """
    before = options.find_rules(source)
    rules = options.with_settings(before, settings)

    from cardrules.analysis import house_edge, side_bet_edge

    def edge_under(these: TableRules) -> float:
        # Read for each, since what a cell or a missing row means depends on the rules.
        return house_edge(these, options.read_chart(chart, these))

    edge = edge_under(rules)
    edge_before = _priced(edge_under, before) if settings else edge
    side_edges = {bet.name: _priced(side_bet_edge, rules, bet.name) for bet in rules.side_bets}
    change = None if isinstance(edge_before, CardRulesError) else edge - edge_before

    if as_json:
        compared = {"before": edge_before, "change": change} if settings else {}
        figures = {"name": rules.name, "house_edge": edge, **compared, "side_bets": side_edges}
        click.echo(json.dumps(figures, indent=2, default=_null_with_warning))
        return

    rows = [("House edge", _shown(edge_before))]
    if settings:
        rows.append((f"With {', '.join(settings)}", _shown(edge)))
        if change is not None:
            rows.append(("Change", f"{100 * change:+8.4f} points"))
    rows += [(capitalised(rules.term(name)), _shown(each)) for name, each in side_edges.items()]
    console = new_console()
    console.print(line(rules.name, "bold"))
    console.print(notices.grid(rows))
    played = f"played by {chart}" if chart else "with best play"
    console.print(
        line(f"Per opening bet, for one box off the top of a full shoe, {played}.", "dim")
    )


def _priced(price: Callable[..., float], *arguments: object) -> float | CardRulesError:
    """An edge or the refusal of it, for a figure that must not cost the user the main one."""
    try:
        return price(*arguments)
    except CardRulesError as refusal:
        return refusal


def _null_with_warning(refusal: CardRulesError) -> None:
    click.echo(printable(f"Not priced: {refusal}"), err=True)


def _shown(edge: float | CardRulesError) -> str:
    if isinstance(edge, CardRulesError):
        return f"Not priced: {edge}"
    return f"{edge:9.4%}{' (the player has the edge)' if edge < 0 else ''}"
