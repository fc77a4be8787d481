"""The front door for a round: dealing it, playing it, and asking about it."""

from functools import lru_cache

from attrs import evolve

from cardrules._engine.answering import ALWAYS_FREE, answer, default_answer, play_for_leavers
from cardrules._engine.bet import to_player
from cardrules._engine.calls import Move
from cardrules._engine.choices import chosen_cost, price_of, refusal_of
from cardrules._engine.decision import Decision, decision_on
from cardrules._engine.opening_bets import BetsLike, read_layout
from cardrules._engine.phases import start_round
from cardrules._engine.snapshots import turn_of
from cardrules._engine.state import Question, State
from cardrules._engine.table import Table, state_of
from cardrules._engine.view import View, build_view
from cardrules._values.action import Action, to_action
from cardrules._values.errors import IllegalAction, no_round
from cardrules._values.money import AmountLike, Money, whole_number
from cardrules._values.wording import naming, quoted

_RECORDED_WITH_AMOUNT = (Action.INSURE, Action.DOUBLE)
_plain_move = lru_cache(maxsize=256)(Move)  # Quicker than building one.


def deal(table: Table, bets: BetsLike, *, step: int | None = None) -> Table:
    """Take the bets and deal a round, up to the first decision.

    ``bets`` is an amount (for the only player, or one called ``"player"``), a mapping of player to
    amount, or one ``Bet`` per box. With ``step``, the call is refused if the table has moved on.
    """
    before = between_rounds(table, "deal", step)
    state = start_round(before, read_layout(before, bets))
    return Table(state, turn_of(state))


def rebet(table: Table, *, step: int | None = None) -> Table:
    """Deal again with the last bets of the players who are still at the table."""
    state = between_rounds(table, "deal", step)
    seated = state.bankrolls.keys()
    bets = [
        bet
        if not bet.behind or seated >= bet.behind.keys()
        else evolve(bet, behind={name: bet.behind[name] for name in bet.behind if name in seated})
        for bet in state.bets
        if bet.player in seated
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
) -> Table:
    """Take an action for the player in turn, and run the round up to the next decision.

    ``amount`` is for insurance and doubling for less; by default the most that is allowed. With
    ``player`` and ``step``, a call that is out of turn, repeated or stale is refused.
    """
    before = state_of(table)
    if step is not None:
        _check_step(before, step, player)
    if player is not None and before.asked and player != before.asked.player:
        message = f"{quoted(player)} cannot act: wait for {quoted(before.asked.player)}"
        raise IllegalAction("out_of_turn", message, player=player, waiting_for=before.asked.player)
    if type(action) is not Action:
        action = to_action(action, _about(before, player))
    question = _question_for(before, action, player)
    move = _plain_move(question.player, action)
    price: Money = 0
    if amount is not None or action not in ALWAYS_FREE:
        price = chosen_cost(_decision(before, question), action, amount)
        if price and action in _RECORDED_WITH_AMOUNT:
            move = move._replace(amount=price)
    state = before.copy_for(move)
    answer(state, question, action, price)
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
        _question_for(state, to_action(action, _about(state)))
    except IllegalAction as error:
        return error.with_traceback(None)
    return None


def cost(table: Table, action: Action | str) -> Money:
    """What a legal action takes from the bankroll, if ``play`` is given no amount."""
    state = state_of(table)
    action = to_action(action, _about(state))
    return price_of(_decision(state, _question_for(state, action)), action).cost


def default_action(table: Table) -> Action:
    """A legal, free action for a player who timed out: decline, else stand, else hit."""
    if asked := state_of(table).asked:
        return default_answer(asked)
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
        _check_step(state, step, player)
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


def _check_step(state: State, step: int, player: str | None) -> None:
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


def _question_for(state: State, action: Action, player: str | None = None) -> Question:
    """The question that the action answers, if it is legal."""
    if (asked := state.asked) is None:
        word = state.judge.rules.term(action)
        raise no_round(naming(player, f"cannot {word} between rounds: deal first"), player)
    if action not in asked.legal:
        refusal = refusal_of(_decision(state, asked), action, asked.legal)
        raise IllegalAction(refusal.code, refusal.message, **refusal.details)
    return asked


def _decision(state: State, question: Question) -> Decision:
    hand = state.hands[question.place]
    return decision_on(state, question.kind, hand, hand.stake_of(question.player))
