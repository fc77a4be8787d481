"""A stacked shoe: given cards in a given order, never shuffled or burnt."""

from collections.abc import Sequence
from typing import NamedTuple

from cardrules._shoe.deck import Deck
from cardrules._values.cards import CARDS, CODES, MAX_CUSTOM_CARDS, Card
from cardrules._values.errors import InvalidCard


class Stacked(NamedTuple):
    """Cards in a given order. It has the same methods as a ``Shuffle``."""

    cards: bytes
    """This round's cards and those to come."""
    deck: Deck | None = None
    """``None`` until the shoe is put on a table."""
    used: bytes = b""
    """What earlier rounds would have taken out of the rules' full shoe."""
    voids: bool = False
    """Running out voids the round, as it did in the record that is being replayed."""
    labelled: tuple[Card, ...] = ()
    """Until there is a deck, the cards whose codes follow the standard ones."""

    @staticmethod
    def of(cards: Sequence[Card]) -> "Stacked":
        labelled = tuple(dict.fromkeys(card for card in cards if card.label is not None))
        if len(labelled) > MAX_CUSTOM_CARDS:
            most = f"at most {MAX_CUSTOM_CARDS} different custom cards"
            raise InvalidCard("too_many_cards", f"a shoe holds {most}: use fewer labels")
        codes = CODES | {card: code for code, card in enumerate(labelled, len(CARDS))}
        return Stacked(bytes([codes[card] for card in cards]), labelled=labelled)

    def order(self, length: int) -> bytes:
        return self.cards

    def is_due(self, position: int, lifted: int = 0) -> bool:
        return False

    def next_shoe(self, deck: Deck) -> "Stacked":
        faces = self.faces
        return Stacked(deck.checked_codes([faces[code] for code in self.cards]), deck)

    def kept_for(self, deck: Deck, position: int, *, is_touched: bool) -> "Stacked":
        return self._replace(deck=deck)

    def after_draw(self, start: int, end: int) -> "Stacked":
        return self

    @property
    def faces(self) -> tuple[Card, ...]:
        """The card of each code."""
        return self.deck.faces if self.deck else CARDS + self.labelled

    def extended(self, codes: bytes) -> "Stacked":
        return self._replace(cards=self.cards + codes)

    def for_round(self, position: int) -> tuple["Stacked", int]:
        used = self.deck.used(self.used, self.cards[:position]) if self.deck else b""
        return Stacked(self.cards[position:], self.deck, used, self.voids, self.labelled), 0

    def is_fresh(self, position: int) -> bool:
        return False

    def dealing_next(self, position: int, codes: bytes) -> "Stacked":
        return self.extended(codes[self.remaining(position) :])

    def left_for(self, deck: Deck, position: int, lifted: bytes) -> "Stacked":
        """The cards that have not been dealt, for a table with another deck."""
        return self._replace(cards=lifted + self.cards[position:]).next_shoe(deck)

    def refilled(self, round_start: int, position: int, in_play: bytes = b"") -> None:
        return None

    def discards(self, round_start: int) -> bytes:
        return self.used

    def remaining(self, position: int) -> int:
        return len(self.cards) - position

    def identity(self) -> tuple[object, ...]:
        return self
