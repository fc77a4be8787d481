"""The cards that effects have reached in a shoe, until it is shuffled.

An effect never changes a shoe's order. It *lifts* the cards that it reaches out of that order. They
then lie on top of the shoe, where effects can move them about, until they are dealt.
"""

from typing import NamedTuple

from cardrules._shoe.deck import Deck
from cardrules._values.cards import Card


class KnownCard(NamedTuple):
    """A card that is in no hand, and the players who know it."""

    card: Card | None
    """``None`` in the view of someone who does not."""
    seen_by: frozenset[str] | None
    """``None`` if everyone knows it."""
    from_outside: bool = False
    """A ``Replace`` brought it in, so it is not one of the shoe's own."""

    def as_seen_by(self, viewer: str | None) -> "KnownCard":
        is_known = self.seen_by is None or viewer in self.seen_by
        return self if is_known else self._replace(card=None)


class Discards(NamedTuple):
    """The shoe's cards of earlier rounds that anyone has seen."""

    shown: bytes = b""
    glimpsed: tuple[KnownCard, ...] = ()

    def seen_by(self, viewer: str | None, deck: Deck) -> bytes:
        glimpsed = deck.codes_of(each.as_seen_by(viewer).card for each in self.glimpsed)
        return deck.used(self.shown, glimpsed)


class CarriedCards(NamedTuple):
    """The lifted cards and the known discards that one round carries over to the next."""

    top: tuple[KnownCard, ...]
    discards: Discards
    ready: bool = True
    """The next round is dealt from this shoe, wherever the cut card lies."""


class LiftedCards(NamedTuple):
    """The lifted cards during a round. Only the events say who has seen each."""

    top: bytes
    discards: Discards
    round_end: int | None = None
    """Where the last round ended in the shoe, once an effect has reached into the next one."""


def lifted_from(carried: CarriedCards, deck: Deck, round_end: int | None = None) -> LiftedCards:
    return LiftedCards(
        deck.codes_of(each.card for each in carried.top), carried.discards, round_end
    )


def own_cards(top: tuple[KnownCard, ...], deck: Deck) -> bytes:
    """The codes of the lifted cards, less those that an effect brought in from outside."""
    return deck.codes_of(each.card for each in top if not each.from_outside)
