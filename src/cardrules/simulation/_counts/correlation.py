"""How well a set of tags follows what each card is worth to a wager."""

import numpy as np

from cardrules._judging.deck import deck_of
from cardrules._rules.table_rules import TableRules
from cardrules.analysis._edges.effects_of_removal import effects_of_removal, rank_or_name
from cardrules.simulation._counts.counting import Counting, require_tags

_ROUNDING = 1e-12
"""Effects that differ by less are the same, but for floating point."""


def betting_correlation(rules: TableRules, counting: Counting, wager: str = "main") -> float:
    """The correlation, over the cards of a deck, of the tags with the effects of removal.

    ``wager`` may name a side bet. At 1, no count could predict its edge better. The result is 0
    for a wager to which every rank is worth the same.

    Raises ``UnsupportedRules`` where ``effects_of_removal`` does.
    """
    tags, deck = require_tags(rules, counting).tags, deck_of(rules)
    cards = deck.cards_of(deck.cards)
    effects = effects_of_removal(rules, wager)
    pairs = np.array([(float(tags[card.rank]), effects[rank_or_name(card)]) for card in cards])
    if np.ptp(pairs[:, 1]) < _ROUNDING:
        return 0.0
    return float(np.corrcoef(pairs.T)[0, 1])
