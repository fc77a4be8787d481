"""The figures that have no exact answer.

The simulator is a layer above this one and needs its own extra, so it is imported only here, and
only when a figure needs it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import sqrt

from attrs import evolve

from cardrules._engine.api.deal_and_play import deal, play, view_of
from cardrules._engine.api.hosting import new_table
from cardrules._engine.state.bet import Bet
from cardrules._judging.result import Result
from cardrules._par.findings import Figure
from cardrules._rules.side_bet import MAIN
from cardrules._rules.table_rules import TableRules
from cardrules._values.money import Money

ROUNDS_ON_THE_KERNEL = 40_000_000
ROUNDS_ON_THE_ENGINE = 100_000


def simulated_edge(rules: TableRules, seed: int) -> tuple[Figure, str]:
    """The house edge, and how it was found."""
    from cardrules.simulation import simulate

    fresh = _as_priced(rules)
    on_kernel = simulate(fresh, rounds=1, seed=0).ran_on == "kernel"
    rounds = ROUNDS_ON_THE_KERNEL if on_kernel else ROUNDS_ON_THE_ENGINE
    report = simulate(fresh, rounds=rounds, seed=seed)
    return Figure(report.house_edge, report.standard_error), _how(rounds, report.strategy)


class Sample:
    """Rounds on the engine, with 1 on every wager, and how often each thing happened in them."""

    def __init__(
        self, rules: TableRules, watched: Callable[[Sequence[int]], Iterable[int]]
    ) -> None:
        from cardrules.simulation._strategy.default_strategy import default_strategy

        strategy, strategy_name = default_strategy(rules)
        self.rounds = ROUNDS_ON_THE_ENGINE
        self.how = _how(self.rounds, strategy_name)
        self.nets: Counter[Money] = Counter()
        self.stakes: Counter[Money] = Counter()
        self.classes_paid: defaultdict[str, Counter[Money]] = defaultdict(Counter)
        """By name, the rounds in which a class was paid once, twice and so on."""
        self.side_bets: defaultdict[str, Counter[tuple[tuple[str, ...], Money]]]
        self.side_bets = defaultdict(Counter)
        """By name, the lines that were paid, with the net result."""
        table = new_table(_as_priced(rules), seed=0)
        bets = [Bet("player", 1, side={bet.name: 1 for bet in rules.side_bets})]
        for number in watched(range(self.rounds)):
            table = deal(table, bets)
            while table.turn:
                table = play(table, strategy(view_of(table, table.turn.player)))
            # Linked boxes take turns to be counted, so that the results are independent.
            self._count(
                [each for each in table.results if each.box == number % rules.boxes_per_bet]
            )

    def _count(self, results: Sequence[Result]) -> None:
        hands = [result for result in results if result.wager == MAIN]
        self.nets[sum(hand.net for hand in hands)] += 1
        self.stakes[sum(hand.stake for hand in hands)] += 1
        for name, times in Counter(h.hand_class.name for h in hands if h.hand_class).items():
            self.classes_paid[name][times] += 1
        for result in results:
            if result.wager != MAIN:
                lines = tuple(sorted(line.name for line in result.pay_lines))
                self.side_bets[result.wager][lines, result.net] += 1

    def chance(self, times: int) -> Figure:
        """Of something that happened in so many rounds."""
        return self.mean({1.0: times})

    def mean(self, times_seen: Mapping[Money, int] | Mapping[float, int]) -> Figure:
        """Of a number that was 0 in every round that is not counted here."""
        mean = sum(float(seen) * times for seen, times in times_seen.items()) / self.rounds
        square = sum(float(seen) ** 2 * times for seen, times in times_seen.items()) / self.rounds
        # What never happened is not known to be impossible: it gets the error of happening once.
        variance = max(square - mean**2, 0) if square else 1 / self.rounds
        return Figure(mean, sqrt(variance / self.rounds))

    def variance(self, times_seen: Mapping[Money, int]) -> Figure:
        mean = self.mean(times_seen).value
        squares: Counter[float] = Counter()
        for seen, times in times_seen.items():
            squares[(float(seen) - mean) ** 2] += times
        return self.mean(squares)


def _as_priced(rules: TableRules) -> TableRules:
    """An exact figure is off the top of the shoe, and knows no chips or limits."""
    side_bets = [evolve(bet, min_bet=1, max_bet=None) for bet in rules.side_bets]
    return evolve(rules, penetration=0, chip=None, min_bet=1, max_bet=None, side_bets=side_bets)


def _how(rounds: int, strategy: str) -> str:
    return f"{rounds:,} rounds, played by {strategy}"
