"""A run's checked arguments, and one seeded batch of it."""

from collections.abc import Callable, Mapping
from math import inf
from random import Random
from typing import Any, NamedTuple

from cardrules import Bet, Host, deal, new_table
from cardrules._judging.cover import most_collected
from cardrules._rules.side_bet import SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._values import money
from cardrules._values.errors import InvalidBet, InvalidRules
from cardrules._values.money import AmountLike, Money, format_money, simplest, whole_number
from cardrules._values.wording import quoted
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.cells import require_fit
from cardrules.simulation._counts import counting as counts
from cardrules.simulation._counts.bands import band_starts, first_band
from cardrules.simulation._counts.counting import Counting, invalid_counting
from cardrules.simulation._counts.deviations import charts_by_band
from cardrules.simulation._runs.progression import Progression, invalid_progression
from cardrules.simulation._runs.whole_bets import whole_bets
from cardrules.simulation._strategy.default_strategy import Strategy, default_strategy

MAX_ROUNDS = 10**15
MAX_SESSION_ROUNDS = 10**7
"""A session is played within one batch, which cannot be shared out or interrupted."""


class Job(NamedTuple):
    """A table and how it is played. Each bet has its own player, and all play alike."""

    rules: TableRules
    strategy: Strategy
    strategy_name: str
    boxes: int
    """Linked boxes count one each."""
    bet: Money
    side_bets: Mapping[str, Money]
    counting: Counting | None
    progression: Progression | None
    planned_bets: tuple[tuple[Money, ...], ...]
    """The bet on each box, by the count's band and the progression's step. 0 sits out."""
    bankroll: Money | None = None
    session_rounds: int = 0
    """0 if the run is not cut into sessions."""
    host: Callable[[Random], Host] | None = None
    """It makes a new host for each session."""

    def opening_bets(self) -> list[Money]:
        """Every bet that the run can make, from the smallest up."""
        return sorted({bet for by_step in self.planned_bets for bet in by_step if bet})

    def placed_side_bets(self) -> list[SideBet]:
        offered = {bet.name: bet for bet in self.rules.side_bets}
        return [offered[name] for name in self.side_bets]

    def side_bet_bands(self) -> list[int]:
        """The lowest band in which each side bet is made."""
        least = self.counting.side_bets_from if self.counting else {}
        return [first_band(self.counting, least[n]) if n in least else 0 for n in self.side_bets]

    def insurance_band(self) -> int:
        """The lowest band in which the count insures, or one past the last."""
        least = self.counting.insure_from if self.counting else None
        return first_band(self.counting, inf if least is None else least)

    def at_risk(self, bet: Money) -> Money:
        """What a bankroll must hold to put this bet on every box."""
        return bet * self.boxes * most_collected(self.rules)

    def bets(self, amount: Money, side_bets: Mapping[str, Money], who: str = "player") -> list[Bet]:
        players = range(1, self.boxes // self.rules.boxes_per_bet + 1)
        return [Bet(f"{who} {number}", amount, side=side_bets) for number in players]


def _planned_bets(
    rules: TableRules, bet: Money, counting: Counting | None, progression: Progression | None
) -> tuple[tuple[Money, ...], ...]:
    def by_step(ramped: Money) -> list[Money]:
        if progression is None:
            return [ramped]
        bets = [simplest(ramped * step) for step in progression.steps]
        if rules.max_bet is None or ramped > rules.max_bet:  # deal refuses the second case.
            return bets
        return [min(each, money.round_down(rules.max_bet, rules.chip)) for each in bets]

    multiples = [counts.bet_multiple(counting, n) if counting else 1 for n in band_starts(counting)]
    rows = {multiple: tuple(by_step(simplest(bet * multiple))) for multiple in set(multiples)}
    return tuple(rows[multiple] for multiple in multiples)


class Batch(NamedTuple):
    """Some rounds from a new shoe, whose cards depend on the key alone."""

    key: bytes
    rounds: int
    traced: int
    """How many of the first rounds have their results kept, for the bankroll paths."""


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
    if counting is not None:
        counts.require_counting(counting)
    if progression is not None and not isinstance(progression, Progression):
        raise invalid_progression(
            f"progression must be a Progression, like MARTINGALE, not {quoted(progression)}"
        )
    if host is not None and not callable(host):
        raise InvalidRules(
            "invalid_host",
            f"host must make a new Host from a random.Random: pass its class, not {quoted(host)}",
        )
    if bet is None:
        ramp = {1, *counting.ramp.values()} if counting else {1}
        steps = progression.steps if progression else ()
        bet, _ = whole_bets(rules, ramp=ramp, steps=steps)
    amount = money.to_amount(bet, "bet")
    side = Bet("player 1", amount, side=_with_default_stakes(rules, side_bets)).side
    for name in counting.side_bets_from if counting else ():
        if name not in side:
            raise invalid_counting(
                f"side_bets_from names {quoted(name)}, which has no stake: "
                f"pass side_bets={{{quoted(name)}: 1}}, or leave it out"
            )
    count += -count % rules.boxes_per_bet
    name = f"the {'chart' if isinstance(strategy, Chart) else 'function'} that was given"
    if strategy is None:
        strategy, name = default_strategy(rules)
    _check_strategy(rules, strategy, counting)
    planned = _planned_bets(rules, amount, counting, progression)
    job = Job(rules, strategy, name, count, amount, side, counting, progression, planned, host=host)
    for opening_bet in job.opening_bets():
        deal(table, job.bets(opening_bet, side))  # The engine is the judge of what may be bet.
    return job


def _with_default_stakes(rules: TableRules, stakes: Any) -> Any:
    """Replace each stake of ``None``. ``Bet`` and ``deal`` refuse whatever else is wrong."""
    if not isinstance(stakes, Mapping):
        return stakes
    least = {bet.name: whole_bets(rules, bet)[0] for bet in rules.side_bets}
    return {name: least.get(name, 1) if stake is None else stake for name, stake in stakes.items()}


def in_sessions(job: Job, rounds: int, bankroll: object, session_rounds: object) -> Job:
    """Cut the run into sessions, each with a new host and a bankroll that can run out."""
    if bankroll is None and session_rounds is None:
        return job
    if bankroll is None and job.host is None:
        raise InvalidRules(
            "invalid_session", "sessions need a bankroll or a host: pass bankroll too"
        )
    length = rounds if session_rounds is None else whole_number(session_rounds)
    if length is None or not 1 <= length <= MAX_SESSION_ROUNDS:
        raise InvalidRules(
            "invalid_session",
            f"a session has a whole number of rounds from 1 to {MAX_SESSION_ROUNDS:,}, not "
            f"{quoted(length or session_rounds)}: pass session_rounds, like 1000",
        )
    if rounds % length:
        raise InvalidRules(
            "invalid_session",
            f"{rounds:,} rounds are not a whole number of sessions of {length:,}: "
            f"play {rounds + -rounds % length:,}",
        )
    if bankroll is None:
        return job._replace(session_rounds=length)
    funds, least = money.to_amount(bankroll, "the bankroll"), job.at_risk(job.opening_bets()[0])
    if funds < least:
        raise InvalidBet(
            "invalid_bankroll",
            f"a bankroll of {format_money(funds)} does not cover one round's smallest bets: "
            f"start with at least {format_money(least)}",
        )
    return job._replace(bankroll=funds, session_rounds=length)


def _check_strategy(rules: TableRules, strategy: object, counting: Counting | None) -> None:
    if not callable(strategy):
        raise InvalidRules(
            "invalid_strategy",
            f"strategy must be a Chart or a function from View to Action, not {quoted(strategy)}",
        )
    if isinstance(strategy, Chart):
        require_fit(strategy, rules)
        charts_by_band(strategy, counting)  # Refuses a deviation in a cell that the chart lacks.
    elif counting and counting.deviations:
        raise invalid_counting(
            "deviations change a Chart, and this strategy is not one: "
            "leave them out, or let the strategy read view.unseen"
        )
