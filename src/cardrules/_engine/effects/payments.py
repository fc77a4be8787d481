"""A host's payment, between one of a round's bettors and that round's banker."""

from cardrules._engine.round.legal_actions import question_on
from cardrules._engine.round.turn_context import cover_of
from cardrules._engine.state.state import State
from cardrules._judging.result import Result
from cardrules._rules.side_bet import INSURANCE, MAIN
from cardrules._seats.limits import check_denominator
from cardrules._values.errors import IllegalAction, InvalidBet, no_round
from cardrules._values.money import Money, format_money, round_down
from cardrules._values.outcome import Reason, outcome_of
from cardrules._values.wording import quoted
from cardrules.effects import Pay
from cardrules.events import CashedOut, WagerSettled


def make_payment(state: State, pay: Pay) -> None:
    """It goes by the round's own rules and banker, even if those have since changed."""
    rules, banker = state.before_deal.judge.rules, state.before_deal.banker
    box, net = _box_of(state, pay.player), round_down(pay.amount, rules.chip)
    if pay.name in (MAIN, INSURANCE, *(bet.name for bet in rules.side_bets)):
        cause = f"{quoted(pay.name)} already names a wager: give the payment another name"
        raise IllegalAction("invalid_effect", cause)
    if state.funds_checked:
        _check_funds(state, pay, net, banker)
    result = Result(
        player=pay.player,
        box=box,
        hand_index=0,
        wager=pay.name,
        outcome=outcome_of(net),
        reason=Reason.PAYMENT,
        stake=0,
        net=net,
    )
    state.emit(WagerSettled(result))
    _transfer(state, pay.player, net)
    if banker is not None:
        _transfer(state, banker, -net)
    if state.funds_checked and (question := state.question):
        state.question = question_on(state, question.kind, question.hand_number, question.player)


def _box_of(state: State, player: str) -> int:
    if not state.bets:
        raise no_round("a payment belongs to a round: deal one first", player)
    for box, bet in enumerate(state.bets):
        if player == bet.player or player in bet.behind:
            return box
    cause = f"{quoted(player)} has no bet in this round: pay one of its bettors"
    raise InvalidBet("unknown_player", cause, player=player)


def _check_funds(state: State, pay: Pay, net: Money, banker: str | None) -> None:
    payer, amount = (pay.player, -net) if net < 0 else (banker, net)
    if payer is None or amount <= (spare := _spare(state, payer)):
        return
    most = round_down(spare, state.before_deal.judge.rules.chip)
    details = {"player": payer, "action": None, "amount": amount, "limit": most}
    cause = (
        f"{quoted(payer)} cannot pay {format_money(amount)} for {quoted(pay.name)}, with "
        f"{format_money(most)} to spare: bet less, or buy in first"
    )
    if net < 0:
        error = InvalidBet("insufficient_funds", cause, wager=pay.name, **details)
        raise error._under(state.before_deal.judge.rules)
    raise InvalidBet("bank_too_small", cause, bettor=pay.player, **details)


def _spare(state: State, player: str) -> Money:
    """What a player has beyond the cover for open wagers, or what one who has left took along."""
    if player in state.bankrolls:
        return max(state.bankrolls[player] - cover_of(state).max_loss(player), 0)
    events = state.journal.all_events()
    return sum(each.amount for each in events if type(each) is CashedOut and each.player == player)


def _transfer(state: State, player: str, amount: Money) -> None:
    if player in state.bankrolls:
        state.credit(player, amount)
        check_denominator(player, state.bankrolls[player].denominator)
    elif amount:
        state.emit(CashedOut(player, amount))
