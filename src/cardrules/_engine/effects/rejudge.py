"""Judging the hands that an effect has changed, and carrying the round on from there."""

from collections.abc import Iterable

from cardrules._engine.effects.places import Found, InHand, WithDealer
from cardrules._engine.round.cards_in_play import turn_over
from cardrules._engine.round.legal_actions import question_on
from cardrules._engine.round.offers import OFFERS
from cardrules._engine.round.phases import carry_on, deal_is_done, showing_of
from cardrules._engine.round.progress import is_over_before_its_turn, played_hands
from cardrules._engine.round.settlement import settle_what_is_certain
from cardrules._engine.round.take_action import play_for_leavers
from cardrules._engine.state.state import LiveHand, State


def carry_on_afresh(state: State, changed: Iterable[Found]) -> None:
    for found in changed:
        if isinstance(found, InHand):
            _judge_hand(state, found.hand)
        elif isinstance(found, WithDealer):
            _judge_dealer(state)
    if deal_is_done(state):
        settle_what_is_certain(state)
    if not _ask_again(state):
        carry_on(state)
    if state.leaving:
        play_for_leavers(state)


def _judge_hand(state: State, hand: LiveHand) -> None:
    was = hand.state.facts
    judged = state.judge.hand_of(hand.cards, split=was.split, doubles=was.doubles, altered=True)
    hand.state = judged.surrendered if was.surrendered else judged
    if hand not in played_hands(state):
        hand.finished = is_over_before_its_turn(state, hand)
    elif hand.state.ended:
        turn_over(state, hand)


def _judge_dealer(state: State) -> None:
    state.dealer = state.judge.dealer_of(state.dealer_codes, altered=True)
    if deal_is_done(state):
        state.showing, state.natural_possible = showing_of(state), False


def _ask_again(state: State) -> bool:
    """An open offer stands if it would still be made. Other questions come back by themselves."""
    if not (asked := state.asked) or not (offer := OFFERS.get(asked.kind)):
        return False
    hand = state.hands[asked.place]
    if stands := not hand.settled and offer.is_put_to(state, hand, hand.stake_of(asked.player)):
        state.asked = question_on(state, asked.kind, asked.place, asked.player)
    return stands
