"""What is to be played: the checked arguments of a run, and one seeded batch of it."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import NamedTuple

from cardrules import Bet, deal, new_table
from cardrules._rules.table_rules import TableRules
from cardrules._values.errors import InvalidBet, InvalidRules
from cardrules._values.money import AmountLike, Money, round_up, to_amount, whole_number
from cardrules._values.wording import quoted
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.cells import require_fit
from cardrules.simulation._counting import TRUE_COUNTS, Counting, bet_at, charts_by_count
from cardrules.simulation._default_strategy import Strategy, default_strategy

MAX_ROUNDS = 10**15


class Job(NamedTuple):
    """A table and how it is played. Each bet has a player of its own, and all play alike."""

    rules: TableRules
    strategy: Strategy
    boxes: int
    """Linked boxes count one each."""
    bet: Money
    side_bets: Mapping[str, Money]
    counting: Counting | None
    strategy_name: str

    def opening_bets(self) -> list[Money]:
        """The bet on each box at each of ``TRUE_COUNTS``."""
        return [bet_at(self.counting, self.bet, count) for count in TRUE_COUNTS]

    def bets(self, amount: Money) -> list[Bet]:
        players = range(1, self.boxes // self.rules.boxes_per_bet + 1)
        return [Bet(f"player {number}", amount, side=self.side_bets) for number in players]


class Batch(NamedTuple):
    """Some rounds from a new shoe, whose cards depend on the key alone."""

    key: bytes
    rounds: int
    traced: int
    """How many of the first rounds have their results kept, for the bankroll paths."""


def batch_key(run_key: bytes, number: int) -> bytes:
    return blake2b(b"%d" % number, key=run_key, digest_size=32).digest()


def checked_rounds(rounds: object) -> int:
    if (count := whole_number(rounds)) is None or not 1 <= count <= MAX_ROUNDS:
        raise InvalidRules(
            "invalid_rounds",
            f"rounds must be a whole number from 1 to 10**15, like 1_000_000, not {quoted(rounds)}",
        )
    return count


def checked_job(
    rules: TableRules,
    strategy: Strategy | None = None,
    boxes: int = 1,
    bet: AmountLike | None = None,
    side_bets: Mapping[str, AmountLike] | None = None,
    counting: Counting | None = None,
) -> Job:
    """The job, or the error that its first round would have met."""
    table = new_table(rules, seed=0)
    most = rules.max_boxes - rules.max_boxes % rules.boxes_per_bet
    if (count := whole_number(boxes)) is None or not 1 <= count <= most:
        raise InvalidBet(
            "invalid_boxes",
            f"boxes must be from 1 to {most} at this table, not {quoted(boxes)}",
        )
    if counting is not None and not isinstance(counting, Counting):
        raise InvalidRules(
            "invalid_counting", f"counting must be a Counting, like HI_LO, not {quoted(counting)}"
        )
    amount = round_up(rules.min_bet, rules.chip) if bet is None else to_amount(bet, "bet")
    side = Bet("player 1", amount, side=side_bets).side
    count += -count % rules.boxes_per_bet
    name = f"the {'chart' if isinstance(strategy, Chart) else 'function'} that was given"
    if strategy is None:
        strategy, name = default_strategy(rules)
    _check_strategy(rules, strategy, counting)
    job = Job(rules, strategy, count, amount, side, counting, name)
    for opening_bet in dict.fromkeys(job.opening_bets()):
        deal(table, job.bets(opening_bet))  # The engine is the judge of what may be bet.
    return job


def _check_strategy(rules: TableRules, strategy: object, counting: Counting | None) -> None:
    if not callable(strategy):
        raise InvalidRules(
            "invalid_strategy",
            f"strategy must be a Chart or a function from View to Action, not {quoted(strategy)}",
        )
    if isinstance(strategy, Chart):
        require_fit(strategy, rules)
        charts_by_count(strategy, counting)  # Refuses a deviation in a cell that the chart lacks.
    elif counting and counting.deviations:
        raise InvalidRules(
            "invalid_counting",
            "deviations change a Chart, and this strategy is not one: "
            "leave them out, or let the strategy read view.unseen",
        )
