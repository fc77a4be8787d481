"""The public functions that ask about a table and change nothing."""

from cardrules._engine.api.checks import between_rounds, error_for, legal_action, read_action
from cardrules._engine.api.table import Table, state_of
from cardrules._engine.round.legal_actions import chosen_cost, price_of
from cardrules._engine.round.opening_bets import BetsLike, check_bets
from cardrules._engine.round.take_action import (
    default_answer,
)
from cardrules._engine.round.turn_context import (
    cover_of,
    wager_of,
)
from cardrules._engine.views.view import View, build_view
from cardrules._seats.players import to_player
from cardrules._values.action import Action
from cardrules._values.errors import IllegalAction, InvalidBet, no_round
from cardrules._values.money import AmountLike, Money, simplest
from cardrules.events import StakePlaced


def legal_actions(table: Table) -> tuple[Action, ...]:
    """What the player in turn may do. Empty between rounds."""
    question = state_of(table).question
    return question.legal if question else ()


def why_not(table: Table, action: Action | str) -> IllegalAction | None:
    """The error with which ``play`` would refuse the action, or ``None`` if it is legal."""
    state = state_of(table)
    try:
        action = read_action(state, action)
    except IllegalAction as error:
        return error.with_traceback(None)
    return None if action in legal_actions(table) else error_for(state, action)


def cost(table: Table, action: Action | str) -> Money:
    """What a legal action takes from the bankroll, if ``play`` is given no amount."""
    action, context = legal_action(state_of(table), action)
    return price_of(context, action).cost


def max_loss(
    table: Table,
    move: BetsLike | Action,
    *,
    amount: AmountLike | None = None,
    player: str | None = None,
) -> Money:
    """The most that a player can still lose in the round, if this move is made.

    It is for a host that keeps the money: allow the move only if the purse holds this much.
    ``move`` is the bets between rounds, as for ``deal``, and otherwise an action, as for ``play``.
    ``player`` may be any bettor or the banker. By default it is whoever makes the move.
    """
    state = state_of(table)
    cover = cover_of(state)
    if state.question is None:
        if isinstance(move, Action):
            raise error_for(state, move, player)
        stakes = check_bets(state, move).placed
    else:
        if not isinstance(move, str):
            between_rounds(table, "bet")
        action, context = legal_action(state, move)
        price, free = chosen_cost(context, action, amount), price_of(context, action).free
        stakes = (StakePlaced(state.question.player, 0, 0, wager_of(context.kind), price, free),)
    for stake in stakes:
        cover.add_new_stake(stake.player, stake.wager, stake.amount, stake.free_amount)
    if player is None and len({stake.player for stake in stakes}) > 1:
        raise InvalidBet(
            "unknown_player", "several players bet: say whose loss with player=", player=None
        )
    return simplest(cover.max_loss(stakes[0].player if player is None else to_player(player)))


def default_action(table: Table) -> Action:
    """A legal, free action for a player who timed out: decline, else stand, else hit.

    For a banker it is what the house would do.
    """
    if question := (state := state_of(table)).question:
        return default_answer(state, question)
    raise no_round("nobody is to act between rounds: deal first")


def view_of(table: Table, player: str | None = None) -> View:
    """What this player may know. With no player, or one who is not in the round, a spectator's."""
    return build_view(state_of(table), None if player is None else to_player(player))
