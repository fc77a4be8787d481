"""The checked arguments of a run in which hands are played."""

from collections.abc import Callable, Mapping
from math import inf
from random import Random
from typing import Any

from attrs import frozen

from cardrules import Bet, Host, deal, new_table
from cardrules._judging.cover import most_collected
from cardrules._judging.verdicts import most_insurance
from cardrules._rules.side_bet import SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._values import money
from cardrules._values.errors import InvalidBet, InvalidRules
from cardrules._values.money import AmountLike, Money, whole_number
from cardrules._values.wording import quoted
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.cells import require_compatible
from cardrules.simulation._counts.bands import first_band
from cardrules.simulation._counts.counting import Counting, invalid_counting
from cardrules.simulation._counts.deviations import charts_by_band
from cardrules.simulation._runs.betting import (
    Betting,
    check_staked,
    check_systems,
    default_bet,
    plan_bets,
)
from cardrules.simulation._runs.progression import Progression
from cardrules.simulation._runs.whole_bets import terms_of, whole_bets
from cardrules.simulation._strategy.default_strategy import Strategy, default_strategy


@frozen(kw_only=True)
class Job(Betting):
    """A table and how it is played. Each bet has its own player, and all play alike."""

    rules: TableRules
    strategy: Strategy

    def placed_side_bets(self) -> list[SideBet]:
        offered = {bet.name: bet for bet in self.rules.side_bets}
        return [offered[name] for name in self.side_bets]

    def insurance_band(self) -> int:
        """The lowest band in which the count insures, or one past the last."""
        least = self.counting.insure_from if self.counting else None
        return first_band(self.counting, inf if least is None else least)

    def loss_multiple(self) -> int:
        return most_collected(self.rules)

    def most_on_a_box(self) -> Money:
        rules = self.rules
        doubles, sized = rules.max_doubles, rules.max_double_bets
        bets_on_a_hand: int = 1 + doubles * sized if sized else 2**doubles
        raised_bet = max(self.opening_bets()) * (1 + rules.max_raise)
        return raised_bet * (rules.max_hands * bets_on_a_hand + 1)

    def insurance_amounts(self) -> list[Money]:
        rules, multiples = self.rules, (1, 1 + self.rules.max_raise)
        return [most_insurance(rules, bet * by) for bet in self.opening_bets() for by in multiples]

    def bets(self, amount: Money, side_bets: Mapping[str, Money], who: str = "player") -> list[Bet]:
        players = range(1, self.boxes // self.rules.boxes_per_bet + 1)
        return [Bet(f"{who} {number}", amount, side=side_bets) for number in players]


def checked_job(
    rules: TableRules,
    strategy: Strategy | None = None,
    boxes: int = 1,
    bet: AmountLike | None = None,
    side_bets: Mapping[str, AmountLike | None] | None = None,
    counting: Counting | None = None,
    progression: Progression | None = None,
    host: Callable[[Random], Host] | None = None,
) -> Job:
    """Build the job, or raise the error that playing it would."""
    table = new_table(rules, seed=0)
    most = rules.max_boxes - rules.max_boxes % rules.boxes_per_bet
    if (count := whole_number(boxes)) is None or not 1 <= count <= most:
        raise InvalidBet(
            "invalid_boxes", f"boxes must be from 1 to {most} at this table, not {quoted(boxes)}"
        )
    check_systems(counting, progression)
    if host is not None and not callable(host):
        raise InvalidRules(
            "invalid_host",
            f"host must make a new Host from a random.Random: pass its class, not {quoted(host)}",
        )
    if bet is None:
        bet = default_bet(terms_of(rules), counting, progression)
    amount = money.to_amount(bet, "bet")
    side = Bet("player 1", amount, side=_with_default_stakes(rules, side_bets)).side
    check_staked(counting, side, "side_bets")
    count += -count % rules.boxes_per_bet
    name = f"the {'chart' if isinstance(strategy, Chart) else 'function'} that was given"
    if strategy is None:
        strategy, name = default_strategy(rules)
    _check_strategy(rules, strategy, counting)
    job = Job(
        rules=rules,
        strategy=strategy,
        strategy_name=name,
        boxes=count,
        bet=amount,
        side_bets=side,
        counting=counting,
        progression=progression,
        planned_bets=plan_bets(terms_of(rules), amount, counting, progression),
        host=host,
    )
    for opening_bet in job.opening_bets():
        deal(table, job.bets(opening_bet, side))  # The engine is the judge of what may be bet.
    return job


def _with_default_stakes(rules: TableRules, stakes: Any) -> Any:
    """Replace each stake of ``None``. ``Bet`` and ``deal`` refuse whatever else is wrong."""
    if not isinstance(stakes, Mapping):
        return stakes
    least = {bet.name: whole_bets(terms_of(rules, bet.name))[0] for bet in rules.side_bets}
    return {name: least.get(name, 1) if stake is None else stake for name, stake in stakes.items()}


def _check_strategy(rules: TableRules, strategy: object, counting: Counting | None) -> None:
    if not callable(strategy):
        raise InvalidRules(
            "invalid_strategy",
            f"strategy must be a Chart or a function from View to Action, not {quoted(strategy)}",
        )
    if isinstance(strategy, Chart):
        require_compatible(strategy, rules)
        charts_by_band(strategy, counting)  # Refuses a deviation in a cell that the chart lacks.
    elif counting and counting.deviations:
        raise invalid_counting(
            "deviations change a Chart, and this strategy is not one: "
            "leave them out, or let the strategy read view.unseen"
        )
