"""Paying wagers, each as soon as ``_judging`` finds its result certain."""

from collections.abc import Callable

from cardrules._engine.round.cards_in_play import dealer_up_codes, linked_hands
from cardrules._engine.state.event_cache import wager_settled
from cardrules._engine.state.state import LiveHand, SideWager, Stake, State
from cardrules._judging.side_bets import (
    SideBetCards,
    early_side_verdict,
    side_verdict,
)
from cardrules._judging.stakes import net_result, under_cap
from cardrules._judging.verdicts import SPARED, VOID, Verdict, insurance_verdict
from cardrules._rules.side_bet import MAIN
from cardrules._values.money import Money, simplest


def settle_what_is_certain(state: State) -> None:
    if state.wagers:
        _settle_wagers(state, _certain_verdict)
    for hand in state.hands:
        if hand.finished and not hand.settled and not hand.face_down:
            verdict = hand.judged.certain[state.natural_possible]
            if verdict is not None:
                _settle_hand(state, hand, verdict)


def rule_out_natural(state: State) -> None:
    state.natural_possible = False
    settle_what_is_certain(state)


def has_open_wagers(state: State) -> bool:
    for hand in state.hands:
        if not hand.settled:
            return True
    return bool(state.wagers)


def settle_against_dealer(state: State, box: int | None = None) -> None:
    """Settle all that is open, or all that is on one box, against the dealer's present hand."""
    if state.wagers:
        _settle_wagers(state, _final_verdict, box)
    if state.dealer.natural:
        _settle_capped_losses(state)
    for hand in state.hands:
        if not hand.settled and (box is None or hand.box == box):
            _settle_hand(state, hand, hand.judged.against[state.dealer.ending])


def return_open_stakes(state: State) -> None:
    _settle_wagers(state, lambda *_: VOID)
    for hand in state.hands:
        if not hand.settled:
            _settle_hand(state, hand, VOID)


def _settle_capped_losses(state: State) -> None:
    first_hands = (hand for hand in state.hands if hand.index == 0)
    allowances = [{stake.player: stake.bet for stake in hand.stakes} for hand in first_hands]
    for hand in state.hands:
        lost, left = hand.judged.against[state.dealer.ending], allowances[hand.box]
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


def _settle_wagers(
    state: State, judge: Callable[[State, SideWager], Verdict | None], box: int | None = None
) -> None:
    still_open = []
    for wager in state.wagers:
        if box not in (None, wager.box) or (verdict := judge(state, wager)) is None:
            still_open.append(wager)
        else:
            stake = Stake(wager.player, wager.amount)
            _pay(state, stake, wager.box, 0, wager.name, verdict, stake.real)
    state.wagers = tuple(still_open)


def _certain_verdict(state: State, wager: SideWager) -> Verdict | None:
    rules, natural_possible = state.judge.rules, state.natural_possible
    if wager.side_bet is None:
        return None if natural_possible else insurance_verdict(rules, False)
    if any(0 in hand.face_down for hand in linked_hands(state, wager.box)):
        return None  # Paying it would give the cards away.
    hand = _first_hand(state, wager.box)
    if wager.side_bet.depends_on_play and (hand.face_down or not hand.finished):
        return None
    up_cards = state.judge.deck.cards_of(dealer_up_codes(state))
    if rules.dealer_up_cards and not up_cards:
        return None  # An effect discarded it.
    seen = _cards_for(state, wager)._replace(dealer=up_cards, dealer_natural=False)
    return early_side_verdict(rules, wager.side_bet, seen, natural_possible)


def _final_verdict(state: State, wager: SideWager) -> Verdict:
    if wager.side_bet is None:
        return insurance_verdict(state.judge.rules, state.dealer.natural)
    return side_verdict(state.judge.rules, wager.side_bet, _cards_for(state, wager))


def _cards_for(state: State, wager: SideWager) -> SideBetCards:
    hand = _first_hand(state, wager.box)
    return SideBetCards(
        first_cards=wager.first_cards,
        dealer=state.judge.deck.cards_of(state.dealer_codes),
        dealer_natural=state.dealer.natural,
        final_hand=hand.cards,
        final_hand_natural=hand.judged.natural,
    )


def _first_hand(state: State, box: int) -> LiveHand:
    return next(hand for hand in state.hands if hand.box == box)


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
    if state.banker is not None:
        state.credit(state.banker, -net)
    state.journal.events.append(wager_settled(player, box, index, wager, verdict, real, net, free))
