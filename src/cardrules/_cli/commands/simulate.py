"""``cardrules simulate``: many rounds, on every core."""

import json
import re
import secrets
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING, Any

import click
from attrs import evolve

from cardrules import Host, InvalidBet, TableRules, format_money
from cardrules._cli.commands.findings import Finding, best_ramp, indices_played, risk_of_ruin
from cardrules._cli.common import files, long_runs, options
from cardrules._cli.common.answers import NotUnderstood, as_typed, side_bet_named
from cardrules._cli.common.long_runs import count_of
from cardrules._cli.common.wording import printable_lines
from cardrules._values.wording import printable, quoted

if TYPE_CHECKING:
    from cardrules.baccarat import BaccaratRules
    from cardrules.simulation import Report

_USUAL_ROUNDS = 10_000_000
_NUMBER = r"[+-]?(?:[0-9]{1,9}(?:\.[0-9]{1,6})?|\.[0-9]{1,6})"


def number_of(text: str) -> str:
    if not re.fullmatch(_NUMBER, text.strip()):
        raise click.BadParameter(f"{quoted(text)} is not a number: write it like 3 or 0.5")
    return text.strip()


def _numbers_by_key(text: str, key: str, wanted: str) -> dict[str, str]:
    pairs = [re.fullmatch(rf" *({key}) *[:=] *({_NUMBER}) *", pair) for pair in text.split(",")]
    numbers = {pair[1]: pair[2] for pair in pairs if pair}
    if len(numbers) != len(pairs):
        raise click.BadParameter(f"{quoted(text)} is not {wanted}")
    return numbers


def ramp_of(text: str) -> dict[str, str]:
    return _numbers_by_key(text, _NUMBER, "a ramp: give each count once, like 2:4,4:8")


def tags_of(text: str) -> dict[str, str]:
    wanted = "a list of tags: give each rank or range once, like 2-6:1,10-A:-1"
    return _numbers_by_key(text, r"\w{1,5}(?:-\w{1,5})?", wanted)


def bankroll_of(text: str) -> str:
    with suppress(InvalidBet):
        if Fraction(amount := format_money(options.amount_of(text))) > 0:
            return amount
    raise click.BadParameter(f"{quoted(text)} is not an amount above 0: write it like 500")


def side_bet_of(text: str) -> tuple[str, str | None]:
    name, equals, amount = text.rpartition("=")
    return (name.strip(), options.amount_of(amount)) if equals else (text.strip(), None)


def side_bet_from_of(text: str) -> tuple[str, str]:
    name, equals, count = text.rpartition("=")
    if not equals:
        raise click.BadParameter(f"{quoted(text)} is not NAME=COUNT: write it like lucky_ladies=7")
    return name.strip(), number_of(count)


def host_of(text: str) -> Any:
    module, _, name = text.strip().rpartition(":")
    module = re.sub(r"[/\\]", ".", module.removesuffix(".py")).lstrip(".")
    if not all(part.isidentifier() for part in (*module.split("."), *name.split("."))):
        raise click.BadParameter(
            f"{quoted(text)} is not MODULE:CLASS: write rake:Rake for the class Rake in ./rake.py"
        )
    sys.path.insert(0, str(Path.cwd()))
    try:
        return resolve_name(f"{module}:{name}")
    except Exception as error:  # The user's module can raise anything.
        cause = f"{type(error).__name__}: {printable(str(error))}"
        raise click.BadParameter(
            f"cannot load {quoted(name)} from {quoted(module)}, starting in this folder: {cause}"
        ) from None


def _option(usage: str, parse: Any, text: str, **more: Any) -> Callable[[Any], Any]:
    """An option that takes a value, from its usage, like ``"--rounds N"``."""
    flag, metavar = usage.split()
    return click.option(flag, type=parse, metavar=metavar, help=text, **more)


