"""The front door for a round: dealing it, playing it, and asking about it."""

from functools import lru_cache

from attrs import evolve

from cardrules._engine.bet import to_player
from cardrules._engine.calls import Move
from cardrules._engine.choices import chosen_cost, price_of, refusal_of
from cardrules._engine.decision import Decision, decision_on
from cardrules._engine.hand_actions import act_on_hand
from cardrules._engine.offers import OFFERS
from cardrules._engine.opening_bets import BetsLike, read_layout
from cardrules._engine.phases import carry_on, start_round
from cardrules._engine.snapshots import turn_of
from cardrules._engine.state import Question, State
from cardrules._engine.table import Table, state_of
from cardrules._engine.view import View, build_view
from cardrules._values.action import Action, to_action
from cardrules._values.errors import IllegalAction
from cardrules._values.money import AmountLike, Money, whole_number
from cardrules._values.wording import quoted
from cardrules.events import ActionTaken

_ALWAYS_FREE = (Action.DECLINE, Action.STAND, Action.HIT)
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
        _check_step(before, step)
    if player is not None and before.asked and player != before.asked.player:
        raise IllegalAction(
            "out_of_turn", f"{quoted(player)} cannot act: wait for {before.asked.player!r}"
        )
    if type(action) is not Action:
        action = to_action(action)
    question = _question_for(before, action)
    move = _plain_move(question.player, action)
    price: Money = 0
    if amount is not None or action not in _ALWAYS_FREE:
        price = chosen_cost(_decision(before, question), action, amount)
        if price and action in _RECORDED_WITH_AMOUNT:
            move = move._replace(amount=price)
    state = before.copy_for(move)
    _answer(state, question, action, price)
    return Table(state, turn_of(state))


def legal_actions(table: Table) -> tuple[Action, ...]:
    """What the player in turn may do. Empty between rounds."""
    asked = state_of(table).asked
    return asked.legal if asked else ()


def why_not(table: Table, action: Action | str) -> IllegalAction | None:
    """The error with which ``play`` would refuse the action, or ``None`` if it is legal."""
    state = state_of(table)
    try:
        _question_for(state, to_action(action))
    except IllegalAction as error:
        return error.with_traceback(None)
    return None


def cost(table: Table, action: Action | str) -> Money:
    """What a legal action takes from the bankroll, if ``play`` is given no amount."""
    action = to_action(action)
    state = state_of(table)
    return price_of(_decision(state, _question_for(state, action)), action).cost


def default_action(table: Table) -> Action:
    """A legal, free action for a player who timed out: decline, else stand, else hit."""
    for action in _ALWAYS_FREE:
        if action in legal_actions(table):
            return action
    raise IllegalAction("no_round", "nobody is to act between rounds: deal first")


def view_of(table: Table, player: str | None = None) -> View:
    """What this player may know. With no player, or one who is not in the round, a spectator's."""
    return build_view(state_of(table), None if player is None else to_player(player))


def between_rounds(table: Table, verb: str, step: int | None = None) -> State:
    """The table's state, for a call that may not come in mid-round."""
    state = state_of(table)
    if step is not None:
        _check_step(state, step)
    if state.asked is not None:
        raise IllegalAction(
            "round_in_progress",
            f"cannot {verb} in mid-round: {state.asked.player!r} must play first",
        )
    return state


def _check_step(state: State, step: int) -> None:
    if whole_number(step) is None:
        raise IllegalAction("invalid_step", f"{quoted(step)} is not a step: pass it as an int")
    if step != state.step:
        raise IllegalAction(
            "stale_step",
            f"this call is for step {quoted(step)} and the table is at {state.step}: "
            "it was repeated or overtaken, so look at the table again",
        )


def _question_for(state: State, action: Action) -> Question:
    """The question that the action answers, if it is legal."""
    if (asked := state.asked) is None:
        word = state.judge.rules.term(action)
        raise IllegalAction("no_round", f"cannot {word} between rounds: deal first")
    if action not in asked.legal:
        raise refusal_of(_decision(state, asked), action, asked.legal)
    return asked


def _decision(state: State, question: Question) -> Decision:
    hand = state.hands[question.place]
    return decision_on(state, question.kind, hand, hand.stake_of(question.player))


def _answer(state: State, question: Question, action: Action, price: Money) -> None:
    hand = state.hands[question.place]
    state.step += 1
    state.journal.log.append((ActionTaken, (question.player, hand.box, hand.index, action)))
    if (offer := OFFERS.get(question.kind)) is None:
        act_on_hand(state, question.place, action, price)
    elif action is offer.action:
        offer.accept(state, question.place, hand.stake_of(question.player), price)
    carry_on(state)
