"""Whether the shoe holds enough of the cards that a pattern asks for."""

from collections import Counter
from collections.abc import Sequence

from cardrules._judging.judge import Judge
from cardrules._values.cards import SUITS, Rank, cards_of

TOO_FEW_CARDS = "the shoe has too few of those cards; add decks, or remove it"


class Supply:
    def __init__(self, judge: Judge) -> None:
        self.copies = Counter(cards_of(judge.deck.cards))
        self.infinite = judge.deck.infinite

    def holds(self, ranks: Sequence[Rank], suit: str | None) -> bool:
        """Whether these ranks can be dealt at once: in any suits, all in one, or in that one."""
        if suit == "same":
            return any(self.holds(ranks, each) for each in SUITS)
        held: Counter[Rank] = Counter()
        for card, copies in self.copies.items():
            if suit in (None, card.suit):
                held[card.rank] += len(ranks) if self.infinite else copies
        return Counter(ranks) <= held
