"""What is to be played: the checked arguments of a run, and one seeded batch of it."""

from collections.abc import Callable, Mapping
from hashlib import blake2b
from typing import NamedTuple, TypeAlias

from cardrules import Bet, View, deal, new_table
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.errors import InvalidBet, InvalidRules
from cardrules._values.money import AmountLike, Money, round_up, to_amount, whole_number
from cardrules._values.wording import quoted
from cardrules.analysis import basic_strategy
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.cells import require_fit
from cardrules.simulation._counting import TRUE_COUNTS, Counting, bet_at, charts_by_count

Strategy: TypeAlias = Callable[[View], Action]

MAX_ROUNDS = 10**15


class Job(NamedTuple):
    """A table and how it is played. Each box has a player of its own, and all play alike."""

    rules: TableRules
    strategy: Strategy
    boxes: int
    bet: Money
    side_bets: Mapping[str, Money]
    counting: Counting | None

    def opening_bets(self) -> list[Money]:
        """The bet on each box at each of ``TRUE_COUNTS``."""
        return [bet_at(self.counting, self.bet, count) for count in TRUE_COUNTS]

    def bets(self, amount: Money) -> list[Bet]:
        return [Bet(f"player {box + 1}", amount, side=self.side_bets) for box in range(self.boxes)]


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
    if (count := whole_number(boxes)) is None or not 1 <= count <= rules.max_boxes:
        raise InvalidBet(
            "invalid_boxes",
            f"boxes must be from 1 to {rules.max_boxes} at this table, not {quoted(boxes)}",
        )
    if counting is not None and not isinstance(counting, Counting):
        raise InvalidRules(
            "invalid_counting", f"counting must be a Counting, like HI_LO, not {quoted(counting)}"
        )
    amount = round_up(rules.min_bet, rules.chip) if bet is None else to_amount(bet, "bet")
    side = Bet("player 1", amount, side=side_bets).side
    job = Job(rules, _checked_strategy(rules, strategy, counting), count, amount, side, counting)
    for opening_bet in dict.fromkeys(job.opening_bets()):
        deal(table, job.bets(opening_bet))  # The engine is the judge of what may be bet.
    return job


def _checked_strategy(
    rules: TableRules, strategy: Strategy | None, counting: Counting | None
) -> Strategy:
    if strategy is None:
        strategy = basic_strategy(rules)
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
    return strategy
