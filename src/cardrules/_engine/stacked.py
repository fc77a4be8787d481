"""A stacked shoe: given cards in a given order, never shuffled or burnt."""

from typing import NamedTuple

from cardrules._judging.deck import Deck


class Stacked(NamedTuple):
    """Answers the same questions as a ``Shuffle``."""

    cards: bytes
    """This round's cards and those to come."""
    deck: Deck | None = None
    """``None`` until the shoe is put on a table."""
    used: bytes = b""
    """What earlier rounds would have taken out of the rules' full shoe."""
    voids: bool = False
    """Running out voids the round, as it did in the record that is being replayed."""

    def order(self, length: int) -> bytes:
        return self.cards

    def is_due(self, position: int) -> bool:
        return False

    def next_shoe(self, deck: Deck) -> "Stacked":
        return Stacked(b"", deck).extended(self.cards)

    def kept_for(self, deck: Deck, position: int) -> "Stacked":
        return self._replace(deck=deck)

    def extended(self, codes: bytes) -> "Stacked":
        if self.deck:
            self.deck.require_ranks(codes)
        return self._replace(cards=self.cards + codes)

    def for_round(self, position: int) -> tuple["Stacked", int]:
        used = self.deck.used(self.used, self.cards[:position]) if self.deck else b""
        return Stacked(self.cards[position:], self.deck, used, self.voids), 0

    def announces(self, position: int) -> bool:
        return False

    def refilled(self, round_start: int, position: int) -> None:
        return None

    def discards(self, round_start: int) -> bytes:
        return self.used

    def remaining(self, position: int) -> int:
        return len(self.cards) - position

    def identity(self) -> tuple[object, ...]:
        return self
