"""What the rules put in the shoe, and when it is reshuffled."""

from collections import Counter
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import CARDS, SUITS, code_of
from cardrules._values.errors import InvalidCard
from cardrules._values.wording import listed


class Deck(NamedTuple):
    """The full shoe."""

    cards: bytes
    """Every card's code, in ascending order. One deck's if the deck is infinite."""
    infinite: bool
    burn: int
    cut: int
    """The shoe is reshuffled before a round once this many cards are dealt or burnt."""
    counts: tuple[int, ...]
    """How many ``cards`` there are of each code."""
    distinct: tuple[int, ...]
    """The codes that it holds."""

    def used(self, already: bytes, codes: bytes) -> bytes:
        """``already`` and the cards that ``codes`` take out of the full shoe.

        A stacked shoe may deal more copies of a card than there are, which take nothing, or a
        suit that a short deck lacks, which takes the same rank in another suit.
        """
        if self.infinite:
            return b""
        used = bytearray(already)
        for code in codes:
            first = code - code % len(SUITS)
            for stand_in in (code,) if self.counts[code] else range(first, first + len(SUITS)):
                if used.count(stand_in) < self.counts[stand_in]:
                    used.append(stand_in)
                    break
        return bytes(used)

    def lacking_ranks(self, codes: bytes) -> list[str]:
        ranks = {CARDS[code].rank for code in self.distinct}
        return sorted({CARDS[code].rank for code in set(codes)} - ranks)

    def require_ranks(self, codes: bytes) -> None:
        if lacking := self.lacking_ranks(codes):
            raise InvalidCard(
                "rank_not_in_deck",
                f"these rules' deck has no {listed(lacking)}: use only ranks that it holds",
            )


@lru_cache(maxsize=128)
def deck_of(rules: TableRules) -> Deck:
    # A rank's copies take the suits in turn: spades, hearts, diamonds, clubs.
    one_deck = [
        code_of(rank, SUITS[copy % len(SUITS)])
        for rank, copies in Counter(rules.ranks).items()
        for copy in range(copies)
    ]
    cards = bytes(sorted(one_deck * (rules.decks or 1)))
    infinite = rules.decks is None
    return Deck(
        cards,
        infinite,
        burn=0 if infinite else rules.burn_cards,
        cut=0 if infinite else ceil(rules.penetration * len(cards)),
        counts=tuple(cards.count(code) for code in range(len(CARDS))),
        distinct=tuple(sorted(set(cards))),
    )
