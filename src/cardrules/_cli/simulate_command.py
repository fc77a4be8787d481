"""``cardrules simulate``: many rounds, on every core."""

import json
import re
import secrets
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from attrs import evolve

from cardrules import InvalidBet, format_money
from cardrules._cli import files, long_runs, options
from cardrules._cli.answers import NotUnderstood, side_bet_named
from cardrules._cli.wording import printable_lines
from cardrules._values.wording import quoted

if TYPE_CHECKING:
    from cardrules.simulation import Report

_USUAL_ROUNDS = 10_000_000


def ramp_of(text: str) -> dict[int, int]:
    pairs = [
        re.fullmatch(r"([+-]?[0-9]{1,6})[:=]([0-9]{1,9})", step.strip()) for step in text.split(",")
    ]
    ramp = {int(pair[1]): int(pair[2]) for pair in pairs if pair}
    if len(ramp) != len(pairs):
        raise click.BadParameter(
            f"{quoted(text)} is not a ramp: give each true count once, like 2:4,4:8"
        )
    return ramp


def bankroll_of(text: str) -> str:
    with suppress(InvalidBet):
        if Fraction(amount := format_money(options.amount_of(text))) > 0:
            return amount
    raise click.BadParameter(f"{quoted(text)} is not an amount above 0: write it like 500")


def side_bet_of(text: str) -> tuple[str, str]:
    name, equals, amount = text.rpartition("=")
    if not equals:
        raise click.BadParameter(
            f"{quoted(text)} is not NAME=AMOUNT: write it like perfect_pairs=5"
        )
    return name.strip(), options.amount_of(amount)


@click.command("simulate")
@options.rules_argument
@options.set_option
@click.option(
    "--rounds",
    type=long_runs.count_of,
    metavar="N",
    help="Rounds to play.  [default: 10m, or 100k on the engine]",
)
@click.option("--seed", type=options.seed_of, metavar="SEED", help="Repeat a run exactly.")
@options.chart_option
@click.option("--boxes", type=int, default=1, metavar="N", help="Boxes to play.  [default: 1]")
@click.option(
    "--bet",
    type=options.amount_of,
    metavar="AMOUNT",
    help="The bet on each box.  [default: the smallest]",
)
@click.option(
    "--side", type=side_bet_of, multiple=True, metavar="NAME=AMOUNT", help="Add a side bet."
)
@click.option("--count", is_flag=True, help="Keep the Hi-Lo count, and report by true count.")
@click.option(
    "--ramp",
    type=ramp_of,
    metavar="RAMP",
    help="Bet by Hi-Lo: 2:4,4:8 bets 4x from +2, 8x from +4.",
)
@click.option("--insure-from", type=int, metavar="COUNT", help="Insure from this true count.")
@click.option(
    "--bankroll", type=bankroll_of, metavar="AMOUNT", help="Report the risk of losing this much."
)
@click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Cores to use.  [default: all]"
)
@click.option("--plot", type=files.FILE, help="Draw the results in a PNG, SVG or PDF file.")
@options.json_option
def simulate_command(
    source: str,
    settings: tuple[str, ...],
    rounds: int | None,
    seed: int | str | None,
    chart: Path | None,
    boxes: int,
    bet: str | None,
    side: tuple[tuple[str, str], ...],
    count: bool,
    ramp: dict[int, int] | None,
    insure_from: int | None,
    bankroll: str | None,
    jobs: int | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Play many rounds, and report the edge and the risk.

    Ctrl-C stops early and reports what has been played.
    """
    rules = options.find_rules(source, settings)
    try:
        side_bets = {side_bet_named(rules, name): amount for name, amount in side}
    except NotUnderstood as refusal:
        raise click.ClickException(f"--side: {refusal}") from None
    if len(side_bets) < len(side):
        raise click.UsageError("--side names a side bet twice: give it once")
    if plot:
        _check_plot_path(plot)  # Now, so that a long run is not lost to a typo.
    seed = secrets.randbelow(10**9) if seed is None else seed

    from cardrules.simulation import HI_LO, Interrupted

    counts = count or ramp or insure_from is not None
    counting = evolve(HI_LO, ramp=ramp or {}, insure_from=insure_from) if counts else None
    how: dict[str, Any] = {
        "strategy": options.read_chart(chart, rules),
        "boxes": boxes,
        "bet": bet,
        "side_bets": side_bets,
        "counting": counting,
    }
    rounds = rounds or long_runs.rounds_for(rules, _USUAL_ROUNDS, **how)
    try:
        report = long_runs.run(rules, rounds, jobs, seed=seed, **how)
    except Interrupted as interrupted:
        if interrupted.report is None:
            raise
        report = interrupted.report
        click.echo(f"Stopped after {report.rounds:,} of {rounds:,} rounds.", err=True)
    _print_report(report, seed, bankroll, as_json)
    if plot:
        _write_plot(report, plot)
    if report.rounds < rounds:
        raise KeyboardInterrupt  # Now that the report is out, end as any interrupted command does.


def _print_report(report: "Report", seed: int | str, bankroll: str | None, as_json: bool) -> None:
    ruin = None if bankroll is None else report.risk_of_ruin(bankroll)
    if as_json:
        risk = {} if ruin is None else {"risk_of_ruin": ruin}
        seeds = {"seed": seed, "seed_text": str(seed)}  # JavaScript rounds a number above 2**53.
        click.echo(json.dumps({**report.to_data(), **seeds, **risk}, indent=2))
        return
    lines = [str(report).rstrip(), ""]
    if ruin is not None:
        lines.append(f"Risk of ever losing a bankroll of {bankroll}: {ruin:.2%}")
    lines.append(f"Seed: {seed}")
    click.echo(printable_lines("\n".join(lines)))


def _check_plot_path(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise files.FileTrouble("write", path, "end its name in .png, .svg or .pdf")
    if not path.parent.is_dir():
        raise files.FileTrouble("write", path, "its folder does not exist")


def _write_plot(report: "Report", path: Path) -> None:
    try:
        report.plot(path)
    except OSError as error:
        raise files.FileTrouble("write", path, error) from None
