"""Moving cards: out of the shoe, into hands, and from face down to face up."""

from cardrules._engine.journal import dealer_turned_over
from cardrules._engine.state import LiveHand, State
from cardrules._values.cards import CARDS
from cardrules.events import (
    CardDealt,
    CardsLookedAt,
    CardsTurnedOver,
    DealerCardDealt,
    DiscardsReshuffled,
)

_ONE_BYTE = tuple(bytes([code]) for code in range(len(CARDS)))


class OutOfCards(Exception):
    """The shoe is empty, and there are no discards to shuffle."""

    def __init__(self, hand: LiveHand | None) -> None:
        self.hand = hand
        """Whose card is wanted; ``None`` for the dealer's."""


def draw(state: State, hand: LiveHand | None = None) -> int:
    position = state.position
    if position >= len(state.order):
        state.order = state.source.order(position + 1)
        if position >= len(state.order) and not _reshuffle_discards(state):
            raise OutOfCards(hand)
    state.position = position + 1
    return state.order[position]


def _reshuffle_discards(state: State) -> bool:
    if refilled := state.source.refilled(state.round_start, state.position):
        state.source, state.order = refilled, refilled.order(state.position + 1)
        state.note(DiscardsReshuffled)
    return bool(refilled)


def deal_to_hand(state: State, hand: LiveHand, face_up: bool = True) -> None:
    code = draw(state, hand)
    card = CARDS[code]
    hand.cards += (card,)
    hand.state = hand.state.after[code]
    state.journal.log.append((CardDealt, (hand.box, hand.index, card if face_up else None)))


def deal_to_dealer(state: State, face_up: bool = True) -> None:
    code = draw(state)
    state.dealer_codes += _ONE_BYTE[code]
    state.dealer = state.dealer.after[code]
    state.dealer_face_down += not face_up
    state.journal.log.append((DealerCardDealt, (CARDS[code] if face_up else None,)))


def dealer_up_codes(state: State) -> bytes:
    return state.dealer_codes[: len(state.dealer_codes) - state.dealer_face_down]


def look_at(state: State, hand: LiveHand) -> None:
    if hand.face_down and not hand.looked_at:
        hand.looked_at = True
        state.note(CardsLookedAt, hand.stakes[0].player, hand.box, hand.cards[:2])


def turn_over(state: State, hand: LiveHand) -> None:
    if hand.face_down:
        hand.face_down = False
        state.note(CardsTurnedOver, hand.box, hand.cards[:2])


def turn_everything_over(state: State) -> None:
    if hidden := state.dealer_face_down:
        state.dealer_face_down = 0
        state.journal.log.append((dealer_turned_over, (state.dealer_codes[-hidden:],)))
    for hand in state.hands:
        if hand.face_down:
            turn_over(state, hand)
