"""The front door for a round: dealing it, playing it, and asking about it."""

from functools import lru_cache

from attrs import evolve

from cardrules._engine.api.table import Table, state_of
from cardrules._engine.round.bank import open_boxes
from cardrules._engine.round.legal_actions import chosen_cost, price_of, refusal_of
from cardrules._engine.round.opening_bets import BetsLike, check_fractions, read_layout
from cardrules._engine.round.phases import start_round
from cardrules._engine.round.take_action import (
    ALWAYS_FREE,
    answer,
    default_answer,
    play_for_leavers,
)
from cardrules._engine.round.turn_context import Decision, cover_of, decision_on, wager_of, word_on
from cardrules._engine.state.bet import as_placed, to_player
from cardrules._engine.state.calls import Comparison, Move, Play
from cardrules._engine.state.limits import MAX_CALLS, too_many_calls
from cardrules._engine.state.state import Question, State
from cardrules._engine.views.snapshots import turn_of
from cardrules._engine.views.view import View, build_view
from cardrules._rules.side_bet import MAIN
from cardrules._values.action import ACCEPTING, Action, TurnKind, to_action
from cardrules._values.errors import IllegalAction, InvalidBet, no_round
from cardrules._values.money import AmountLike, Money, simplest, whole_number
from cardrules._values.wording import listed, naming, quoted
from cardrules.events import StakePlaced

_RECORDED_WITH_AMOUNT = (Action.INSURE, Action.DOUBLE)
_BANK = TurnKind.BANK
_plain_move = lru_cache(maxsize=256)(Move)  # Quicker than building one.


def deal(table: Table, bets: BetsLike, *, step: int | None = None) -> Table:
    """Take the bets and deal a round, up to the first decision.

    ``bets`` is an amount (for the only player, or one called ``"player"``), a mapping of player to
    amount, or a list of ``Bet``. Each opens one box, or the rules' ``boxes_per_bet``. With
    ``step``, the call is refused if the table has moved on.
    """
    before = between_rounds(table, "deal", step)
    state = start_round(before, read_layout(before, bets))
    return Table(state, turn_of(state))


def rebet(table: Table, *, step: int | None = None) -> Table:
    """Deal again with the last bets of the players who are still here and do not hold the bank."""
    state = between_rounds(table, "deal", step)

    def can_bet(player: str) -> bool:
        return player in state.bankrolls and player != state.banker

    bets = [
        bet
        if all(map(can_bet, bet.behind))
        else evolve(bet, behind={name: bet.behind[name] for name in filter(can_bet, bet.behind)})
        for bet in as_placed(state.opening.judge.rules, state.bets)
        if can_bet(bet.player)
    ]
    if not bets:
        raise IllegalAction("nothing_to_rebet", "nobody here has a bet to repeat: use deal")
    return deal(table, bets)


def play(
    table: Table,
    action: Action | str,
    *,
    amount: AmountLike | None = None,
    player: str | None = None,
    step: int | None = None,
    box: int | None = None,
) -> Table:
    """Take an action for the player in turn, and run the round up to the next decision.

    ``amount`` sizes insurance, a raise, or a double where the rules let it vary; by default it is
    the most that is allowed. ``box`` is the one that a banker compares with; by default the first
    that is open. With ``player`` and ``step``, a call that is out of turn, repeated or stale is
    refused.
    """
    before = state_of(table)
    if step is not None:
        check_step(before, step, player)
    if player is not None and before.asked and player != before.asked.player:
        message = f"{quoted(player)} cannot act: wait for {quoted(before.asked.player)}"
        raise IllegalAction("out_of_turn", message, player=player, waiting_for=before.asked.player)
    if type(action) is not Action:
        action = _read_action(before, action, player)
    if (question := before.asked) is None or action not in question.legal:
        raise _refusal(before, action, player)
    if before.journal.call_count >= MAX_CALLS and action is not default_answer(before, question):
        raise too_many_calls()
    move: Play = _plain_move(question.player, action)
    price: Money = 0
    if amount is not None or action not in ALWAYS_FREE:
        price = chosen_cost(_decision(before, question), action, amount)
        if amount is not None and type(price) is not int:
            placed = [event for event in table.events if type(event) is StakePlaced]
            check_fractions(before, [*placed, StakePlaced(question.player, 0, 0, MAIN, price)])
        if price and (action in _RECORDED_WITH_AMOUNT or question.kind is TurnKind.RAISE):
            move = Move(question.player, action, price)
    if box is not None or (question.kind is _BANK and action is Action.ACCEPT):
        box = _box_to_compare(before, question, action, box)
        move = Comparison(question.player, action, None, box)
    state = before.copy_for(move)
    answer(state, question, action, price, box)
    if state.leaving:
        play_for_leavers(state)
    return Table(state, turn_of(state))


