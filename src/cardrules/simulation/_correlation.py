"""How well a set of tags follows what each card is worth to a wager."""

from collections import Counter

import numpy as np

from cardrules._rules.table_rules import TableRules, require_rules
from cardrules.analysis import effects_of_removal
from cardrules.simulation._counting import Counting, invalid_counting, require_counting

_ROUNDING = 1e-12
"""Effects that differ by less are the same, but for floating point."""


def betting_correlation(rules: TableRules, counting: Counting, wager: str = "main") -> float:
    """The correlation, over the cards of a deck, of the tags with the effects of removal.

    At 1 the count tells the edge of ``wager``, or of a side bet by name, as well as any could. It
    is 0 for a wager to which every rank is worth the same.

    Raises ``UnsupportedRules`` where ``effects_of_removal`` does.
    """
    copies, tags = Counter(require_rules(rules).ranks), require_counting(counting).tags
    if len({tags[rank] for rank in copies}) == 1:
        raise invalid_counting("every card of this deck has the same tag: tag some ranks apart")
    effects = effects_of_removal(rules, wager)
    pairs = np.array([(float(tags[rank]), effects[rank]) for rank in copies.elements()])
    if np.ptp(pairs[:, 1]) < _ROUNDING:
        return 0.0
    return float(np.corrcoef(pairs.T)[0, 1])
