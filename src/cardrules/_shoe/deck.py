"""The cards of a full shoe, and when it is reshuffled.

Inside the library a card is one byte, its code. The standard cards have 0 to 51 in every deck, so
that a seed deals them alike, and a deck's custom cards follow them.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import ceil

from attrs import field, frozen

from cardrules._values.cards import (
    CARDS,
    MAX_CUSTOM_CARDS,
    RANKS,
    SUITS,
    Card,
    Rank,
    code_of,
)
from cardrules._values.errors import InvalidCard
from cardrules._values.kinds import OrNone, Ranks, Whole
from cardrules._values.wording import listed, nearest, quoted

STANDARD_DECK = tuple(rank for rank in RANKS for _ in SUITS)
DECKS = OrNone(Whole(1, 100), "infinite")
RANKS_OF_A_DECK = Ranks(0, 520)
MAX_CARDS = 100 * (520 + 100 * MAX_CUSTOM_CARDS)
"""The most that any rules can put in a shoe."""


def unknown_custom_card(card: Card, known: Iterable[Card]) -> InvalidCard:
    names = {str(each).casefold(): str(each) for each in known if each.label is not None}
    way_out = "add it to their custom_cards, with copies=0 if it is not to be shuffled in"
    if near := nearest(str(card).casefold(), names, 0.8):
        way_out = f"did you mean {quoted(names[near])}? If not, {way_out}"
    message = f"these rules have no card {quoted(str(card))}: {way_out}"
    return InvalidCard("unknown_custom_card", message)


class _Codes(dict[Card, int]):
    def __missing__(self, card: Card) -> int:
        if type(card) is not Card:  # A host's subclass may equal no card of ours.
            return self[Card(card.rank, card.suit, label=card.label)]
        raise unknown_custom_card(card, self)


@frozen
class Deck:
    """A full shoe, unshuffled. Get one from ``build_deck``."""

    cards: bytes
    """Every card's code, in ascending order. One deck's if the deck is infinite."""
    custom: tuple[Card, ...]
    infinite: bool
    burn: int
    cut: int
    """The shoe is reshuffled before a round once this many cards are dealt or burnt."""
    counts: tuple[int, ...] = field(eq=False)
    """How many ``cards`` there are of each code."""
    distinct: tuple[int, ...] = field(eq=False)
    """The codes that it holds."""
    faces: tuple[Card, ...] = field(eq=False)
    """The card of each code."""
    code_of: dict[Card, int] = field(eq=False)

    def cards_of(self, codes: Iterable[int]) -> tuple[Card, ...]:
        return tuple([self.faces[code] for code in codes])

    def codes_of(self, cards: Iterable[Card | None]) -> bytes:
        """The codes of these cards, leaving out any that are hidden."""
        return bytes([self.code_of[card] for card in cards if card])

    def checked_codes(self, cards: Iterable[Card]) -> bytes:
        """The codes of cards that a user gave, which must be ones that the rules know."""
        codes = self.codes_of(cards)
        ranks = {CARDS[code].rank for code in self.distinct if code < len(CARDS)}
        if lacking := {CARDS[code].rank for code in set(codes) if code < len(CARDS)} - ranks:
            raise InvalidCard(
                "rank_not_in_deck",
                f"these rules' deck has no {listed(sorted(lacking))}: use only ranks that it holds",
            )
        return codes

    def has_the_cards_of(self, other: "Deck") -> bool:
        return (self.cards, self.custom, self.infinite) == (
            other.cards,
            other.custom,
            other.infinite,
        )

    def used(self, already: bytes, codes: bytes) -> bytes:
        """Add to ``already`` the cards that dealing ``codes`` takes out of the full shoe.

        A stacked shoe may deal more copies of a card than there are, which take nothing, or a
        suit that a short deck lacks, which takes the same rank in another suit.
        """
        if self.infinite:
            return b""
        used = bytearray(already)
        for code in codes:
            first, is_itself = code - code % len(SUITS), self.counts[code] or code >= len(CARDS)
            for stand_in in (code,) if is_itself else range(first, first + len(SUITS)):
                if used.count(stand_in) < self.counts[stand_in]:
                    used.append(stand_in)
                    break
        return bytes(used)


def build_deck(
    ranks: Iterable[Rank],
    custom_copies: Mapping[Card, int],
    *,
    decks: int | None,
    burn: int = 0,
    penetration: Fraction = Fraction(1),
) -> Deck:
    """The shoe of so many decks with these ranks and custom cards. ``None`` is an infinite deck."""
    # A rank's copies take the suits in turn: spades, hearts, diamonds, clubs.
    one_deck = Counter(
        code_of(rank, SUITS[copy % len(SUITS)])
        for rank, copies in Counter(ranks).items()
        for copy in range(copies)
    )
    one_deck.update(dict(enumerate(custom_copies.values(), len(CARDS))))
    counts = [one_deck[code] * (decks or 1) for code in range(len(CARDS) + len(custom_copies))]
    return deck_with(
        counts,
        tuple(custom_copies),
        infinite=decks is None,
        burn=burn if decks else 0,
        cut=ceil(penetration * sum(counts)) if decks else 0,
    )


def deck_with(
    counts: Sequence[int], custom: tuple[Card, ...], *, infinite: bool, burn: int, cut: int
) -> Deck:
    """The shoe with so many cards of each code."""
    faces = CARDS + custom
    return Deck(
        cards=b"".join(bytes([code]) * copies for code, copies in enumerate(counts)),
        custom=custom,
        infinite=infinite,
        burn=burn,
        cut=cut,
        counts=tuple(counts),
        distinct=tuple(code for code, copies in enumerate(counts) if copies),
        faces=faces,
        code_of=_Codes({card: code for code, card in enumerate(faces)}),
    )
