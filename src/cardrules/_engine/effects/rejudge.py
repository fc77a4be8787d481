"""Judging the hands that an effect has changed again, and continuing the round."""

from collections.abc import Iterable

from cardrules._engine.effects.slots import DealerSlot, HandSlot, Slot
from cardrules._engine.round.cards_in_play import turn_over
from cardrules._engine.round.legal_actions import question_on
from cardrules._engine.round.offers import OFFERS
from cardrules._engine.round.phases import advance, deal_is_done, showing_of
from cardrules._engine.round.progress import is_over_before_its_turn, played_hands
from cardrules._engine.round.settlement import settle_what_is_certain
from cardrules._engine.round.take_action import play_for_leavers
from cardrules._engine.state.state import LiveHand, State


def rejudge(state: State, changed: Iterable[Slot]) -> None:
    for slot in changed:
        if isinstance(slot, HandSlot):
            _judge_hand(state, slot.hand)
        elif isinstance(slot, DealerSlot):
            _judge_dealer(state)
    if deal_is_done(state):
        settle_what_is_certain(state)
    if not _ask_again(state):
        advance(state)
    if state.leaving:
        play_for_leavers(state)


def _judge_hand(state: State, hand: LiveHand) -> None:
    was = hand.judged.facts
    judged = state.judge.hand_of(hand.cards, split=was.split, doubles=was.doubles, altered=True)
    hand.judged = judged.surrendered if was.surrendered else judged
    if hand not in played_hands(state):
        hand.finished = is_over_before_its_turn(state, hand)
    elif hand.judged.ended:
        turn_over(state, hand)


def _judge_dealer(state: State) -> None:
    state.dealer = state.judge.dealer_of(state.dealer_codes, altered=True)
    if deal_is_done(state):
        state.showing, state.natural_possible = showing_of(state), False


def _ask_again(state: State) -> bool:
    """An open offer stands if it would still be made. Other questions come back by themselves."""
    if not (question := state.question) or not (offer := OFFERS.get(question.kind)):
        return False
    hand = state.hands[question.hand_number]
    if stands := not hand.settled and offer.is_offered_to(
        state, hand, hand.stake_of(question.player)
    ):
        state.question = question_on(state, question.kind, question.hand_number, question.player)
    return stands
