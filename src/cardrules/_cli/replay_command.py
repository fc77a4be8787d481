"""``cardrules replay``: a recorded round, step by step."""

from contextlib import suppress
from pathlib import Path

import click

from cardrules import Record, replay, view_of
from cardrules._cli import files
from cardrules._cli.drawing import draw_heading, draw_table
from cardrules._cli.narration import event_line
from cardrules._cli.terminal import ask, new_console


@click.command("replay")
@click.argument("file", type=files.FILE)
@click.option("--pause", is_flag=True, help="Wait for Enter between steps.")
def replay_command(file: Path, pause: bool) -> None:
    """Check a round's record, and show it step by step."""
    console = new_console()
    # Replayed in full first, so that nothing is shown of a record that does not hold up.
    tables = list(replay(files.read(file, Record)))
    for number, table in enumerate(tables, start=1):
        view = view_of(table)
        draw_heading(console, f"{view.rules.name}, step {number} of {len(tables)}")
        for event in view.last_events:
            if sentence := event_line(view, event):
                console.print(sentence)
        draw_table(console, view_of(table, table.turn.player) if table.turn else view)
        if pause and table.turn:
            console.print("Press Enter for the next step.")
            with suppress(EOFError):
                ask(console)
    console.print("\nThe recorded results agree with the rules.")
