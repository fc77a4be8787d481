"""The card at an effect's place: finding it, putting another there, and taking it away."""

from abc import ABC, abstractmethod

from cardrules._engine.round.cards_in_play import linked_hands
from cardrules._engine.round.progress import awaits_the_switch
from cardrules._engine.state.state import LiveHand, State, with_index, without_index
from cardrules._rules.side_bet import AS_DEALT, groups_of
from cardrules._shoe.lifted import Discards, LiftedCards
from cardrules._shoe.stacked import Stacked
from cardrules._values.errors import IllegalAction
from cardrules._values.wording import counted
from cardrules.effects import DealerCard, HandCard, Place, ShoeCard
from cardrules.events import CardRevealed

MAX_INFINITE_DEPTH = 10_000
MAX_LIFTED_CARDS = 20_000


class Slot(ABC):
    """The card at one ``Place``, which an effect can read, replace or remove."""

    def __init__(self, state: State, place: Place, is_new: bool) -> None:
        """A slot that ``is_new`` is for a card to be inserted, so it may be just past the last."""
        self.state, self.place, self._is_new = state, place, is_new

    @property
    @abstractmethod
    def code(self) -> int: ...

    @abstractmethod
    def put(self, code: int) -> None:
        """Put this card here, face up or down as the last one was."""

    @abstractmethod
    def make_room(self) -> None:
        """Move the cards from here on along by one, and leave a gap for ``put``."""

    @abstractmethod
    def remove(self) -> None: ...

    def take(self) -> int:
        """Take the card away, to move or discard it."""
        return self.code

    def show(self, player: str | None) -> None:
        self.state.emit(CardRevealed(player, self.place, self.state.judge.deck.faces[self.code]))

    def _refusal(self, code: str, cause: str) -> IllegalAction:
        return IllegalAction(code, f"{self.place} {cause}", place=self.place)

    def _require(self, number: int, there_are: int, where: str, thing: str) -> None:
        if number >= there_are + (self._is_new and thing == "card"):
            way_out = "count from 0" if there_are else "name another place"
            cause = f"does not exist: {where} has {counted(there_are, thing, _PLURALS[thing])}"
            raise self._refusal("no_such_place", f"{cause}; {way_out}")

    def _keep_a_card(self, held: int) -> None:
        if held == 1:
            raise self._refusal("card_needed", "is the hand's only card: swap or replace it")


_PLURALS = {"box": "boxes", "hand": "hands", "card": "cards"}
_ALREADY_SETTLED = "hand_settled", "is in a hand that is settled: name an open hand, or the shoe"


class HandSlot(Slot):
    def __init__(self, state: State, place: HandCard, is_new: bool) -> None:
        super().__init__(state, place, is_new)
        self._require(place.box, len(state.bets), "the table", "box")
        hands = [hand for hand in state.hands if hand.box == place.box]
        self._require(place.hand_index, len(hands), "that box", "hand")
        self.hand: LiveHand = hands[place.hand_index]
        self._require(place.index, len(self.hand.cards), "that hand", "card")
        if self.hand.settled:
            raise self._refusal(*_ALREADY_SETTLED)
        self._index = place.index

    @property
    def code(self) -> int:
        return self.state.judge.deck.code_of[self.hand.cards[self._index]]

    def take(self) -> int:
        # A side bet goes by the cards as they were dealt, and is never paid on a hidden one.
        boxes = {hand.box for hand in linked_hands(self.state, self.hand.box)}
        bets = (w.side_bet for w in self.state.wagers if w.box in boxes and w.side_bet)
        if self._index in self.hand.face_down and any(groups_of(bet) & AS_DEALT for bet in bets):
            self.show(None)
        return self.code

    def put(self, code: int) -> None:
        hand, index = self.hand, self._index
        card = self.state.judge.deck.faces[code]
        hand.cards = (*hand.cards[:index], card, *hand.cards[index + 1 :])
        if index not in hand.face_down:
            self.show(None)
        elif hand.looked_at:
            self.show(hand.stakes[0].player)

    def make_room(self) -> None:
        hand, index = self.hand, self._index
        hand.face_down = with_index(hand.face_down, index, len(hand.cards))
        hand.cards = (*hand.cards[:index], hand.cards[0], *hand.cards[index:])

    def remove(self) -> None:
        hand, index = self.hand, self._index
        self._keep_a_card(len(hand.cards))
        if awaits_the_switch(self.state, hand):
            raise self._refusal("card_needed", "may yet be switched: discard it after the answer")
        hand.cards = hand.cards[:index] + hand.cards[index + 1 :]
        hand.face_down = without_index(hand.face_down, index)


