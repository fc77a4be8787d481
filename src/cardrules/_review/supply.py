"""Whether the shoe holds enough of the cards that a pattern asks for."""

from collections import Counter
from collections.abc import Sequence

from cardrules._judging.judge import Judge
from cardrules._values.cards import SUITS, Rank
from cardrules._values.kinds import MAX_TOTAL

TOO_FEW_CARDS = "the shoe has too few of those cards; add decks, or remove it"


def playable_codes(judge: Judge) -> list[int]:
    """The shoe's cards, and the custom cards that only effects bring in."""
    return sorted({*judge.deck.distinct, *judge.deck.codes_of(judge.deck.custom)})


class Supply:
    def __init__(self, judge: Judge) -> None:
        self.copies = Counter(judge.deck.cards_of(judge.deck.cards))
        for card in judge.deck.custom:  # Effects bring in one that is not shuffled in, at will.
            self.copies[card] = self.copies[card] or MAX_TOTAL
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
