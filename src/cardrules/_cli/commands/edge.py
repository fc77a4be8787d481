"""``cardrules edge``: the house edge, and what a change of rules is worth."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from math import hypot, isfinite
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click
from attrs import evolve

from cardrules import CardRulesError, TableRules, UnsupportedRules
from cardrules._cli.common import long_runs, notices, options
from cardrules._cli.common.terminal import line, new_console
from cardrules._values.wording import capitalised, listed, printable

if TYPE_CHECKING:
    from cardrules.baccarat import BaccaratRules

_USUAL_ROUNDS = 100_000_000
"""They give an ordinary game a standard error of about 0.01 points."""
_NO_CHANGE = "Not given, since the two edges are for different strategies"


class _Simulated(NamedTuple):
    standard_error: float
    rounds: int
    strategy: str
    reason: str


class _Edge(NamedTuple):
    value: float
    simulated: _Simulated | None = None

    @property
    def error(self) -> float:
        return self.simulated.standard_error if self.simulated else 0

    @property
    def strategy(self) -> str | None:
        return self.simulated.strategy if self.simulated else None


_Figure = _Edge | str
"""An edge, or why there is none."""


@click.command("edge")
@options.rules_argument
@options.set_option
@options.chart_option
@click.option(
    "--rounds",
    type=long_runs.count_of,
    metavar="N",
    help="Rounds to simulate where there is no exact answer.  [default: 100m]",
)
@options.json_option
def edge_command(
    source: str,
    settings: tuple[str, ...],
    chart: tuple[Path, ...],
    rounds: int | None,
    as_json: bool,
) -> None:
    """Work out the house edge: exactly if possible, or else by simulation.

    With --set, also show what the change is worth.
    """
    original = options.find_any_rules(source)
    if not isinstance(original, TableRules):
        if chart:
            raise click.UsageError(f"nobody makes a decision in {original.name}: drop --chart")
        _show_wagers(original, settings, as_json)
        return
    rules = options.with_settings(original, settings)
    edge_of = partial(_edge, chart_files=chart, rounds=rounds)
    edge = edge_of(rules)
    before = _edge_or_reason(edge_of, original) if settings else None
    side_edges = {bet.name: _edge_or_reason(edge_of, rules, bet.name) for bet in rules.side_bets}
    played_by = {
        bet.name: each.strategy or (listed(chart, "and") if chart else "basic strategy")
        for bet in rules.side_bets
        if bet.depends_on_play and isinstance(each := side_edges[bet.name], _Edge)
    }
    # Between two strategies, the difference would not be that of the rules.
    change = None
    if isinstance(before, _Edge) and (chart or before.strategy == edge.strategy):
        change = edge.value - before.value
    if as_json:
        data = _as_data(rules, edge, before, change, side_edges)
        data |= {"side_bet_strategies": played_by} if played_by else {}
        click.echo(json.dumps(data, indent=2))
        return

    main: list[tuple[str, _Figure]] = [("House edge", before or edge)]
    main += [(f"With {', '.join(settings)}", edge)] if settings else []
    sides = [(capitalised(rules.term(name)), each) for name, each in side_edges.items()]
    rows = [(label, _shown(figure)) for label, figure in main]
    if isinstance(before, _Edge):
        error = hypot(edge.error, before.error)
        rows.append(("Change", _NO_CHANGE if change is None else _in_points(change, error)))
    rows += [(label, _shown(figure)) for label, figure in sides]
    console = new_console()
    console.print(line(rules.name, "bold"))
    console.print(notices.grid(rows))
    notes = _notes(rules, chart, [*main, *sides]) + [
        f"{capitalised(rules.term(name))} depends on the play, and is priced for {strategy}."
        for name, strategy in played_by.items()
    ]
    for note in notes:
        console.print(line(note, "dim"))


def _show_wagers(original: "BaccaratRules", settings: tuple[str, ...], as_json: bool) -> None:
    rules = options.with_settings(original, settings)
    edges, before = _wager_edges(rules), _wager_edges(original) if settings else {}
    changes = {
        name: edge.value - old.value
        for name, edge in edges.items()
        if isinstance(edge, _Edge) and isinstance(old := before.get(name), _Edge)
    }
    if as_json:
        data = {"name": rules.name, "wagers": {n: _value_or_warning(e) for n, e in edges.items()}}
        if settings:
            data["before"] = {name: _value_or_warning(each) for name, each in before.items()}
            data["change"] = {name: changes.get(name) for name in edges}
        click.echo(json.dumps(data, indent=2))
        return

    def row(name: str) -> tuple[str, str]:
        change = f"  {_in_points(changes[name], 0)}" if name in changes else ""
        return capitalised(name.replace("_", " ")), _shown(edges[name]) + change

    console = new_console()
    console.print(line(rules.name, "bold"))
    console.print(notices.grid(map(row, edges)))
    console.print(line("Per bet that is paid whole, for the first coup of a full shoe.", "dim"))
    if settings:
        console.print(line(f"With {', '.join(settings)}, and what that changes.", "dim"))


def _wager_edges(rules: "BaccaratRules") -> dict[str, _Figure]:
    """Each wager is priced alone, so that one which is too large does not cost the others."""
    from cardrules.baccarat import house_edges

    def edge_of(name: str) -> _Edge:
        alone = evolve(rules, wagers=[rules.pay_tables[name]], side_bets=[])
        return _Edge(house_edges(alone)[name])

    return {name: _edge_or_reason(edge_of, name) for name in rules.pay_tables}


def _edge(
    rules: TableRules,
    side_bet: str | None = None,
    *,
    chart_files: tuple[Path, ...],
    rounds: int | None,
) -> _Edge:
    from cardrules.analysis import house_edge, side_bet_edge

    # The chart is read for each set of rules, since what a cell means depends on them.
    chart = options.read_chart(chart_files, rules)
    try:
        return _Edge(
            side_bet_edge(rules, side_bet, chart) if side_bet else house_edge(rules, chart)
        )
    except UnsupportedRules as refusal:
        reason = str(refusal).partition(". ")[0]  # The rest advises what is done below.

    # An exact edge is off the top of the shoe, and rounds no pay to a chip.
    fresh = evolve(rules, penetration=0, chip=None)
    stakes = {bet.name: bet.min_bet for bet in rules.side_bets if bet.name == side_bet}
    usual = _USUAL_ROUNDS // max(rules.boxes_per_bet // 2, 1)
    rounds = rounds or long_runs.rounds_for(fresh, usual, strategy=chart, side_bets=stakes)
    report = long_runs.run(fresh, rounds, seed=0, strategy=chart, side_bets=stakes)
    found = report.side_bets[side_bet] if side_bet else report.main
    how = _Simulated(
        standard_error=found.standard_error,
        rounds=found.rounds,
        strategy=report.strategy,
        reason=reason,
    )
    return _Edge(found.house_edge, how)


def _edge_or_reason(edge_of: Callable[..., _Edge], *arguments: object) -> _Figure:
    """Return the edge or why there is none, so that a failure does not cost the main figure."""
    try:
        return edge_of(*arguments)
    except (CardRulesError, ModuleNotFoundError) as refusal:
        return f"Not priced: {refusal}"


def _shown(figure: _Figure) -> str:
    if isinstance(figure, str):
        return figure
    error = f" ± {figure.error:.4%}" if figure.simulated else ""
    return f"{figure.value:9.4%}{error}{' (the player has the edge)' if figure.value < 0 else ''}"


def _in_points(change: float, error: float) -> str:
    return f"{100 * change:+z8.4f}{f' ± {100 * error:.4f}' if error else ''} points"


def _notes(
    rules: TableRules, chart: tuple[Path, ...], figures: list[tuple[str, _Figure]]
) -> list[str]:
    edges = [(label, figure) for label, figure in figures if isinstance(figure, _Edge)]
    boxes = "one box" if rules.boxes_per_bet == 1 else f"each of {rules.boxes_per_bet} boxes"
    played = f", played by {listed(chart, 'and')}" if chart else ", with best play"
    if not chart and any(edge.simulated for _, edge in edges):
        played = "" if all(edge.simulated for _, edge in edges) else f"{played} unless simulated"
    bet = "opening bet that is paid whole" if rules.chip else "opening bet"
    return [f"Per {bet}, for {boxes} off the top of a full shoe{played}."] + [
        f"{label}: {how.reason}. Simulated for {how.rounds:,} rounds, ± one standard error. "
        f"Strategy: {how.strategy}."
        for label, (_, how) in edges
        if how
    ]


def _as_data(
    rules: TableRules,
    edge: _Edge,
    before: _Figure | None,
    change: float | None,
    side_edges: dict[str, _Figure],
) -> dict[str, object]:
    data: dict[str, object] = {"name": rules.name, "house_edge": edge.value}
    simulated = _simulated({"house_edge": edge, "before": before})
    if before is not None:
        data |= {"before": _value_or_warning(before), "change": change}
    data["side_bets"] = {name: _value_or_warning(each) for name, each in side_edges.items()}
    if side_bets := _simulated(side_edges):
        simulated["side_bets"] = side_bets
    return data | ({"simulated": simulated} if simulated else {})


def _simulated(figures: Mapping[str, _Figure | None]) -> dict[str, object]:
    return {
        name: edge.simulated._asdict() | ({} if isfinite(edge.error) else {"standard_error": None})
        for name, edge in figures.items()
        if isinstance(edge, _Edge) and edge.simulated
    }


def _value_or_warning(figure: _Figure) -> float | None:
    if isinstance(figure, _Edge):
        return figure.value
    click.echo(printable(figure), err=True)
    return None
