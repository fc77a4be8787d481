"""What the rules put in the shoe, and when it is reshuffled.

A card goes by a code. The standard cards have 0 to 51 in every deck, so that a seed deals them
alike, and a deck's custom cards follow them.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from attrs import field, frozen

from cardrules._rules.custom_card import unknown_custom_card
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import CARDS, CODES, SUITS, Card, code_of
from cardrules._values.errors import InvalidCard
from cardrules._values.wording import listed


class _Codes(dict[Card, int]):
    def __missing__(self, card: Card) -> int:
        if type(card) is not Card:  # A host's subclass may equal no card of ours.
            return self[Card(card.rank, card.suit, label=card.label)]
        raise unknown_custom_card(card, self)


@frozen
class Deck:
    """The full shoe."""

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
        """Hidden cards are left out."""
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
        """``already`` and the cards that ``codes`` take out of the full shoe.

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


@lru_cache(maxsize=128)
def deck_of(rules: TableRules) -> Deck:
    # A rank's copies take the suits in turn: spades, hearts, diamonds, clubs.
    one_deck = Counter(
        code_of(rank, SUITS[copy % len(SUITS)])
        for rank, copies in Counter(rules.ranks).items()
        for copy in range(copies)
    )
    custom = tuple(each.card for each in rules.custom_cards)
    codes = _Codes(CODES)
    for code, each in enumerate(rules.custom_cards, len(CARDS)):
        codes[each.card], one_deck[code] = code, each.copies
    counts = tuple(one_deck[code] * (rules.decks or 1) for code in range(len(codes)))
    cards = b"".join(bytes([code]) * copies for code, copies in enumerate(counts))
    infinite = rules.decks is None
    return Deck(
        cards,
        custom,
        infinite,
        burn=0 if infinite else rules.burn_cards,
        cut=0 if infinite else ceil(rules.penetration * len(cards)),
        counts=counts,
        distinct=tuple(code for code, copies in enumerate(counts) if copies),
        faces=CARDS + custom,
        code_of=codes,
    )
