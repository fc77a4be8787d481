"""``cardrules play``: finding or making the table."""

from pathlib import Path

import click

from cardrules import Table, TableRules, new_table
from cardrules._cli import files
from cardrules._cli.answers import smallest_bet
from cardrules._cli.game import Game
from cardrules._cli.keeping import Keeper, sole_use
from cardrules._cli.options import amount_of, find_rules, seed_of, set_option
from cardrules._cli.terminal import line, new_console
from cardrules._values.wording import printable

PLAYER = "player"
DEFAULT_RULES = "blackjack"
BANKROLL_IN_SMALLEST_BETS = 100


@click.command("play")
@click.argument("source", metavar="[RULES]", required=False)
@set_option
@click.option(
    "--bankroll",
    type=amount_of,
    metavar="AMOUNT",
    help="Start with this.  [default: 100 smallest bets]",
)
@click.option("--seed", type=seed_of, metavar="SEED", help="Deal the same cards each time.")
@click.option("--save", type=files.FILE, help="Keep the game in FILE, and resume from it.")
@click.option(
    "--records",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write each round's record into DIRECTORY.",
)
@click.option("--hints", is_flag=True, help="Show what each action is worth, on every turn.")
def play_command(
    source: str | None,
    settings: tuple[str, ...],
    bankroll: str | None,
    seed: int | str | None,
    save: Path | None,
    records: Path | None,
    hints: bool,
) -> None:
    """Sit down at a table. RULES is blackjack unless given."""
    console = new_console()
    rules = find_rules(source or DEFAULT_RULES, settings)
    with sole_use(save):
        resumed = save if save and save.exists() else None
        if resumed:
            table = _saved_table(resumed, rules if source or settings else None)
        else:
            usual = BANKROLL_IN_SMALLEST_BETS * smallest_bet(rules)
            funds = usual if bankroll is None else bankroll
            table = new_table(rules, seed=seed, bankrolls={PLAYER: funds})
        player = _only_player(table)
        keeper = Keeper(save, records)
        keeper.begin(table)
        if resumed:
            ignored = seed is not None or bankroll is not None
            console.print(line(f"Resuming {save}.{' It keeps its shoe and bankroll.' * ignored}"))
        Game(console=console, table=table, player=player, keep=keeper.keep, always_hint=hints).run()
    if save:
        console.print(line(f"The game is saved in {save}."))


def _saved_table(save: Path, wanted: TableRules | None) -> Table:
    table = files.read(save, Table)
    if wanted is not None and table.rules != wanted:
        raise click.ClickException(
            printable(
                f"{save} holds a game with other rules ({table.rules.name}): leave RULES and "
                "--set out to resume it, or save to another file"
            )
        )
    return table


def _only_player(table: Table) -> str:
    if len(table.bankrolls) > 1:
        raise click.ClickException(
            f"the saved table has {len(table.bankrolls)} players, and this game is for one: "
            "open it from Python with cardrules.loads"
        )
    return next(iter(table.bankrolls), PLAYER)
