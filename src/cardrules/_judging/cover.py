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


class StakeLimit(NamedTuple):
    """The most that one player may add to one wager."""

    by_bettor: Money
    """What the player's own bankroll allows."""
    banker: str | None = None
    """``None`` for the house, which has no limit."""
    by_banker: Money = 0
    """What the banker's bankroll allows, for real and free money together."""

    @property
    def most(self) -> Money:
        return self.by_bettor if self.banker is None else min(self.by_bettor, self.by_banker)

    def allows(self, real: Money, free: Money = 0) -> bool:
        return real <= self.by_bettor and (self.banker is None or real + free <= self.by_banker)


@lru_cache(maxsize=32)
def most_collected(rules: TableRules) -> int:
    return max((rules.collected_by(each) for each in rules.ranking if each.dealer_too), default=1)


@lru_cache(maxsize=32)
def most_paid(rules: TableRules) -> Mapping[str, Money]:
    """The highest ratio that each wager can be paid."""
    classes = (each for each in rules.ranking + rules.bonuses if not each.dealer_only)
    ratios = {
        MAIN: max([rules.win_pays, *map(rules.pay_for, classes)]),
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
    """The most that each player could yet have to pay, and what their bankroll then allows."""

    def __init__(
        self, rules: TableRules, bankrolls: Mapping[str, Money], banker: str | None
    ) -> None:
        self._bankrolls, self._banker = bankrolls, banker
        self._most_paid, self._most_collected = most_paid(rules), most_collected(rules)
        self._owed_by: dict[str, Money] = defaultdict(int)
        self._staked_on: dict[str, Money] = defaultdict(int)
        self.counts_open_stakes = banker is not None or self._most_collected > 1
        """Otherwise a player can stake their whole bankroll, whatever lies on the table."""

    def add_open_stake(self, player: str, wager: str, real: Money, free: Money = 0) -> None:
        """Count a stake that has left its bankroll."""
        self._owed_by[player] += real * (self._times_lost(wager) - 1)
        self._staked_on[wager] += real + free

    def add_new_stake(self, player: str, wager: str, real: Money, free: Money = 0) -> None:
        """Count a stake that is still in its bankroll."""
        self._owed_by[player] += real
        self.add_open_stake(player, wager, real, free)

    def max_loss(self, player: str) -> Money:
        """The most that the stakes counted so far can still take from this player's bankroll."""
        if player != self._banker:
            return self._owed_by[player]
        return sum(staked * self._most_paid[wager] for wager, staked in self._staked_on.items())

    def limit(self, player: str, wager: str, boxes: int = 1) -> StakeLimit:
        """The limit on a stake that is placed on each of so many boxes."""
        by_bettor = self._affordable(player, self._times_lost(wager) * boxes)
        if self._banker is None:
            return StakeLimit(by_bettor)
        by_banker = self._affordable(self._banker, self._most_paid[wager] * boxes)
        return StakeLimit(by_bettor, self._banker, by_banker)

    def _times_lost(self, wager: str) -> int:
        return self._most_collected if wager == MAIN else 1

    def _affordable(self, player: str, cost_per_unit: Money) -> Money:
        spare = max(self._bankrolls[player] - self.max_loss(player), 0)
        return spare if cost_per_unit == 1 else simplest(Fraction(spare, cost_per_unit))
