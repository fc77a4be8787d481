"""``cardrules replay``: a recorded round, step by step."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click
from attrs import evolve
from rich.console import Console

from cardrules import Action, InvalidRecord, Record, Table, baccarat, format_money, replay, view_of
from cardrules._captions import payments
from cardrules._cli.common import files, notices
from cardrules._cli.common.terminal import ask, new_console
from cardrules._cli.game.commentary import full_commentary
from cardrules._cli.game.drawing import draw_coup, draw_heading, draw_table
from cardrules._values.cards import format_cards


@click.command("replay")
@click.argument("file", type=files.FILE)
@click.option("--pause", is_flag=True, help="Wait for Enter between steps.")
def replay_command(file: Path, pause: bool) -> None:
    """Check a round's record, and show it step by step."""
    console, record = new_console(), files.read(file, Record)
    if isinstance(record, baccarat.Record):
        _show_coup(console, record)
        return
    try:
        # It is replayed in full first, so that nothing is shown of a false record.
        tables = list(replay(record))
    except InvalidRecord as refusal:
        if refusal.code != "revised_rules":
            raise
        draw_heading(console, f"{record.rules.name}, as recorded")
        console.print(notices.grid(list(_as_recorded(record))))
        raise click.ClickException(
            "this is what the record says, unchecked. An older release played the round, and this "
            "one would play it otherwise: to check it, use the release that made it"
        ) from None
    _show_steps(console, tables, pause)
    console.print("\nThe recorded results agree with the rules.")
    if payments(record.results):
        console.print(
            "The payments are the host's own: the rules do not say whether they were due."
        )
    if record.follows_effects:
        console.print("The host had used an effect on this shoe before the deal.")
    if record.private:
        console.print("The record is private: it holds cards that not everyone saw.")


def _show_coup(console: Console, record: baccarat.Record) -> None:
    # A replay has no shuffle of its own, so the record's is told.
    view = baccarat.view_of(evolve(baccarat.replay(record), coup=record))
    draw_heading(console, record.rules.name)
    draw_coup(console, record, baccarat.narrate(view))
    console.print("\nThe recorded results agree with the rules.")


def _show_steps(console: Console, tables: list[Table], pause: bool) -> None:
    for number, table in enumerate(tables, start=1):
        view = view_of(table)
        draw_heading(console, f"{view.rules.name}, step {number} of {len(tables)}")
        for sentence in full_commentary(view):
            console.print(sentence)
        draw_table(console, view_of(table, table.turn.player) if table.turn else view)
        if pause and table.turn:
            console.print("Press Enter for the next step.")
            with suppress(EOFError):
                ask(console)


def _as_recorded(record: Record) -> Iterator[tuple[str, str]]:
    """The record's own facts, as rows. Nothing here is worked out from the rules."""
    term = record.rules.term
    if record.banker is not None:
        yield "Banker", record.banker
    on_boxes = (bet for bet in record.bets for _ in range(record.rules.boxes_per_bet))
    for number, bet in enumerate(on_boxes, start=1):
        stakes = [f"{bet.player} {format_money(bet.amount)}"]
        stakes += [f"{term(name)} {format_money(stake)}" for name, stake in bet.side.items()]
        stakes += [f"{name} behind {format_money(stake)}" for name, stake in bet.behind.items()]
        yield f"Box {number}", ", ".join(stakes)
    for call in _calls_in_order(record):
        yield "Call", call
    for cards in record.hands:
        yield "Hand", format_cards(cards)
    yield "Dealer", format_cards(record.dealer)
    for result in record.results:
        yield "Result", str(result)


def _calls_in_order(record: Record) -> list[str]:
    calls = [
        (change.after, f"{change.player}: {change.kind.replace('_', ' ')}", change.amount)
        for change in record.seat_changes
    ]
    calls += [
        (after, f"{move.player}: {_word_for(record, after)}", move.amount)
        for after, move in enumerate(record.actions)
    ]
    calls.sort(key=lambda call: call[0])  # A stable sort keeps a seat change before its action.
    told = [f"{what} for {format_money(amount)}" if amount else what for _, what, amount in calls]
    for number, used in enumerate(record.effects):
        told.insert(used.after + number, f"the host: {used.effect}")
    return told


def _word_for(record: Record, number: int) -> str:
    move, term = record.actions[number], record.rules.term
    if (box := getattr(move, "box", None)) is not None:
        return f"{term('compare')} with box {box + 1}"
    if move.action is not Action.ACCEPT:
        return term(move.action)
    if move.amount:
        return term("raise")
    return (
        "accept" if record.rules.switch_second_cards or record.rules.redraw_on else term("follow")
    )
