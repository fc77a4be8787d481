"""Moving cards: out of the shoe, into hands, and from face down to face up."""

from cardrules._engine.state.event_cache import HOLE_CARD_DEALT
from cardrules._engine.state.state import LiveHand, State
from cardrules._shoe.lifted import Discards, own_cards
from cardrules._shoe.shuffle import Shuffle
from cardrules.events import (
    CardDealt,
    CardsLookedAt,
    CardsTurnedOver,
    DiscardsReshuffled,
    DrawLookedAt,
    DrawsTurnedOver,
)

_ONE_BYTE = tuple(bytes([code]) for code in range(256))


class OutOfCards(Exception):
    """The shoe is empty, and there are no discards to shuffle."""

    def __init__(self, hand: LiveHand | None) -> None:
        self.hand = hand
        """Whose card is wanted; ``None`` for the dealer's."""


def take_card(state: State, hand: LiveHand | None = None) -> int:
    """The next card: a lifted one, or one from the shoe, if need be by shuffling the discards."""
    if state.lifted and (top := state.lifted.top):
        state.lifted = state.lifted._replace(top=top[1:])
        return top[0]
    try:
        code = state.source.cards[state.position]
    except IndexError:
        code = _longer_order(state, hand)[state.position]
    state.position += 1
    return code


def _longer_order(state: State, hand: LiveHand | None) -> bytes:
    if len(order := state.source.order(state.position + 1)) > state.position:
        return order
    if not (refilled := _refilled(state)):
        raise OutOfCards(hand) from None
    state.source = refilled
    state.lifted = state.lifted and state.lifted._replace(discards=Discards())
    state.emit(DiscardsReshuffled())
    return refilled.order(state.position + 1)


def is_out_of_cards(state: State) -> bool:
    """A stacked shoe never is, since it can be given more."""
    source, position = state.source, state.position
    is_empty = source.voids and position >= len(source.order(position + 1))
    return is_empty and not (state.lifted and state.lifted.top) and not _refilled(state)


def _refilled(state: State) -> Shuffle | None:
    in_play = own_cards(state.before_deal.carried_top or (), state.judge.deck)
    return state.source.refilled(state.round_start, state.position, in_play)


def deal_to_hand(state: State, hand: LiveHand, face_up: bool = True) -> None:
    code = take_card(state, hand)
    hand.cards += (state.judge.deck.faces[code],)
    hand.judged = hand.judged.after[code]
    if face_up:
        state.journal.events.append(state.card_events.dealt[hand.box, hand.index, code])
    else:
        state.emit(CardDealt(hand.box, hand.index, None))
        hand.face_down += (len(hand.cards) - 1,)
        if hand.looked_at:
            _show_draw_to_owner(state, hand)


def deal_to_dealer(state: State, face_up: bool = True) -> None:
    code = take_card(state)
    state.dealer_codes += _ONE_BYTE[code]
    state.dealer = state.dealer.after[code]
    if face_up:
        state.journal.events.append(state.card_events.dealt_to_dealer[code])
    else:
        state.journal.events.append(HOLE_CARD_DEALT)
        state.dealer_face_down += 1


def dealer_up_codes(state: State) -> bytes:
    return state.dealer_codes[: len(state.dealer_codes) - state.dealer_face_down]


def linked_hands(state: State, box: int) -> list[LiveHand]:
    """The hands of this box, and of the one with which it may switch cards."""
    linked = 2 if state.judge.rules.switch_second_cards else 1
    return [hand for hand in state.hands if hand.box // linked == box // linked]


def look_at(state: State, hand: LiveHand) -> None:
    """From now on the owner sees this hand's face-down cards."""
    if hand.face_down and not hand.looked_at:
        hand.looked_at = True
        state.emit(CardsLookedAt(hand.stakes[0].player, hand.box, hand.cards))


def _show_draw_to_owner(state: State, hand: LiveHand) -> None:
    owner = hand.stakes[0].player
    if hand.index == 0 and len(hand.cards) <= state.judge.rules.cards_dealt:
        state.emit(CardsLookedAt(owner, hand.box, hand.cards))
    else:
        state.emit(DrawLookedAt(owner, hand.box, hand.index, hand.cards[-1]))


def turn_over(state: State, hand: LiveHand) -> None:
    if hand.face_down:
        dealt = state.judge.rules.cards_dealt if hand.face_down[0] == hand.index == 0 else 0
        if indexes := tuple(range(min(dealt, len(hand.cards)))):
            state.emit(CardsTurnedOver(hand.box, hand.cards[:dealt], indexes))
        if indexes := tuple(index for index in hand.face_down if index >= dealt):
            drawn = tuple(hand.cards[index] for index in indexes)
            state.emit(DrawsTurnedOver(hand.box, hand.index, drawn, indexes))
        hand.face_down = ()


def turn_dealer_over(state: State) -> None:
    if state.dealer_face_down:
        first = len(state.dealer_codes) - state.dealer_face_down
        state.dealer_face_down = 0
        state.journal.events.append(
            state.card_events.turned_over[first, state.dealer_codes[first:]]
        )


def turn_hands_over(state: State) -> None:
    for hand in state.hands:
        turn_over(state, hand)
