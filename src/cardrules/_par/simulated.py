"""The figures that have no exact answer. This module alone needs the ``simulation`` extra."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from attrs import evolve

from cardrules._engine.api.deal_and_play import deal, play
from cardrules._engine.api.hosting import new_table
from cardrules._engine.api.queries import view_of
from cardrules._engine.state.bet import Bet
from cardrules._judging.result import Result
from cardrules._par.findings import Averages, Edge, Figure, NetResults, SideBetOdds
from cardrules._par.moments import mean, net_results, side_bet_odds
from cardrules._rules.side_bet import MAIN, SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._values.money import Money
from cardrules.simulation import simulate
from cardrules.simulation._strategy.default_strategy import default_strategy

T = TypeVar("T")

ROUNDS_ON_THE_KERNEL = 40_000_000
ROUNDS_ON_THE_ENGINE = 100_000


def simulated_edge(rules: TableRules, seed: int) -> tuple[Edge, str]:
    """Return the house edge, and how it was found."""
    fresh = _as_priced(rules)
    on_kernel = simulate(fresh, rounds=1, seed=0).ran_on == "kernel"
    rounds = ROUNDS_ON_THE_KERNEL if on_kernel else ROUNDS_ON_THE_ENGINE
    report = simulate(fresh, rounds=rounds, seed=seed)
    figure = Figure(report.house_edge, report.standard_error)
    return Edge(figure=figure, strategy=report.strategy), _how(rounds, report.strategy)


class Sample:
    """Rounds on the engine, with 1 on every wager, and how often each thing happened in them."""

    def __init__(
        self, rules: TableRules, tracked: Callable[[Sequence[int]], Iterable[int]]
    ) -> None:
        strategy, self._strategy_name = default_strategy(rules)
        self._rules, self.rounds = rules, ROUNDS_ON_THE_ENGINE
        self.how = _how(self.rounds, self._strategy_name)
        self._nets: Counter[Money] = Counter()
        self._stakes: Counter[Money] = Counter()
        self._classes_paid: defaultdict[str, Counter[Money]] = defaultdict(Counter)
        """It counts the rounds in which each class was paid once, twice and so on."""
        self._side_bets: defaultdict[str, Counter[tuple[tuple[str, ...], Money]]]
        self._side_bets = defaultdict(Counter)
        """It counts the lines that each side bet paid, with the net result."""
        table = new_table(_as_priced(rules), seed=0)
        bets = [Bet("player", 1, side={bet.name: 1 for bet in rules.side_bets})]
        for number in tracked(range(self.rounds)):
            table = deal(table, bets)
            while table.turn:
                table = play(table, strategy(view_of(table, table.turn.player)))
            # Linked boxes take turns to be counted, so that the results are independent.
            self._count(
                [each for each in table.results if each.box == number % rules.boxes_per_bet]
            )

    def _count(self, results: Sequence[Result]) -> None:
        hands = [result for result in results if result.wager == MAIN]
        self._nets[sum(hand.net for hand in hands)] += 1
        self._stakes[sum(hand.stake for hand in hands)] += 1
        for name, times in Counter(h.hand_class.name for h in hands if h.hand_class).items():
            self._classes_paid[name][times] += 1
        for result in results:
            if result.wager != MAIN:
                lines = tuple(sorted(line.name for line in result.pay_lines))
                self._side_bets[result.wager][lines, result.net] += 1

    def net_results(self) -> NetResults:
        return net_results(self._frequencies(self._nets), self.rounds)

    def averages(self) -> Averages:
        staked = self._mean(self._stakes)
        return Averages.of(self._rules, staked, lambda name: self._mean(self._classes_paid[name]))

    def side_bet(self, bet: SideBet) -> SideBetOdds:
        chances = self._frequencies(self._side_bets[bet.name])
        strategy = self._strategy_name if bet.depends_on_play else None
        return side_bet_odds(bet, chances, self.rounds, strategy)

    def _mean(self, counts: Counter[Money]) -> Figure:
        return mean(self._frequencies(counts).items(), self.rounds)

    def _frequencies(self, counts: Counter[T]) -> Mapping[T, float]:
        return {seen: times / self.rounds for seen, times in counts.items()}


def _as_priced(rules: TableRules) -> TableRules:
    """Return the rules as the analyser sees them: a full shoe, and no chips or limits."""
    side_bets = [evolve(bet, min_bet=1, max_bet=None) for bet in rules.side_bets]
    return evolve(rules, penetration=0, chip=None, min_bet=1, max_bet=None, side_bets=side_bets)


def _how(rounds: int, strategy: str) -> str:
    return f"{rounds:,} rounds, played by {strategy}"