class DealerSlot(Slot):
    def __init__(self, state: State, place: DealerCard, is_new: bool) -> None:
        super().__init__(state, place, is_new)
        self._require(place.index, len(state.dealer_codes), "the dealer", "card")
        if state.question is None:
            raise self._refusal(*_ALREADY_SETTLED)
        self._index = place.index
        face_up = len(state.dealer_codes) - state.dealer_face_down
        self._is_face_down = bool(state.dealer_face_down) and place.index >= face_up

    @property
    def code(self) -> int:
        return self.state.dealer_codes[self._index]

    def put(self, code: int) -> None:
        self.state.dealer_codes = _spliced(self.state.dealer_codes, self._index, code)
        if not self._is_face_down:
            self.show(None)

    def make_room(self) -> None:
        self.state.dealer_codes = _with_a_gap(self.state.dealer_codes, self._index)
        self.state.dealer_face_down += self._is_face_down

    def remove(self) -> None:
        self._keep_a_card(len(self.state.dealer_codes))
        self.state.dealer_codes = _spliced(self.state.dealer_codes, self._index)
        self.state.dealer_face_down -= self._is_face_down


class ShoeSlot(Slot):
    def __init__(self, state: State, place: ShoeCard, is_new: bool) -> None:
        super().__init__(state, place, is_new)
        top, left = lifted_cards(state).top, state.source.remaining(state.position)
        start, self._depth = state.position, place.depth
        needed = place.depth if is_new else place.depth + 1
        end = start + max(needed - len(top), 0)
        if left is None and end > max(start, MAX_INFINITE_DEPTH):
            cause = (
                f"effects reach a round's first {MAX_INFINITE_DEPTH:,} cards of an infinite deck"
            )
            raise self._refusal("no_such_place", f"is too deep: {cause}")
        if left is not None and needed > len(top) + left:
            can_stack = isinstance(state.source, Stacked)
            way_out = (
                "add more with stack(table, cards)" if can_stack else "name one nearer the top"
            )
            cause = f"does not exist: the shoe has {counted(len(top) + left, 'card')}; {way_out}"
            raise self._refusal("no_such_place", cause)
        state.position = end
        self._set_top(top + state.source.order(end)[start:end])

    @property
    def code(self) -> int:
        return lifted_cards(self.state).top[self._depth]

    def put(self, code: int) -> None:
        self._set_top(_spliced(lifted_cards(self.state).top, self._depth, code))

    def make_room(self) -> None:
        if len(top := lifted_cards(self.state).top) >= MAX_LIFTED_CARDS:
            cause = (
                f"would make over {MAX_LIFTED_CARDS:,} cards that effects have reached: deal some"
            )
            raise self._refusal("no_such_place", cause)
        self._set_top(_with_a_gap(top, self._depth))

    def remove(self) -> None:
        self._set_top(_spliced(lifted_cards(self.state).top, self._depth))

    def _set_top(self, top: bytes) -> None:
        self.state.lifted = lifted_cards(self.state)._replace(top=top)


def slot_at(state: State, place: Place, is_new: bool = False) -> Slot:
    match place:
        case HandCard():
            return HandSlot(state, place, is_new)
        case DealerCard():
            return DealerSlot(state, place, is_new)
        case ShoeCard():
            return ShoeSlot(state, place, is_new)


def lifted_cards(state: State) -> LiftedCards:
    """The shoe's lifted cards, which are kept from the first effect on."""
    if state.lifted is None:
        state.lifted = LiftedCards(b"", Discards(state.source.discards(state.round_start)))
    return state.lifted


def _spliced(codes: bytes, index: int, *instead: int) -> bytes:
    return codes[:index] + bytes(instead) + codes[index + 1 :]


def _with_a_gap(codes: bytes, index: int) -> bytes:
    return codes[:index] + b"\0" + codes[index:]
