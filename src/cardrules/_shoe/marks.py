"""What effects leave on a shoe, until it is shuffled.

An effect never changes a shoe's order. It *lifts* the cards that it reaches out of that order, and
they lie on top of the shoe, where it can move them about, until they are dealt.
"""

from typing import NamedTuple

from cardrules._judging.deck import Deck
from cardrules._values.cards import Card


class Marked(NamedTuple):
    """A card off the table, and who knows it."""

    card: Card | None
    """``None`` in the view of someone who does not."""
    seen_by: frozenset[str] | None
    """``None`` for everyone."""
    conjured: bool = False
    """A ``Replace`` brought it in, so it is not one of the shoe's own."""

    def as_seen_by(self, viewer: str | None) -> "Marked":
        is_known = self.seen_by is None or viewer in self.seen_by
        return self if is_known else self._replace(card=None)


class Discards(NamedTuple):
    """The shoe's cards of earlier rounds that anyone has seen."""

    shown: bytes = b""
    glimpsed: tuple[Marked, ...] = ()

    def seen_by(self, viewer: str | None, deck: Deck) -> bytes:
        glimpsed = deck.codes_of(each.as_seen_by(viewer).card for each in self.glimpsed)
        return deck.used(self.shown, glimpsed)


class Marks(NamedTuple):
    """What one round hands on to the next."""

    top: tuple[Marked, ...]
    discards: Discards
    ready: bool = True
    """The next round is dealt from this shoe, wherever the cut card lies."""


class Handled(NamedTuple):
    """The same in mid-round, when it is the events that say who has seen what."""

    top: bytes
    discards: Discards
    round_end: int | None = None
    """Once the shoe is ready for the next round, the position that the last one had reached."""


def taken_up(marks: Marks, deck: Deck, round_end: int | None = None) -> Handled:
    return Handled(deck.codes_of(each.card for each in marks.top), marks.discards, round_end)


def own_cards(top: tuple[Marked, ...], deck: Deck) -> bytes:
    """Those of some lifted cards that came out of the shoe."""
    return deck.codes_of(each.card for each in top if not each.conjured)
