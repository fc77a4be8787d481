"""The report of a run."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from math import hypot, inf, isfinite, sqrt
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

from attrs import asdict, evolve, field, frozen

from cardrules._rules.side_bet import MAIN
from cardrules._rules.table_rules import TableRules
from cardrules._text.families import AnyRules
from cardrules._values.errors import InvalidBet, InvalidRules
from cardrules._values.extras import needs_extra
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import (
    AmountLike,
    Money,
    RatioLike,
    format_money,
    simplest,
    to_amount,
    whole_number,
)
from cardrules._values.outcome import Outcome
from cardrules._values.wording import quoted
from cardrules.simulation._counts.counting import Counting, count_name
from cardrules.simulation._results.best_ramp import MAX_SPREAD, best_ramp
from cardrules.simulation._results.estimate import (
    MARGIN,
    MIN_SAMPLE,
    Estimate,
    Sessions,
    with_error,
)
from cardrules.simulation._results.risk import checked_risk, least_bankroll, risk_of_ruin
from cardrules.simulation._runs.betting import checked_rounds
from cardrules.simulation._runs.progression import Progression, invalid_progression
from cardrules.simulation._runs.whole_bets import terms_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_RAREST_COUNT = 0.001
"""Rarer counts are left out of the text and the plot, where their noise would drown the rest."""
_DATA_FIELDS = (
    *("ran_on", "engine_reason", "rounds", "rounds_sat_out", "win_rate", "score", "n0"),
    *("outcomes", "side_bets", "overall", "by_count", "side_bets_by_count", "sessions"),
)
_HAND_FIELDS = ("boxes", "strategy", "host", "payments")
"""These mean something only where players hold hands."""


@frozen(kw_only=True, repr=False)
class Report:
    """What ``simulate`` found. Amounts are in the money of the bets, summed over the boxes."""

    rules: AnyRules
    boxes: int
    bet: Money
    """The opening bet on each box, before any ramp."""
    strategy: str = "basic strategy"
    """How the hands were played, in words. Empty in baccarat."""
    ran_on: Literal["kernel", "engine"]
    engine_reason: str | None
    """Why the kernel could not play, if it did not."""
    main_wager: str = MAIN
    """The name of the wager that ``bet`` and ``main`` are about."""
    main: Estimate
    """The main wager, with its doubles, splits and insurance."""
    side_bets: Mapping[str, Estimate]
    overall: Estimate
    """The main wager, the side bets and a host's payments together."""
    host: str | None = None
    """The name of the host's class."""
    payments: Mapping[str, Estimate] = FrozenMap()
    """The host's payments by name, each measured against the main wager's opening bets."""
    by_count: Mapping[int, Estimate]
    """The main wager by the whole count before the deal. Empty without counting."""
    outcomes: Mapping[Outcome, float]
    """The share of hands that ended each way."""
    counting: Counting | None = None
    progression: Progression | None = None
    side_bets_by_count: Mapping[str, Mapping[int, Estimate]] = FrozenMap()
    """Each side bet by the whole count before the deal. Empty without counting."""
    rounds_sat_out: int = 0
    """The rounds that were watched: below ``play_from``, or once the bankroll had run out."""
    sessions: Sessions | None = None
    """``None`` without a bankroll."""
    _paths: tuple[tuple[float, ...], ...] = field(alias="paths")
    _path_step: int = field(alias="path_step")

    @property
    def rounds(self) -> int:
        """How many rounds were dealt, whether played or sat out."""
        return self.main.rounds + self.rounds_sat_out

    @property
    def wagers(self) -> Mapping[str, Estimate]:
        """The main wager and the side bets, by name."""
        return FrozenMap({self.main_wager: self.main, **self.side_bets})

    @property
    def house_edge(self) -> float:
        """What the main wager lost per unit of opening bet: 0.004 is 0.4%."""
        return self.main.house_edge

    @property
    def standard_error(self) -> float:
        """The house edge's, from the spread between shoes. Infinite for under 30 shoes."""
        return self.main.standard_error

    @property
    def deviation(self) -> float:
        """The standard deviation of a round's main wagers, in average opening bets of a round."""
        return self.main.deviation

    @property
    def win_rate(self) -> float | None:
        """What all wagers and payments won in 100 rounds dealt, on average.

        It is ``None`` with a bankroll, and with a progression until the run shows who wins.
        """
        if self.sessions or (self.progression and not self._shows_who_wins()):
            return None
        return 100 * self.overall.net / self.rounds

    @property
    def n0(self) -> float | None:
        """The rounds dealt after which the expected win is one deviation. Infinite for a loser.

        It is ``None`` with a bankroll, a progression or a host, and until the run shows who wins.
        """
        if self.sessions or self.progression or self.host or not self._shows_who_wins():
            return None
        mean, _, deviation = self._per_round()
        return (deviation / mean) ** 2 if mean > 0 else inf

    @property
    def score(self) -> float | None:
        """The win in 100 rounds at a Kelly bankroll of 10,000. It is ``None`` when ``n0`` is."""
        return None if (n0 := self.n0) is None else 1_000_000 / n0 if n0 else inf

    def risk_of_ruin(self, bankroll: AmountLike, rounds: int | None = None) -> float:
        """The chance that one bankroll behind every wager is lost, ever or within some rounds.

        Raises ``InvalidRules`` if ``risk_of_ruin_range`` is too wide for one figure to be given.
        """
        low, high = self.risk_of_ruin_range(bankroll, rounds)
        if self._shows_who_wins() or (rounds and self.overall.standard_error < inf):
            risk = self._risk(bankroll, rounds, luck=0)
            if max(high - risk, risk - low) <= min(risk, 0.1) + 0.01:
                return risk
        raise InvalidRules(
            "uncertain_risk",
            f"this run only puts the risk between {low:.2%} and {high:.2%}: play more rounds, use "
            "risk_of_ruin_range, or for a bankroll of few bets simulate with that bankroll",
        )

    def risk_of_ruin_range(
        self, bankroll: AmountLike, rounds: int | None = None
    ) -> tuple[float, float]:
        """The lowest and the highest risk of ruin that fit this run."""
        self._require_independent_rounds()
        return self._risk(bankroll, rounds, luck=1), self._risk(bankroll, rounds, luck=-1)

    def bankroll_for(self, risk: RatioLike, rounds: int | None = None) -> Money:
        """The least bankroll whose ``risk_of_ruin`` is at most ``risk``: 0.05 is 5%.

        It is a whole amount, or a whole number of bets if the bet is less than 1. Raises
        ``InvalidRules`` where ``risk_of_ruin`` would, and if no bankroll is enough.
        """
        self._require_independent_rounds()
        most, unit = checked_risk(risk), min(self.bet, 1)
        rounds = None if rounds is None else checked_rounds(rounds)
        mean, error, deviation = self._per_round()
        if error == inf or not (rounds or self._shows_who_wins()):
            raise InvalidRules(
                "uncertain_risk", "this run is too short to tell who wins: play more rounds"
            )
        if rounds is None and mean < 0:
            raise InvalidRules(
                "certain_ruin",
                "this player loses, so any bankroll runs out in the end: say how long it must "
                "last, like rounds=10_000",
            )
        units = least_bankroll(most, mean / unit, deviation / unit, rounds)
        bankroll = simplest(units * unit)
        self.risk_of_ruin(bankroll, rounds)  # This refuses a figure that the run leaves in doubt.
        return bankroll

    def best_ramp(
        self, *, spread: int, bankroll: AmountLike, sit_out: bool = False
    ) -> tuple[Money, Counting]:
        """The ``bet`` and the ``counting`` under which the bankroll grows fastest.

        They are based on this run's main wager at each count. The ramp has whole multiples up to
        ``spread``, within the table's limits. With ``sit_out`` it chooses ``play_from`` too.
        """
        if self.counting is None:
            raise InvalidRules("invalid_counting", "this run kept no count: pass counting=HI_LO")
        self._require_independent_rounds()
        if (most := whole_number(spread)) is None or not 1 <= most <= MAX_SPREAD:
            raise InvalidBet(
                "invalid_spread",
                f"spread must be a whole number from 1 to {MAX_SPREAD}, like 12 for bets of 1 to "
                f"12, not {quoted(spread)}",
            )
        share = Fraction(to_amount(bankroll, "the bankroll")) / self.boxes
        terms = terms_of(self.rules, self.main_wager)
        bet, multiples = best_ramp(terms, self.by_count, share, most, sit_out)
        played = {count: multiple for count, multiple in multiples.items() if multiple}
        steps = pairwise([(None, 1), *played.items()])
        return bet, evolve(
            self.counting,
            ramp={count: multiple for (_, last), (count, multiple) in steps if multiple != last},
            play_from=self.counting.play_from if played == multiples else min(played),
        )

    def plot(self, path: str | PathLike[str] | None = None) -> "Figure":
        """Draw bankroll paths and any edges by count, and save them if a path is given."""
        with needs_extra("simulation"):
            from cardrules.simulation._results import plot  # matplotlib is slow to import.

        by_count = {heading: found for heading, found in self._common_counts().items() if found}
        name = count_name(self.counting)
        figure = plot.draw(self._title(), name, by_count, self._paths, self._path_step)
        if path is not None:
            plot.save(figure, path)
        return figure

    def to_data(self) -> dict[str, Any]:
        """The report as plain values for ``json.dumps``. An infinite or NaN figure is ``None``."""
        data = {"rules": self.rules.name, "bet": format_money(self.bet), **_as_data(self.main)}
        own = _HAND_FIELDS if isinstance(self.rules, TableRules) else ("main_wager", "wagers")
        return data | {name: _as_data(getattr(self, name)) for name in (*own, *_DATA_FIELDS)}

    def __str__(self) -> str:
        lines = [
            f"{self._title()} on the {self.ran_on}"
            + (f", because {self.engine_reason}" if self.engine_reason else ""),
            *self._wagers_in_words(),
            *self._host_in_words(),
        ]
        if chip := self.rules.chip:
            lines.append(f"Bet: {format_money(self.bet)}, paid in chips of {format_money(chip)}")
        if self.rounds_sat_out:
            lines.append(f"Sat out: {self.rounds_sat_out / self.rounds:.2%} of rounds")
        if self.sessions:
            lines.append(f"Sessions: {self.sessions}")
        elif (self.counting or self.host) and not self.progression:
            lines.append(f"Per 100 rounds: {self._win_rate_in_words()}")
        return "\n".join(lines + self._count_table())

    def __repr__(self) -> str:
        return f"<Report of {self._title()}, house edge {self.main}>"

    def _shows_who_wins(self) -> bool:
        return abs(self.overall.house_edge) >= MARGIN * self.overall.standard_error

    def _per_round(self) -> tuple[float, float, float]:
        """The mean result of a round dealt, that mean's standard error, and the deviation."""
        found, played = self.overall, self.overall.rounds / self.rounds
        mean, stake = (total / max(found.rounds, 1) for total in (found.net, found.staked))
        deviation = hypot(found.deviation * stake, mean * sqrt(1 - played))
        error = found.standard_error * stake * played if played else inf
        return mean * played, error, deviation * sqrt(played)

    def _risk(self, bankroll: AmountLike, rounds: int | None, luck: int) -> float:
        """The risk if all that is uncertain favours the player (1), the house (-1) or neither."""
        funds = float(to_amount(bankroll, "the bankroll"))
        rounds = None if rounds is None else checked_rounds(rounds)
        mean, error, deviation = self._per_round()
        if error == inf:
            return float(luck < 0)
        # The formula ignores that money moves in steps, which is worth up to one step of bankroll.
        step = deviation * sqrt(self.rounds / self.overall.rounds)
        funds, mean = max(funds + luck * step, 0), mean + luck * MARGIN * error
        return risk_of_ruin(funds, mean, deviation, rounds)

    def _require_independent_rounds(self) -> None:
        if self.progression:
            raise invalid_progression(
                "this needs independent rounds, and a progression links them: simulate without "
                "one, or read report.sessions from a run with a bankroll"
            )
        if self.host:
            raise InvalidRules(
                "invalid_host",
                "this needs independent rounds, and a host links them: read report.sessions from "
                "a run with a bankroll and session_rounds",
            )
        if self.sessions:
            raise InvalidRules(
                "invalid_session",
                "this run's own bankroll limited its bets: read report.sessions.ruined, or "
                "simulate without a bankroll",
            )

    def _wagers_in_words(self) -> list[str]:
        shares = (f"{outcome} {share:.2%}" for outcome, share in self.outcomes.items() if share)
        outcomes = ", ".join(shares) or "none"
        deviation = [f"Deviation of a round: {self.deviation:.4f} bets"] * isfinite(self.deviation)
        if not isinstance(self.rules, TableRules):
            main, *others = (
                f"House edge on {name}: {found}, bet in {found.rounds / self.rounds:.2%} of rounds"
                for name, found in self.wagers.items()
            )
            details = [f"  {line}" for line in (*deviation, f"Results: {outcomes}")]
            return [main, *details, *others, *[f"Overall: {self.overall}"] * bool(others)]
        by_play = {bet.name for bet in self.rules.side_bets if bet.depends_on_play}
        return [
            f"House edge: {self.main}",
            *deviation,
            f"Hands: {outcomes}",
            f"Strategy: {self.strategy}",
            *(
                f"Side bet {name}: {found}" + f", by {self.strategy}" * (name in by_play)
                for name, found in self.side_bets.items()
            ),
        ]

    def _host_in_words(self) -> list[str]:
        if not self.host:
            return []
        withheld = f" (an error needs {MIN_SAMPLE} sessions, each with a new host)"
        return [
            f"Host: {self.host}" + ("" if self.payments else ", which made no payment in this run"),
            *(f"House edge from {name}: {found}" for name, found in self.payments.items()),
            f"Overall house edge: {self.overall}" + withheld * (self.overall.standard_error == inf),
        ]

    def _win_rate_in_words(self) -> str:
        mean, error, _ = self._per_round()
        rate = with_error(100 * mean, 100 * error, "+,.2f")
        if self.score is None and not self.host:
            return f"{rate}, too few rounds to tell who wins"
        return f"{rate}, SCORE {self.score:,.1f}, N0 {self.n0:,.0f}" if self.score else rate

    def _common_counts(self) -> dict[str, dict[int, Estimate]]:
        """Each wager's estimates by count, under a heading, without the rare counts."""
        wagers = {self.main_wager: self.by_count, **self.side_bets_by_count}
        titles = [f"Edge on {name}" for name in wagers]
        if isinstance(self.rules, TableRules):
            titles = ["House edge", *(f"Side bet {name}" for name in self.side_bets_by_count)]
        least = _RAREST_COUNT * self.rounds
        return {
            title: {n: e for n, e in found.items() if e.rounds >= least and e.standard_error < inf}
            for title, found in zip(titles, wagers.values(), strict=True)
        }

    def _count_table(self) -> list[str]:
        wagers, name = self._common_counts(), count_name(self.counting).capitalize()
        rows = [[name, "Rounds", *wagers]]
        for count, main in next(iter(wagers.values())).items():
            edges = (str(by_count.get(count, "")) for by_count in wagers.values())
            rows.append([str(count), f"{main.rounds / self.rounds:.2%}", *edges])
        widths = [len(name), 7, *(max(len(heading), 19) for heading in wagers)]
        lines = ["  ".join(map(str.rjust, row, widths)).rstrip() for row in rows]
        return lines if len(lines) > 1 else []

    def _title(self) -> str:
        return f"{self.rules.name}: {self.rounds:,} round{'s' * (self.rounds != 1)}"


def _as_data(value: Any) -> Any:
    if isinstance(value, Estimate | Sessions):
        value = asdict(value)
    if isinstance(value, Mapping):
        return {str(key): _as_data(each) for key, each in value.items()}
    return None if isinstance(value, float) and not isfinite(value) else value