@click.command("simulate")
@options.rules_argument
@options.set_option
@_option("--rounds N", count_of, "Rounds to play.  [default: 10m, or 100k on the engine]")
@_option("--seed SEED", options.seed_of, "Repeat a run exactly.")
@options.chart_option
@_option("--boxes N", int, "Boxes to play.  [default: 1]")
@_option(
    "--bet AMOUNT",
    options.amount_of,
    "The bet on each box, or in baccarat WAGER[=AMOUNT].  [default: the least paid whole]",
    multiple=True,
)
@_option("--side NAME[=AMOUNT]", side_bet_of, "Add a side bet.", multiple=True)
@click.option("--count", is_flag=True, help="Keep the Hi-Lo count, and report by true count.")
@_option("--tags TAGS", tags_of, "Another count, like 2-7:1,10-A:-1.")
@_option("--initial-running-count COUNT", int, "Use the running count, starting each shoe here.")
@_option("--decks-to-nearest PART", number_of, "Estimate the decks left to 1, 0.5 or 0.25.")
@_option("--ramp RAMP", ramp_of, "Bet by the count: 2:4,4:8 bets 4x from +2, 8x from +4.")
@_option("--play-from COUNT", number_of, "Sit out below this count.")
@_option("--insure-from COUNT", number_of, "Insure from this count.")
@_option("--side-from NAME=COUNT", side_bet_from_of, "Side-bet from this count up.", multiple=True)
@click.option("--indices", is_flag=True, help="Work out the playing indices, and play by them.")
@_option("--spread N", click.IntRange(1, 1000), "Find the bankroll's best ramp from 1 to N.")
@click.option("--martingale", is_flag=True, help="Double the bet after each loss.")
@_option("--host MODULE:CLASS", host_of, "Play with a house rule that is written in Python.")
@_option("--bankroll AMOUNT", bankroll_of, "Report the risk of losing this much.")
@_option(
    "--session-rounds N", count_of, "Play sessions of N rounds, each with a new bankroll and host."
)
@_option("--jobs N", click.IntRange(1, 1024), "Cores to use.  [default: all]")
@click.option("--plot", type=files.FILE, help="Draw the results in a PNG, SVG or PDF file.")
@options.json_option
def simulate_command(
    source: str,
    settings: tuple[str, ...],
    rounds: int | None,
    seed: int | str | None,
    chart: tuple[Path, ...],
    boxes: int | None,
    bet: tuple[str, ...],
    side: tuple[tuple[str, str | None], ...],
    count: bool,
    side_from: tuple[tuple[str, str], ...],
    indices: bool,
    spread: int | None,
    martingale: bool,
    host: Callable[[Random], Host] | None,
    bankroll: str | None,
    session_rounds: int | None,
    jobs: int | None,
    plot: Path | None,
    as_json: bool,
    **system: Any,
) -> None:
    """Play many rounds, and report the edge and the risk.

    Ctrl-C stops early and reports what has been played.
    """
    rules = options.find_any_rules(source, settings)
    if isinstance(rules, TableRules):
        side_bets = _by_side_bet(rules, "--side", side)
    else:
        side_bets = _baccarat_bets(rules, [*map(side_bet_of, bet), *side])
    system["side_bets_from"] = _by_side_bet(rules, "--side-from", side_from) or None
    system = {field: value for field, value in system.items() if value is not None}
    if unstaked := system.get("side_bets_from", {}).keys() - side_bets.keys():
        raise click.UsageError(f"--side-from needs a stake: add --side {min(unstaked)}=AMOUNT")
    if spread and host:
        raise click.UsageError("--spread needs independent rounds: leave out --host")
    if (spread or (session_rounds and not host)) and not bankroll:
        flag = "--spread" if spread else "--session-rounds"
        raise click.UsageError(f"{flag} needs a bankroll: add --bankroll AMOUNT")
    if spread and (martingale or session_rounds):
        flag = "--martingale" if martingale else "--session-rounds"
        raise click.UsageError(f"--spread needs bets that follow only the count: leave out {flag}")
    if (martingale or host) and bankroll and not session_rounds:
        risk = "a Martingale's risk" if martingale else "the risk with a host"
        raise click.UsageError(f"{risk} depends on its length: add --session-rounds N")
    if indices and chart:
        raise click.UsageError("--indices are changes to basic strategy: leave out --chart")
    if plot:
        _check_plot_path(plot)  # Now, so that a long run is not lost to a typo.
    seed = secrets.randbelow(10**9) if seed is None else seed

    from cardrules.simulation import HI_LO, MARTINGALE, Interrupted, playing_indices

    counting = evolve(HI_LO, **system) if count or system or indices or spread else None
    if counting and indices and isinstance(rules, TableRules):
        counting = playing_indices(rules, counting)
        counting = evolve(counting, insure_from=system.get("insure_from", counting.insure_from))
    how: dict[str, Any] = {"counting": counting, "progression": MARTINGALE if martingale else None}
    if isinstance(rules, TableRules):
        how |= {
            "strategy": options.read_chart(chart, rules),
            "boxes": 1 if boxes is None else boxes,
            "bet": bet[-1] if bet else None,
            "side_bets": side_bets,
            "host": host,
        }
    else:
        how["bets"] = side_bets
    if not rounds:
        rounds = long_runs.rounds_for(rules, _USUAL_ROUNDS, **how)
        rounds += -rounds % (session_rounds or 1)
    if session_rounds:
        how |= {"bankroll": bankroll, "session_rounds": session_rounds}
    try:
        report = long_runs.run(rules, rounds, jobs, seed=seed, **how)
    except Interrupted as interrupted:
        if interrupted.report is None:
            raise
        report = interrupted.report
        click.echo(f"Stopped after {report.rounds:,} of {rounds:,} rounds.", err=True)
    findings = [
        *([risk_of_ruin(report, bankroll)] if bankroll and not session_rounds else []),
        *([best_ramp(report, spread, bankroll)] if spread and bankroll else []),
        *([indices_played(counting)] if counting and indices else []),
    ]
    _print_report(report, seed, findings, as_json)
    if plot:
        try:
            report.plot(plot)
        except OSError as error:
            raise files.FileTrouble("write", plot, error) from None
    if report.rounds < rounds:
        raise KeyboardInterrupt  # Now that the report is out, end as any interrupted command does.


