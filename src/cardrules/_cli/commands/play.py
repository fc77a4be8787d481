"""``cardrules play``: opening a new table or resuming a saved one."""

from collections.abc import Sequence
from pathlib import Path

import click

from cardrules import Table, TableRules, baccarat, new_table
from cardrules._cli.common import files
from cardrules._cli.common.answers import NotUnderstood, smallest_bet
from cardrules._cli.common.options import amount_of, find_any_rules, seed_of, set_option
from cardrules._cli.common.terminal import line, new_console
from cardrules._cli.game.autosave import Autosave, lock_save
from cardrules._cli.game.baccarat import BaccaratGame
from cardrules._cli.game.game import Game
from cardrules._cli.game.seats import (
    DEFAULT_PLAYER,
    banker_named,
    computer_names,
    is_reserved,
    normalised,
)
from cardrules._values.wording import printable, quoted

DEFAULT_RULES = "blackjack"
BANKROLL_IN_SMALLEST_BETS = 100
BANKROLL_WITH_A_BANKER = 1000  # A bank must cover every box at its highest pay.
MAX_COMPUTERS = 100


@click.command("play")
@click.argument("source", metavar="[RULES]", required=False)
@set_option
@click.option(
    "--player", "people", metavar="NAME", multiple=True, help="Seat a person. May be repeated."
)
@click.option(
    "--computers",
    type=click.IntRange(0, MAX_COMPUTERS),
    default=0,
    metavar="N",
    help="Seat this many computer players.",
)
@click.option(
    "--banker",
    metavar="NAME",
    help="Who holds the bank first: a player, computer or house.  "
    "[default: the last seat where the rules let a banker choose, else house]",
)
@click.option(
    "--bankroll",
    type=amount_of,
    metavar="AMOUNT",
    help="Each player starts with this.  [default: 100 smallest bets, or 1000 with a banker]",
)
@click.option("--seed", type=seed_of, metavar="SEED", help="Deal the same cards each time.")
@click.option("--save", type=files.FILE, help="Keep the game in FILE, and resume from it.")
@click.option("--records", type=files.FOLDER, help="Write each round's record into DIRECTORY.")
@click.option("--hints", is_flag=True, help="Show what each action is worth, on every turn.")
def play_command(
    source: str | None,
    settings: tuple[str, ...],
    people: tuple[str, ...],
    computers: int,
    banker: str | None,
    bankroll: str | None,
    seed: int | str | None,
    save: Path | None,
    records: Path | None,
    hints: bool,
) -> None:
    """Sit down at a table. RULES is blackjack unless given."""
    console = new_console()
    rules = find_any_rules(source or DEFAULT_RULES, settings)
    with lock_save(save):
        resumed = save if save and save.exists() else None
        if resumed:
            table = _saved_table(resumed, rules if source or settings else None)
        else:
            seats = _seats([name.strip() for name in people], computers)
            if isinstance(rules, TableRules):
                first = _first_banker(rules, seats, banker)
                table = _new_table(rules, seed, seats, first, bankroll)
            else:
                funds = dict.fromkeys(
                    seats,
                    BANKROLL_IN_SMALLEST_BETS * smallest_bet(rules)
                    if bankroll is None
                    else bankroll,
                )
                table = baccarat.new_table(rules, seed=seed, bankrolls=funds)
        if isinstance(table, baccarat.Table) and (computers or banker or hints):
            raise click.UsageError(
                "nobody plays a hand in this game: leave out --computers, --banker and --hints"
            )
        autosave = Autosave(save, records)
        autosave.begin(table)
        if resumed:
            kept = " It keeps its shoe and bankroll." * (seed is not None or bankroll is not None)
            kept += " It keeps its seats and its banker." * bool(people or computers or banker)
            console.print(line(f"Resuming {save}.{kept}"))
        if isinstance(table, Table):
            Game(console=console, table=table, save=autosave.write, always_hint=hints).run()
        else:
            BaccaratGame(console=console, table=table, save=autosave.write).run()
    if save:
        console.print(line(f"The game is saved in {save}."))


def _saved_table(save: Path, wanted: TableRules | baccarat.BaccaratRules | None) -> files.AnyTable:
    table = files.read(save, Table)
    if wanted is not None and table.rules != wanted:
        raise click.ClickException(
            printable(
                f"{save} holds a game with other rules ({table.rules.name}): leave RULES and "
                "--set out to resume it, or save to another file"
            )
        )
    return table


def _seats(people: Sequence[str], computers: int) -> list[str]:
    seen: set[str] = set()
    for name in people:
        if not name or is_reserved(name):
            raise click.UsageError(f"--player cannot be {quoted(name)}: choose another name")
        if normalised(name) in seen:
            raise click.UsageError(f"--player gives {quoted(name)} twice: give each their own name")
        seen.add(normalised(name))
    return [*(people or [DEFAULT_PLAYER]), *computer_names(computers)]


def _first_banker(rules: TableRules, seats: list[str], typed: str | None) -> str | None:
    if typed is None:
        return seats[-1] if rules.banker_chooses and len(seats) > 1 else None
    try:
        banker = banker_named(seats, typed)
    except NotUnderstood as refusal:
        raise click.UsageError(printable(f"--banker {refusal}")) from None
    if seats == [banker]:
        raise click.UsageError("a banker needs someone to bet: add --computers 2, or a --player")
    return banker


def _new_table(
    rules: TableRules,
    seed: int | str | None,
    seats: list[str],
    banker: str | None,
    funds: str | None,
) -> Table:
    if (bettors := len(seats) - (banker is not None)) > rules.max_boxes:
        raise click.UsageError(
            f"{bettors} bettors are too many for this table's max_boxes of {rules.max_boxes}: "
            f"seat fewer, or add --set max_boxes={bettors}"
        )
    bets = BANKROLL_IN_SMALLEST_BETS if banker is None else BANKROLL_WITH_A_BANKER
    bankrolls = dict.fromkeys(seats, bets * smallest_bet(rules) if funds is None else funds)
    return new_table(rules, seed=seed, bankrolls=bankrolls, banker=banker)
