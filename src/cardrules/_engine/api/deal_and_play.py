"""The public functions that deal a round and play it."""

from functools import lru_cache

from attrs import evolve

from cardrules._engine.api.checks import (
    between_rounds,
    check_step,
    context_of,
    error_for,
    read_action,
)
from cardrules._engine.api.table import Table, state_of
from cardrules._engine.round.bank import open_boxes
from cardrules._engine.round.legal_actions import chosen_cost
from cardrules._engine.round.opening_bets import BetsLike, check_bets, check_fractions
from cardrules._engine.round.phases import start_round
from cardrules._engine.round.take_action import (
    ALWAYS_FREE,
    answer,
    default_answer,
    play_for_leavers,
)
from cardrules._engine.state.bet import as_placed
from cardrules._engine.state.calls import Comparison, Move, Play
from cardrules._engine.state.limits import MAX_CALLS, too_many_calls
from cardrules._engine.state.state import Question, State
from cardrules._engine.views.snapshots import turn_of
from cardrules._rules.side_bet import MAIN
from cardrules._values.action import Action, TurnKind
from cardrules._values.errors import IllegalAction
from cardrules._values.money import AmountLike, Money, whole_number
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
    state = start_round(before, check_bets(before, bets))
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
        for bet in as_placed(state.before_deal.judge.rules, state.bets)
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
    if player is not None and before.question and player != before.question.player:
        message = f"{quoted(player)} cannot act: wait for {quoted(before.question.player)}"
        raise IllegalAction(
            "out_of_turn", message, player=player, waiting_for=before.question.player
        )
    if type(action) is not Action:
        action = read_action(before, action, player)
    if (question := before.question) is None or action not in question.legal:
        raise error_for(before, action, player)
    if before.journal.call_count >= MAX_CALLS and action is not default_answer(before, question):
        raise too_many_calls()
    move: Play = _plain_move(question.player, action)
    price: Money = 0
    if amount is not None or action not in ALWAYS_FREE:
        price = chosen_cost(context_of(before, question), action, amount)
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


def _box_to_compare(state: State, question: Question, action: Action, box: object) -> int:
    compares = question.kind is _BANK and action is Action.ACCEPT
    boxes = tuple(open_boxes(state)) if compares else ()
    chosen = boxes[0] if box is None else whole_number(box)
    if chosen is None or chosen not in boxes:
        way_out = f"pass box={listed(boxes)}" if compares else "leave box out"
        message = naming(question.player, f"box={quoted(box)} is not open to compare: {way_out}")
        raise IllegalAction("box_not_open", message, player=question.player, open_boxes=boxes)
    return chosen
