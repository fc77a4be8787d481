"""The group of commands, and the one place where an error becomes a message."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from cardrules import CardRulesError
from cardrules._cli.common.wording import printable_lines

INTERRUPTED = 130
"""The exit status that shells expect after Ctrl-C."""

SUMMARIES = {
    "play": "Sit down at a table.",
    "rules": "List, check, describe or compare rules.",
    "edge": "Work out the exact house edge.",
    "chart": "Work out basic strategy.",
    "par": "Work out a par sheet: the odds, and what each rule is worth.",
    "simulate": "Play many rounds, and report the edge and the risk.",
    "replay": "Check a round's record, and show it step by step.",
    "verify": "Check a folder of records against a commitment.",
}


class Commands(click.Group):
    """Loads a command only when it is run, and turns its failures into messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)  # click would sort them by name.

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            command = getattr(import_module(f"cardrules._cli.commands.{name}"), f"{name}_command")
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` has had enough.
        except (CardRulesError, ModuleNotFoundError, OSError) as error:
            raise click.ClickException(printable_lines(str(error))) from None
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(
    cls=Commands,
    commands=[click.Command(name, short_help=summary) for name, summary in SUMMARIES.items()],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="cardrules")
def cardrules() -> None:
    """Play, check and price blackjack, Pontoon and their relatives.

    Wherever a command takes RULES, give a preset's name or a rules file. `cardrules rules` lists
    the presets.
    """
    # A character that the terminal's encoding lacks must not end a game.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
