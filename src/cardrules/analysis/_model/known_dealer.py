"""The odds of a dealer some of whose cards are known, in the hand or still to come.

A known card is no part of the shoe, so only the others count towards a hand's chance. What a failed
peek has ruled out is filed under a natural, so that it counts as 0 like any that a peek finds.
"""

from collections import Counter
from functools import lru_cache

import numpy as np

from cardrules._judging.judge import DealerState
from cardrules.analysis._model.dealer import Dealer, DealerCards, with_one_more
from cardrules.analysis._model.game import Game
from cardrules.analysis._model.known_cards import UNKNOWN, KnownCards, Slot, refuse_effect
from cardrules.analysis._model.limits import MAX_DEALER_HANDS, check_size


@lru_cache(maxsize=64)
def dealer_with(game: Game, known: KnownCards) -> Dealer:
    """Return a dealer of one column, for shoes that hold none of the known cards."""
    walk = _Walk(game, game.judge.dealer_of(b"", altered=known.altered))
    shown = list(walk.hands)
    for slot in known.dealer:
        walk.deal(slot, to_all=True)
    for slot in known.coming:
        walk.deal(slot)
    while any(state.draws for state, _ in walk.hands):
        walk.deal(UNKNOWN)
    for slot in known.elsewhere:
        walk.deal(slot)

    endings = game.endings
    by_ending: list[Counter[DealerCards]] = [Counter() for _ in endings.all]
    for hand, orders in walk.hands.items():
        if hand[0].ending not in endings.index_of:
            raise refuse_effect("an inserted card gives the dealer a hand that no draw could")
        by_ending[endings.index_of[hand[0].ending]][hand] = orders
    by_ending[endings.natural.argmax()].update(walk.ruled_out)
    finished = [{hand: np.array([float(n)]) for hand, n in each.items()} for each in by_ending]
    return Dealer(game.groups, endings, shown, finished)


class _Walk:
    """Counts the orders of the unknown cards that lead to each hand."""

    def __init__(self, game: Game, empty: DealerState) -> None:
        self._groups = game.groups
        self.hands: Counter[DealerCards] = Counter([(empty, (0,) * len(game.groups.values))])
        self.ruled_out: Counter[DealerCards] = Counter()
        dealt = game.judge.deck.distinct
        self._code_of = {game.groups.value_of[code]: code for code in dealt}

    def deal(self, slot: Slot, *, to_all: bool = False) -> None:
        """Deal one card. A card that was peeked at is counted even if the dealer stands."""
        longer: Counter[DealerCards] = Counter()
        for (state, counts), orders in self.hands.items():
            takes = to_all or state.draws
            if slot.code is not None:
                longer[state.after[slot.code] if takes else state, counts] += orders
            elif takes or slot.excluded:
                for value, code in self._code_of.items():
                    hands = self.ruled_out if code in slot.excluded else longer
                    after = state.after[code] if takes else state
                    hands[after, with_one_more(counts, value)] += orders
            else:
                longer[state, counts] += orders
        self.hands = longer
        check_size(len(longer), MAX_DEALER_HANDS, "hands for the dealer")
