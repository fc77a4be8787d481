"""The public functions for players who come and go, for their money, and for the bank."""

from cardrules._engine.api.checks import between_rounds
from cardrules._engine.api.hosting import after_host_call, copy_for_host, seat_banker
from cardrules._engine.api.table import Table, state_of
from cardrules._engine.round.bank import give_bank
from cardrules._engine.round.legal_actions import question_on
from cardrules._engine.round.take_action import play_for_leavers, unseat
from cardrules._engine.state.calls import BuyIn, CashOut, Leave, PassBank, Withdraw
from cardrules._seats.cashier import (
    bankroll_of,
    read_buy_in,
    read_withdrawal,
    require_checked_funds,
    transfer,
)
from cardrules._seats.players import to_player
from cardrules._values.money import AmountLike
from cardrules.events import PlayerLeft


def buy_in(table: Table, player: str, amount: AmountLike, *, now: bool = False) -> Table:
    """Seat a player with this amount, or add it to their bankroll.

    In mid-round it needs ``now``. A newcomer then bets from the next deal, and a top-up can pay for
    the turn in hand. The table must check funds, as one made with ``bankrolls={}`` does.
    """
    require_checked_funds(state_of(table), player)
    return add_funds(table, player, amount, now=now)


def add_funds(table: Table, player: str, amount: AmountLike, *, now: bool) -> Table:
    """``buy_in`` at any table, since a record may hold one from a table that checked no funds."""
    before = state_of(table) if now else between_rounds(table, "buy in", player=player)
    event, question = read_buy_in(player, amount), before.question
    state = copy_for_host(before, BuyIn(event.player, event.amount, now=question is not None))
    transfer(state, event)
    state.emit(event)
    if question:
        state.question = question_on(state, question.kind, question.hand_number, question.player)
    return after_host_call(state)


def withdraw(table: Table, player: str, amount: AmountLike) -> Table:
    """Take this much out of a bankroll, between rounds. The player stays at the table."""
    before = between_rounds(table, "withdraw", player=player)
    event = read_withdrawal(before, player, amount)
    state = copy_for_host(before, Withdraw(event.player, event.amount))
    transfer(state, event)
    state.emit(event)
    return after_host_call(state)


def cash_out(table: Table, player: str) -> Table:
    """The table without this player, who leaves with ``table.bankrolls[player]``.

    It is for between rounds. ``leave`` works at any time. The house takes over from a banker.
    """
    before = between_rounds(table, "cash out", player=player)
    state = copy_for_host(before, CashOut(player := to_player(player)))
    unseat(state, player)
    return after_host_call(state)


def leave(table: Table, player: str) -> Table:
    """Let a player go, at any time. A ``CashedOut`` event says what they take with them.

    In mid-round their turns get ``default_action`` and their wagers are settled as usual. They are
    in ``leaving`` until the round ends, and are cashed out then. A banker pays and collects to
    the end of the round.
    """
    if (before := state_of(table)).question is None:
        return cash_out(table, player)
    bankroll_of(before, player := to_player(player))
    state = copy_for_host(before, Leave(player))
    if player not in state.leaving:
        state.leaving += (player,)
        state.emit(PlayerLeft(player))
        play_for_leavers(state)
    return after_host_call(state)


def pass_bank(table: Table, player: str | None) -> Table:
    """Give the bank to a player, or with ``None`` to the house, between rounds."""
    before = between_rounds(table, "pass the bank", player=player)
    state = copy_for_host(before, PassBank(None if player is None else to_player(player)))
    give_bank(state, seat_banker(state, player))
    return after_host_call(state)
