"""``cardrules simulate``: many rounds, on every core."""

import json
import logging
import os
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

import click
from attrs import evolve

from cardrules import InvalidBet, format_money
from cardrules._cli import files, options
from cardrules._cli.answers import NotUnderstood, side_bet_named
from cardrules._cli.terminal import new_console
from cardrules._cli.wording import printable_lines
from cardrules._values.wording import quoted

if TYPE_CHECKING:
    from cardrules.simulation import Report

_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def count_of(text: str) -> int:
    """A count as people write large ones: 2500000, 2,500,000, 2.5m or 2.5e6."""
    digits = r"[0-9]{1,18}|[0-9]{1,3}(?:[,_][0-9]{3}){1,5}"
    match = re.fullmatch(
        rf"((?:{digits})(?:\.[0-9]{{1,9}})?(?:e[0-9]{{1,2}})?)([kmb]?)", text.lower()
    )
    count = Decimal(match[1].replace(",", "")) * _SUFFIXES[match[2]] if match else Decimal(0)
    if count < 1 or count != int(count):
        raise click.BadParameter(
            f"{quoted(text)} is not a count of 1 or more: write it like 50000 or 10m"
        )
    return int(count)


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
    "--rounds", type=count_of, default="10m", metavar="N", show_default=True, help="Rounds to play."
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
    rounds: int,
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

    from concurrent.futures import ThreadPoolExecutor

    from cardrules.simulation import HI_LO, Interrupted, simulate

    counts = count or ramp or insure_from is not None
    counting = evolve(HI_LO, ramp=ramp or {}, insure_from=insure_from) if counts else None
    try:
        # Threads are enough, because the kernel releases the GIL.
        with (
            _progress_bar(rounds) as progress,
            _notes_shown(),
            ThreadPoolExecutor(jobs or _cores()) as executor,
        ):
            report = simulate(
                rules,
                rounds=rounds,
                seed=seed,
                strategy=options.read_chart(chart, rules),
                boxes=boxes,
                bet=bet,
                side_bets=side_bets,
                counting=counting,
                executor=executor,
                progress=progress,
            )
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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _progress_bar(rounds: int) -> Iterator[Callable[[int], None]]:
    from rich.progress import Progress

    console = new_console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Preparing", total=None)
        yield lambda played: bar.update(task, description="Playing", total=rounds, completed=played)


@contextmanager
def _notes_shown() -> Iterator[None]:
    """Put what the simulator logs, such as that it is compiling, on standard error."""
    log, handler = logging.getLogger("cardrules.simulation"), logging.StreamHandler()
    level = log.level
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)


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
