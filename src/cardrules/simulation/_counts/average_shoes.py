"""What is left in the shoe, on average, at each count.

The *richness* of some unseen cards is their true count less that of a full shoe. On average it
adds to each rank, or takes from it, in proportion to how far its tag is from the mean tag.
"""

from math import floor

import numpy as np

from cardrules._judging.deck import deck_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.errors import UnsupportedRules
from cardrules.analysis._model.arrays import Floats
from cardrules.simulation._counts.counting import (
    Counting,
    card_tags,
    invalid_counting,
    whole_counts,
)

_MAX_RICHNESS = 11
"""How far from a full shoe indices are sought, for tags that vary as much as Hi-Lo's."""
_HI_LO_VARIANCE = 10 / 13
_DEPTHS = 32
_FEWEST_CARDS = 32


class AverageShoes:
    def __init__(self, rules: TableRules, counting: Counting) -> None:
        deck = deck_of(rules)
        if deck.infinite:
            raise invalid_counting("an infinite deck has no count: set decks to a number")
        if len(deck.cards) < _FEWEST_CARDS:
            raise UnsupportedRules(
                "shoe_too_short",
                f"an average of {len(deck.cards)} cards is like no real shoe, so indices need "
                f"{_FEWEST_CARDS}: add decks, or play by action_values(view)",
            )
        self.rules = rules
        self.copies = np.array(deck.counts, float)
        """By card, in the full shoe."""
        tags = np.array(card_tags(rules, counting), float)
        self._mean_tag = float(np.average(tags, weights=self.copies))
        self._deck_size, self._size = len(deck.cards) / (rules.decks or 1), len(deck.cards)
        self.tags = tags - self._mean_tag
        """By card, less the mean."""
        self._variance = float(np.average(self.tags**2, weights=self.copies))

        # A shoe that is shuffled every round is treated as cut at 3/4, so that it has counts.
        dealt = float(rules.penetration or 3 / 4)
        self._unseen = self._size * (1 - dealt * (np.arange(_DEPTHS) + 0.5) / _DEPTHS)
        self.cards_left = round(float(self._unseen.mean()))
        """In an average shoe."""
        self.max_richness = min(
            _MAX_RICHNESS * self._deck_size / 52 * (self._variance / _HI_LO_VARIANCE) ** 0.5,
            # Any richer, and some rank would be all but gone.
            0.8 * self._deck_size * self._variance / np.abs(self.tags[self.copies > 0]).max(),
        )
        met = {count: self._chance_of(count, counting) for count in whole_counts(counting)}
        self.counts = [
            count
            for count, (chance, richness) in met.items()
            if chance > 0 and abs(richness) <= self.max_richness
        ]
        """The whole counts that are worked out."""
        if not self.counts:
            raise invalid_counting("these tags leave the count no room to move: scale them to ±1")
        self.frequency, self.richness = np.array([met[count] for count in self.counts]).T

    def shoe(self, richness: float) -> Floats:
        """By card: how many are left."""
        shares = 1 - richness * self.tags / (self._deck_size * self._variance)
        left: Floats = self.copies * shares * self.cards_left / self._size
        return left

    def richness_after(self, richness: Floats, tags_seen: Floats, cards_seen: Floats) -> Floats:
        """The richness of a shoe once some of its cards have been seen."""
        running = richness * self.cards_left + tags_seen * self._deck_size
        return running / (self.cards_left - cards_seen)

    def _chance_of(self, count: int, counting: Counting) -> tuple[float, float]:
        """How often a count is met, and its mean richness. The running count is nearly normal."""
        unseen, seen = self._unseen, self._size - self._unseen
        if counting.initial_running_count is None:
            # A whole true count stands for all up to the next.
            width = unseen / self._deck_size
            running = (count + 0.5 + self._mean_tag * self._deck_size) * width
        else:
            # Fractional tags make a whole running count stand for some fractions above it too.
            fractions = any(tag != floor(tag) for tag in counting.tags.values())
            width = np.ones_like(unseen)
            running = count + fractions / 4 - counting.initial_running_count - self._mean_tag * seen
        variance = self._variance * seen * unseen / self._size
        chances = width * np.exp(-(running**2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
        if not chances.any():
            return 0, 0
        richness = np.average(running * self._deck_size / unseen, weights=chances / chances.max())
        return float(chances.mean()), float(richness)