def legal_actions(table: Table) -> tuple[Action, ...]:
    """What the player in turn may do. Empty between rounds."""
    asked = state_of(table).asked
    return asked.legal if asked else ()


def why_not(table: Table, action: Action | str) -> IllegalAction | None:
    """The error with which ``play`` would refuse the action, or ``None`` if it is legal."""
    state = state_of(table)
    try:
        action = _read_action(state, action)
    except IllegalAction as error:
        return error.with_traceback(None)
    return None if action in legal_actions(table) else _refusal(state, action)


def cost(table: Table, action: Action | str) -> Money:
    """What a legal action takes from the bankroll, if ``play`` is given no amount."""
    action, decision = _legal_action(state_of(table), action)
    return price_of(decision, action).cost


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
    if state.asked is None:
        if isinstance(move, Action):
            raise _refusal(state, move, player)
        stakes = read_layout(state, move).placed
    else:
        action, decision = _legal_action(state, move)
        price, free = chosen_cost(decision, action, amount), price_of(decision, action).free
        stakes = (StakePlaced(state.asked.player, 0, 0, wager_of(decision.kind), price, free),)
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
    if asked := (state := state_of(table)).asked:
        return default_answer(state, asked)
    raise no_round("nobody is to act between rounds: deal first")


def view_of(table: Table, player: str | None = None) -> View:
    """What this player may know. With no player, or one who is not in the round, a spectator's."""
    return build_view(state_of(table), None if player is None else to_player(player))


def between_rounds(
    table: Table, verb: str, step: int | None = None, player: str | None = None
) -> State:
    """The table's state, for a call that may not come in mid-round."""
    state = state_of(table)
    if step is not None:
        check_step(state, step, player)
    if state.asked is not None:
        message = f"cannot {verb} in mid-round: {quoted(state.asked.player)} must play first"
        raise IllegalAction(
            "round_in_progress",
            naming(player, message),
            player=_about(state, player),
            waiting_for=state.asked.player,
        )
    return state


def _about(state: State, player: str | None = None) -> str | None:
    """Whom a refusal is about: the player who is named, or else the one in turn."""
    return state.asked.player if player is None and state.asked else player


def check_step(state: State, step: int, player: str | None) -> None:
    if whole_number(step) is None:
        raise IllegalAction("invalid_step", f"{quoted(step)} is not a step: pass it as an int")
    if step != state.step:
        message = (
            f"this call is for step {quoted(step)} and the table is at {state.step}: "
            "it was repeated or overtaken, so look at the table again"
        )
        raise IllegalAction(
            "stale_step",
            naming(player, message),
            player=_about(state, player),
            step=step,
            table_step=state.step,
        )


def _read_action(state: State, action: object, player: str | None = None) -> Action:
    """Read an action's name, or the table's own word for it. An action's value means itself."""
    if isinstance(action, str) and type(action) is not Action:
        rules, word = state.judge.rules, action.strip().casefold()
        kind = state.asked.kind if state.asked else TurnKind.PLAY
        if word == ACCEPTING.get(kind):
            return Action.ACCEPT
        if word not in tuple(Action):
            named = [each for each in Action if word_on(rules, kind, each).casefold() == word]
            legal = [each for each in named if state.asked and each in state.asked.legal]
            if len(legal or named) == 1:
                return (legal or named)[0]
    return to_action(action, _about(state, player))


def _legal_action(state: State, given: object) -> tuple[Action, Decision]:
    action = _read_action(state, given)
    if state.asked is None or action not in state.asked.legal:
        raise _refusal(state, action)
    return action, _decision(state, state.asked)


def _box_to_compare(state: State, question: Question, action: Action, box: object) -> int:
    compares = question.kind is _BANK and action is Action.ACCEPT
    boxes = tuple(open_boxes(state)) if compares else ()
    chosen = boxes[0] if box is None else whole_number(box)
    if chosen is None or chosen not in boxes:
        way_out = f"pass box={listed(boxes)}" if compares else "leave box out"
        message = naming(question.player, f"box={quoted(box)} is not open to compare: {way_out}")
        raise IllegalAction("box_not_open", message, player=question.player, open_boxes=boxes)
    return chosen


def _refusal(state: State, action: Action, player: str | None = None) -> IllegalAction:
    """The error for an action that is not legal."""
    if (asked := state.asked) is None:
        word = state.judge.rules.term(action)
        return no_round(naming(player, f"cannot {word} between rounds: deal first"), player)
    refusal = refusal_of(_decision(state, asked), action, asked.legal)
    return IllegalAction(refusal.code, refusal.message, **refusal.details)


def _decision(state: State, question: Question) -> Decision:
    return decision_on(state, question.kind, state.hands[question.place], question.player)