def _baccarat_bets(rules: "BaccaratRules", pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    """The wagers that are named, or else every wager. Options that do not apply are refused."""
    given = click.get_current_context().params
    for name in ("chart", "boxes", "insure_from", "indices", "host"):
        if given[name] not in (None, ()) and given[name] is not False:
            flag = f"--{name.replace('_', '-')}"
            raise click.UsageError(f"nobody holds a hand in {rules.name}: leave out {flag}")
    wager = rules.wagers[0].name
    for name, amount in pairs:
        if amount is None and name not in rules.pay_tables and re.fullmatch(_NUMBER, name):
            raise click.UsageError(
                f"{name} does not say what is bet on: write --bet {wager}={name}"
            )
    if not pairs and any(given[name] for name in ("ramp", "martingale", "bankroll", "side_from")):
        raise click.UsageError(f"say what is bet on: add an option like --bet {wager}")
    return _by_side_bet(rules, "--bet", pairs) or dict.fromkeys(rules.pay_tables)


def _by_side_bet(
    rules: "TableRules | BaccaratRules", flag: str, pairs: Sequence[tuple[str, Any]]
) -> dict[str, Any]:
    def named(typed: str) -> str:
        if isinstance(rules, TableRules):
            return side_bet_named(rules, typed)
        alike = (name for name in rules.pay_tables if as_typed(name) == as_typed(typed))
        return typed if typed in rules.pay_tables else next(alike, typed)

    try:
        by_name = {named(name): value for name, value in pairs}
    except NotUnderstood as refusal:
        raise click.ClickException(f"{flag}: {refusal}") from None
    if len(by_name) < len(pairs):
        raise click.UsageError(f"{flag} names a wager twice: give it once")
    return by_name


def _print_report(
    report: "Report", seed: int | str, findings: Sequence[Finding], as_json: bool
) -> None:
    if as_json:
        seeds = {"seed": seed, "seed_text": str(seed)}  # JavaScript rounds a number above 2**53.
        found = {key: value for finding in findings for key, value in finding.data.items()}
        click.echo(json.dumps({**report.to_data(), **seeds, **found}, indent=2))
        return
    lines = [str(report).rstrip(), "", *(finding.text for finding in findings), f"Seed: {seed}"]
    click.echo(printable_lines("\n".join(lines)))


def _check_plot_path(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise files.FileTrouble("write", path, "end its name in .png, .svg or .pdf")
    if not path.parent.is_dir():
        raise files.FileTrouble("write", path, "its folder does not exist")
