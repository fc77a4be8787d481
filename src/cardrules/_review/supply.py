"""Whether the shoe holds enough of the cards that a pattern asks for."""

from collections import Counter

from cardrules._judging.judge import Judge
from cardrules._review.implied import Implied, names_of
from cardrules._values.cards import SUITS, Card, Rank, Suit
from cardrules._values.kinds import MAX_TOTAL

TOO_FEW_CARDS = "the shoe has too few of those cards; add decks, or remove it"
_RED = frozenset(suit for suit in SUITS if suit.is_red)


def playable_codes(judge: Judge) -> list[int]:
    """The shoe's cards, and the custom cards that only effects bring in."""
    return sorted({*judge.deck.distinct, *judge.deck.codes_of(judge.deck.custom)})


class Supply:
    def __init__(self, judge: Judge) -> None:
        deck = judge.deck
        copies = Counter(deck.cards_of(deck.cards))
        self._by_suit: dict[Suit, Counter[Rank | Card]] = {suit: Counter() for suit in SUITS}
        for card in {*copies, *deck.custom}:
            # Effects bring in a custom card that is not shuffled in, at will.
            count = copies[card] if copies[card] and not deck.infinite else MAX_TOTAL
            for name in names_of(card):
                self._by_suit[card.suit][name] += count

    def holds(self, cards: Implied) -> bool:
        """False only if such cards cannot all be dealt at once."""
        choices = [cards.suits]
        if ("same_suit", True) in cards.answers:
            choices = [frozenset([suit]) for suit in cards.suits]
        elif ("same_colour", True) in cards.answers:
            choices = [cards.suits & _RED, cards.suits - _RED]
        return any(self._holds_in(suits, cards) for suits in choices)

    def _holds_in(self, suits: frozenset[Suit], cards: Implied) -> bool:
        def copies(name: Rank | Card) -> int:
            return sum(self._by_suit[suit][name] for suit in suits)

        by_rank = [*map(copies, cards.ranks)]
        usable = max(by_rank) if ("same_rank", True) in cards.answers else sum(by_rank)
        if usable < cards.card_count.least:
            return False
        return all(copies(name) >= count for name, count in cards.held.items())
