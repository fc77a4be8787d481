"""What a par sheet says, as plain values."""

from collections.abc import Callable, Mapping
from math import hypot, sqrt
from statistics import fmean
from typing import NamedTuple

from cardrules._rules.table_rules import TableRules
from cardrules._shoe.deck import Deck
from cardrules._text.paytable import paying_bonuses, players_ranking
from cardrules._values.cards import Card
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money
from cardrules.analysis._chart import Chart
from cardrules.analysis._edges.effects_of_removal import effects_by_rank, effects_by_suit


class Figure(NamedTuple):
    value: float
    standard_error: float | None = None
    """It is ``None`` for an exact figure."""

    def minus(self, other: "Figure") -> "Figure":
        return Figure(self.value - other.value, _joint_error(self, other, 1, 1))

    def over(self, other: "Figure") -> "Figure":
        ratio = self.value / other.value
        return Figure(ratio, _joint_error(self, other, 1 / other.value, ratio / other.value))


def _joint_error(one: Figure, other: Figure, scale: float, other_scale: float) -> float | None:
    if one.standard_error is None and other.standard_error is None:
        return None
    return hypot(scale * (one.standard_error or 0), other_scale * (other.standard_error or 0))


class Edge(NamedTuple):
    figure: Figure
    strategy: str = "the best play"

    def change_from(self, other: "Edge") -> Figure | str:
        """Return the difference, unless that would mix what the rules and the strategies do."""
        if self.strategy != other.strategy:
            return "not given: the strategies differ"
        return self.figure.minus(other.figure)


class NetResults(NamedTuple):
    """The chance of each net result of a round's main wager."""

    nets: Mapping[Money, Figure]
    variance: Figure
    wins: Figure
    pushes: Figure
    loses: Figure


class Averages(NamedTuple):
    """What happens in an average round."""

    staked: Figure
    """The player's own money, in opening bets."""
    classes_paid: Mapping[str, Figure]
    """The hands that are paid as each class, by its name."""

    @classmethod
    def of(cls, rules: TableRules, staked: Figure, paid: Callable[[str], Figure]) -> "Averages":
        names = (each.name for each in players_ranking(rules) + paying_bonuses(rules))
        return cls(staked=staked, classes_paid=FrozenMap((name, paid(name)) for name in names))


class Exposure(NamedTuple):
    most_won: Money
    most_lost: Money


class RuleWorth(NamedTuple):
    rule: str
    in_preset: str
    here: str
    change: Figure | str
    """What it adds to the house edge, or why that cannot be said."""


class Comparison(NamedTuple):
    preset: TableRules
    preset_edge: Figure
    rules: tuple[RuleWorth, ...]
    together: Figure | str


class Payout(NamedTuple):
    """One way in which a side bet ends. It loses if no line matches."""

    lines: tuple[str, ...]
    pays: Money
    chance: Figure

    def times(self, factor: float) -> Figure:
        value, error = self.chance
        return Figure(value * factor, None if error is None else error * abs(factor))


class SideBetOdds(NamedTuple):
    name: str
    edge: Figure
    variance: Figure
    wins: Figure
    pushes: Figure
    payouts: tuple[Payout, ...]
    strategy: str | None
    """How the hand is played, if the bet depends on that."""

    def return_of(self, payout: Payout) -> Figure:
        """Return the payout's part in what a unit staked expects to win."""
        return payout.times(float(payout.pays))

    def variance_of(self, payout: Payout) -> Figure:
        gap, chance = float(payout.pays) + self.edge.value, payout.chance.value
        part, error = payout.times(gap**2)
        if error is None or not self.variance.value:
            return Figure(part, error)
        # The gap is measured from the mean, which comes from the same rounds as the chance.
        from_mean = (2 * chance * gap * (self.edge.standard_error or 0)) ** 2
        return Figure(part, sqrt(max(error**2 + from_mean * (1 - gap**2 / self.variance.value), 0)))


class Removals(NamedTuple):
    """The effects of removal, for each wager that has exact ones."""

    deck: Deck
    by_card: Mapping[str, Mapping[Card, float]]

    @property
    def by_rank(self) -> dict[str, Mapping[str, float]]:
        return {wager: effects_by_rank(self.deck, each) for wager, each in self.by_card.items()}

    @property
    def by_suit(self) -> dict[str, Mapping[str, float]]:
        return {wager: effects_by_suit(self.deck, each) for wager, each in self.by_card.items()}

    @property
    def typical_sizes(self) -> dict[str, float]:
        """Each is the root mean square over the cards of the shoe."""
        shoe = self.deck.cards_of(self.deck.cards)
        return {w: sqrt(fmean(each[c] ** 2 for c in shoe)) for w, each in self.by_card.items()}


class Findings(NamedTuple):
    rules: TableRules
    chart: Chart | None
    edge: Figure
    chart_edge: Figure | None
    results: NetResults
    averages: Averages
    exposure: Exposure | None
    comparison: Comparison
    side_bets: tuple[SideBetOdds, ...]
    removals: Removals
    notes: tuple[str, ...]
    """What is simulated or left out, and why."""

    @property
    def element_of_risk(self) -> Figure:
        return self.edge.over(self.averages.staked)
