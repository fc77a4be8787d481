"""How much may be staked, so that nobody can come to owe more than they have.

It goes by the highest figures in the rules and never by the cards, so a refusal gives no card away.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from cardrules._rules.side_bet import INSURANCE, MAIN
from cardrules._rules.table_rules import TableRules
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money, round_up, simplest


class Room(NamedTuple):
    """The most that one player may add to one wager."""

    own: Money
    """As far as their own bankroll goes."""
    banker: str | None = None
    """``None`` for the house, which has no limit."""
    banks: Money = 0
    """As far as the banker's goes, for real and free money together."""

    @property
    def most(self) -> Money:
        return self.own if self.banker is None else min(self.own, self.banks)

    def holds(self, real: Money, free: Money = 0) -> bool:
        return real <= self.own and (self.banker is None or real + free <= self.banks)


@lru_cache(maxsize=32)
def most_collected(rules: TableRules) -> int:
    return max((rules.collected_by(each) for each in rules.ranking if each.dealer_too), default=1)


@lru_cache(maxsize=32)
def most_paid(rules: TableRules) -> Mapping[str, Money]:
    """The highest ratio that each wager can be paid."""
    classes = (each for each in rules.ranking + rules.bonuses if not each.dealer_only)
    ratios = {
        MAIN: max([Fraction(1), *map(rules.pay_for, classes)]),
        INSURANCE: rules.insurance_pays,
    }
    for bet in rules.side_bets:
        lines_paid = 2 if bet.looks_at == "each_with_up_card" else 1
        ratios[bet.name] = lines_paid * max(line.pays for line in bet.lines)
    return FrozenMap((wager, simplest(ratio)) for wager, ratio in ratios.items())


def covers_the_least_bet(rules: TableRules, bankroll: Money) -> bool:
    """Whether a player with this bankroll could hold the bank."""
    least = round_up(rules.min_bet, rules.chip) * rules.boxes_per_bet
    return bankroll >= least * most_paid(rules)[MAIN]


class Cover:
    """What is left of each bankroll once the worst that could happen is set aside."""

    def __init__(
        self, rules: TableRules, bankrolls: Mapping[str, Money], banker: str | None
    ) -> None:
        self._bankrolls, self._banker = bankrolls, banker
        self._most_paid, self._most_collected = most_paid(rules), most_collected(rules)
        self._set_aside: dict[str, Money] = defaultdict(int)
        self.counts_open_stakes = banker is not None or self._most_collected > 1
        """Otherwise a player can stake their whole bankroll, whatever lies on the table."""

    def count(self, player: str, wager: str, real: Money, free: Money = 0) -> None:
        """Count an open stake, which has left its bankroll."""
        self._set_aside[player] += real * (self._times_lost(wager) - 1)
        if self._banker is not None:
            self._set_aside[self._banker] += (real + free) * self._most_paid[wager]

    def place(self, player: str, wager: str, real: Money) -> None:
        """Count a stake that is still in its bankroll."""
        self._set_aside[player] += real
        self.count(player, wager, real)

    def room(self, player: str, wager: str, boxes: int = 1) -> Room:
        """For a stake that is placed on each of so many boxes."""
        own = self._share(player, self._times_lost(wager) * boxes)
        if self._banker is None:
            return Room(own)
        return Room(own, self._banker, self._share(self._banker, self._most_paid[wager] * boxes))

    def _times_lost(self, wager: str) -> int:
        return self._most_collected if wager == MAIN else 1

    def _share(self, player: str, ratio: Money) -> Money:
        spare = max(self._bankrolls[player] - self._set_aside[player], 0)
        return spare if ratio == 1 else simplest(Fraction(spare, ratio))
