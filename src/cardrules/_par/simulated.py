"""The figures that have no exact answer. This module alone needs the ``simulation`` extra."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import TypeVar

from attrs import evolve

from cardrules._engine.api.checks import context_of
from cardrules._engine.api.hosting import new_table
from cardrules._engine.api.table import state_of
from cardrules._engine.round.cards_in_play import dealer_up_codes
from cardrules._engine.round.legal_actions import chosen_cost
from cardrules._engine.round.opening_bets import check_bets
from cardrules._engine.round.phases import start_round
from cardrules._engine.round.take_action import ALWAYS_FREE, answer
from cardrules._engine.state.bet import Bet
from cardrules._engine.state.journal import results_in
from cardrules._engine.state.state import Question, State
from cardrules._engine.views.view import View, build_view
from cardrules._judging.judge import HandState
from cardrules._judging.result import Result
from cardrules._par.findings import Averages, Edge, Figure, NetResults, SideBetOdds
from cardrules._par.moments import mean, net_results, side_bet_odds
from cardrules._rules.side_bet import MAIN, SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action, TurnKind
from cardrules._values.money import Money
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.offers import switch_value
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
    """Rounds on the engine, with 1 on the box and on ``side_bets``, and what happened in them."""

    def __init__(
        self,
        rules: TableRules,
        side_bets: Iterable[str],
        tracked: Callable[[Sequence[int]], Iterable[int]],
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
        state = state_of(new_table(_as_priced(rules), seed=0))
        bets = check_bets(state, [Bet("player", 1, side=dict.fromkeys(side_bets, 1))])
        player = _Player(strategy)
        for number in tracked(range(self.rounds)):
            state = start_round(state, bets)
            player.play_out(state)
            # Linked boxes take turns to be counted, so that the results are independent.
            box, results = number % rules.boxes_per_bet, results_in(state.journal.all_events())
            self._count([each for each in results if each.box == box])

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


class _Player:
    """Remembers a strategy's answers, since asking it at every turn would double the work."""

    def __init__(self, strategy: Callable[[View], Action]) -> None:
        self._strategy = strategy
        self._answers: dict[Hashable, Action] = {}
        self._switch_value: Callable[[HandState, bytes], float] = cache(
            partial(switch_value, strategy)
            if isinstance(strategy, Chart)
            else getattr(strategy, "switch_value", lambda hand, up: 0)
        )

    def play_out(self, state: State) -> None:
        """Play the round in place, since nobody needs the tables along the way."""
        while question := state.question:
            action = self._action(state, question)
            is_free = action in ALWAYS_FREE
            cost = 0 if is_free else chosen_cost(context_of(state, question), action, None)
            answer(state, question, action, cost)

    def _action(self, state: State, question: Question) -> Action:
        up, known = dealer_up_codes(state), state.hands[question.hand_number].judged
        gains = question.kind is TurnKind.SWITCH and self._switch_gains(state, up)
        key = question.kind, question.legal, known, up, gains
        if (action := self._answers.get(key)) is None:
            action = self._answers[key] = self._strategy(build_view(state, question.player))
        return action

    def _switch_gains(self, state: State, up: bytes) -> bool:
        """Four cards seldom come again, but all that matters of them is whether a switch gains."""
        one, other = state.hands
        a, b, c, d = state.judge.deck.codes_of(one.cards + other.cards)
        first_card, value = state.judge.empty_altered_hand.after, self._switch_value
        switched = value(first_card[a].after[d], up) + value(first_card[c].after[b], up)
        return switched > value(one.judged, up) + value(other.judged, up)


def _as_priced(rules: TableRules) -> TableRules:
    """Return the rules as the analyser sees them: a full shoe, and no chips or limits."""
    side_bets = [evolve(bet, min_bet=1, max_bet=None) for bet in rules.side_bets]
    return evolve(rules, penetration=0, chip=None, min_bet=1, max_bet=None, side_bets=side_bets)


def _how(rounds: int, strategy: str) -> str:
    return f"{rounds:,} rounds, played by {strategy}"
