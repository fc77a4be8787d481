"""The edge of each wager, and the chance of each of its lines, for any shoe."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from cardrules._baccarat.judging import deck_of
from cardrules._rules.baccarat.pay_table import PayTable
from cardrules._rules.baccarat.rules import BaccaratRules, require_baccarat
from cardrules._values.cards import CARDS
from cardrules._values.errors import UnsupportedRules
from cardrules._values.frozen_map import FrozenMap
from cardrules.analysis._baccarat.by_paths import ByPaths
from cardrules.analysis._baccarat.by_sets import MOST_ORDERS, BySets
from cardrules.analysis._baccarat.tabulation import Kinds, Tabulation, tabulate
from cardrules.analysis._model.arrays import Floats
from cardrules.analysis._model.cards_left import ShoeLike, read_shoe


def house_edges(rules: BaccaratRules, *, shoe: ShoeLike | None = None) -> Mapping[str, float]:
    """Return what the house expects to win on each wager, as a share of the bet: 0.01 is 1%.

    Each is worked out exactly, for the first coup of a full shoe and a bet that is paid whole.
    ``shoe`` maps each rank or card to the number left, as ``view.unseen`` does.

    Raises ``UnsupportedRules`` if the shoe could run out, or a wager is too large to price.
    """
    deck = deck_of(require_baccarat(rules))
    counts = read_shoe(deck, rules.points, shoe).counts
    if not deck.infinite and sum(counts) < rules.most_cards:
        cause = f"a coup may take {rules.most_cards} cards, and shoe holds {sum(counts)}"
        raise UnsupportedRules("shoe_too_short", f"{cause}: add cards")
    return _odds_of(rules).edges(counts)


class Odds:
    """Some wagers, made ready to be priced. ``counts`` are indexed by a card's code."""

    def __init__(self, rules: BaccaratRules, wagers: Sequence[PayTable]) -> None:
        self._names = [wager.name for wager in wagers]
        self._counters: list[tuple[list[str], BySets | ByPaths]] = []
        infinite = rules.decks is None
        alike: dict[Kinds, dict[str, Tabulation]] = {}
        for wager in wagers:
            table = tabulate(rules, wager)
            if len(table.kinds) ** len(table.steps) <= MOST_ORDERS:
                alike.setdefault(table.kinds, {})[wager.name] = table
            else:
                by_paths = ByPaths(wager, table, _members(table.kinds), infinite)
                self._counters.append(([wager.name], by_paths))
        for kinds, tables in alike.items():
            by_sets = BySets(list(tables.values()), _members(kinds), infinite)
            self._counters.append((list(tables), by_sets))

    def edges(self, counts: Sequence[int]) -> Mapping[str, float]:
        shoe, edges = np.array(counts, float), dict.fromkeys(self._names, 0.0)
        for names, counter in self._counters:
            edges.update(zip(names, counter.edges(shoe), strict=True))
        return FrozenMap.around(edges)

    def ways(self, counts: Sequence[int]) -> Mapping[str, Floats]:
        """Return how many deals pay each line of each wager, and last how many lose."""
        return {
            name: ways
            for names, counter in self._counters
            for name, ways in zip(names, counter.ways(np.array(counts, float)), strict=True)
        }


@lru_cache(maxsize=8)
def _odds_of(rules: BaccaratRules) -> Odds:
    return Odds(rules, list(rules.pay_tables.values()))


def _members(kinds: Kinds) -> Floats:
    """``[kind, code]``: 1 if the card is of the kind."""
    return np.array([[code in kind for code in range(len(CARDS))] for kind in kinds], float)
