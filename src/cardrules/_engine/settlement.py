"""Paying wagers, each as soon as ``_judging`` finds its result certain."""

from collections.abc import Callable

from cardrules._engine.cards_in_play import dealer_up_codes
from cardrules._engine.journal import wager_settled
from cardrules._engine.state import LiveHand, Stake, State, Wager
from cardrules._judging.side_bets import early_side_verdict, side_verdict
from cardrules._judging.stakes import net_result, under_cap
from cardrules._judging.verdicts import SPARED, VOID, Verdict, insurance_verdict
from cardrules._rules.side_bet import INSURANCE, MAIN
from cardrules._values.cards import cards_of
from cardrules._values.money import Money, simplest


def settle_what_is_certain(state: State) -> None:
    if state.wagers:
        _settle_wagers(state, _certain_verdict)
    for hand in state.hands:
        if hand.finished and not hand.settled and not hand.face_down:
            verdict = hand.state.certain[state.natural_possible]
            if verdict is not None:
                _settle_hand(state, hand, verdict)


def has_open_wagers(state: State) -> bool:
    for hand in state.hands:
        if not hand.settled:
            return True
    return bool(state.wagers)


def settle_against_dealer(state: State) -> None:
    if state.wagers:
        _settle_wagers(state, _final_verdict)
    if state.dealer.natural:
        _settle_capped_losses(state)
    for hand in state.hands:
        if not hand.settled:
            _settle_hand(state, hand, hand.state.against[state.dealer.ending])


def return_open_stakes(state: State) -> None:
    _settle_wagers(state, lambda *_: VOID)
    for hand in state.hands:
        if not hand.settled:
            _settle_hand(state, hand, VOID)


def _settle_capped_losses(state: State) -> None:
    allowances = [dict(bet.bettors) for bet in state.bets]
    for hand in state.hands:
        lost, left = hand.state.against[state.dealer.ending], allowances[hand.box]
        if lost.capped and not hand.settled:
            hand.settled = True
            for stake in hand.stakes:
                player = stake.player
                verdict, charged, left[player] = under_cap(lost, SPARED, stake.real, left[player])
                _pay(state, stake, hand.box, hand.index, MAIN, verdict, charged)


def _settle_hand(state: State, hand: LiveHand, verdict: Verdict) -> None:
    hand.settled = True
    for stake in hand.stakes:
        _pay(state, stake, hand.box, hand.index, MAIN, verdict, stake.real)


def _settle_wagers(state: State, judge: Callable[[State, Wager], Verdict | None]) -> None:
    still_open = []
    for wager in state.wagers:
        if (verdict := judge(state, wager)) is None:
            still_open.append(wager)
        else:
            name = wager.side_bet.name if wager.side_bet else INSURANCE
            stake = Stake(wager.player, wager.amount)
            _pay(state, stake, wager.box, 0, name, verdict, stake.real)
    state.wagers = tuple(still_open)


def _certain_verdict(state: State, wager: Wager) -> Verdict | None:
    rules, natural_possible = state.judge.rules, state.natural_possible
    if wager.side_bet is None:
        return None if natural_possible else insurance_verdict(rules, False)
    if any(hand.face_down for hand in state.hands if hand.box == wager.box):
        return None  # Paying it would give the cards away.
    up_cards = cards_of(dealer_up_codes(state))
    return early_side_verdict(rules, wager.side_bet, wager.first_two, up_cards, natural_possible)


def _final_verdict(state: State, wager: Wager) -> Verdict:
    rules, natural = state.judge.rules, state.dealer.natural
    if wager.side_bet is None:
        return insurance_verdict(rules, natural)
    dealer_cards = cards_of(state.dealer_codes)
    return side_verdict(rules, wager.side_bet, wager.first_two, dealer_cards, natural)


def _pay(
    state: State, stake: Stake, box: int, index: int, wager: str, verdict: Verdict, at_risk: Money
) -> None:
    player, real, free = stake.player, stake.real, stake.free
    chip = state.judge.rules.chip or 0
    net = net_result(at_risk, free, verdict.per_real, verdict.per_free, chip)
    if type(net) is not int:
        net = simplest(net)
    if back := real + net:
        state.credit(player, back)
    state.journal.log.append((wager_settled, (player, box, index, wager, verdict, real, free, net)))
