"""How a run bets in any game, its sessions, and one seeded batch of it."""

from collections.abc import Callable, Mapping
from math import inf
from random import Random
from typing import NamedTuple, TypeVar

from attrs import evolve, frozen

from cardrules import Host
from cardrules._rules.side_bet import MAIN
from cardrules._text.families import AnyRules
from cardrules._values import money
from cardrules._values.errors import InvalidBet, InvalidRules
from cardrules._values.money import Money, format_money, simplest, whole_number
from cardrules._values.wording import quoted
from cardrules.simulation._counts import counting as counts
from cardrules.simulation._counts.bands import band_starts, first_band
from cardrules.simulation._counts.counting import Counting, invalid_counting
from cardrules.simulation._runs.progression import Progression, invalid_progression
from cardrules.simulation._runs.whole_bets import Terms, whole_bets

MAX_ROUNDS = 10**15
MAX_SESSION_ROUNDS = 10**7
"""A session is played within one batch, which cannot be shared out or interrupted."""


@frozen(kw_only=True)
class Betting:
    """A run's checked bets. A game in which players make decisions adds to it."""

    rules: AnyRules
    main_wager: str = MAIN
    bet: Money
    side_bets: Mapping[str, Money]
    counting: Counting | None
    progression: Progression | None
    planned_bets: tuple[tuple[Money, ...], ...]
    """The bet on each box, by the count's band and the progression's step. 0 sits out."""
    bankroll: Money | None = None
    session_rounds: int = 0
    """0 if the run is not cut into sessions."""
    boxes: int = 1
    """Linked boxes count one each."""
    strategy_name: str = ""
    host: Callable[[Random], Host] | None = None
    """It makes a new host for each session."""

    def opening_bets(self) -> list[Money]:
        """Every bet that the run can make, from the smallest up."""
        return sorted({bet for by_step in self.planned_bets for bet in by_step if bet})

    def side_bet_bands(self) -> list[int]:
        """The lowest band in which each side bet is made."""
        return [first_band_of(name, self.counting) for name in self.side_bets]

    def at_risk(self, bet: Money) -> Money:
        """What a bankroll must hold to put this bet on every box."""
        return bet * self.boxes * self.loss_multiple()

    def loss_multiple(self) -> int:
        """The most times that the main wager can lose its stake."""
        return 1

    def most_on_a_box(self) -> Money:
        """The most that the main wager can grow to."""
        return max(self.opening_bets())

    def insurance_amounts(self) -> list[Money]:
        """The insurance on each opening bet, and then on that bet once it is raised."""
        return []


AnyJob = TypeVar("AnyJob", bound=Betting)


def first_band_of(wager: str, counting: Counting | None) -> int:
    least = counting.side_bets_from if counting else {}
    return first_band(counting, least.get(wager, -inf))


def check_systems(counting: object, progression: object) -> None:
    if counting is not None:
        counts.require_counting(counting)
    if progression is not None and not isinstance(progression, Progression):
        raise invalid_progression(
            f"progression must be a Progression, like MARTINGALE, not {quoted(progression)}"
        )


def check_staked(counting: Counting | None, stakes: Mapping[str, Money], argument: str) -> None:
    for name in counting.side_bets_from if counting else ():
        if name not in stakes:
            raise invalid_counting(
                f"side_bets_from names {quoted(name)}, which has no stake: "
                f"pass {argument}={{{quoted(name)}: 1}}, or leave it out"
            )


def default_bet(terms: Terms, counting: Counting | None, progression: Progression | None) -> Money:
    ramp = {1, *counting.ramp.values()} if counting else {1}
    return whole_bets(terms, ramp, progression.steps if progression else ())[0]


def plan_bets(
    terms: Terms,
    bet: Money,
    counting: Counting | None,
    progression: Progression | None,
    from_band: int = 0,
) -> tuple[tuple[Money, ...], ...]:
    def by_step(ramped: Money) -> list[Money]:
        if progression is None:
            return [ramped]
        bets = [simplest(ramped * step) for step in progression.steps]
        if terms.max_bet is None or ramped > terms.max_bet:  # deal refuses the second case.
            return bets
        return [min(each, money.round_down(terms.max_bet, terms.chip)) for each in bets]

    multiples = [counts.bet_multiple(counting, n) if counting else 1 for n in band_starts(counting)]
    multiples[:from_band] = [0] * from_band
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


def in_sessions(job: AnyJob, rounds: int, bankroll: object, session_rounds: object) -> AnyJob:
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
        return evolve(job, session_rounds=length)
    funds, least = money.to_amount(bankroll, "the bankroll"), job.at_risk(job.opening_bets()[0])
    if funds < least:
        raise InvalidBet(
            "invalid_bankroll",
            f"a bankroll of {format_money(funds)} does not cover one round's smallest bets: "
            f"start with at least {format_money(least)}",
        )
    return evolve(job, bankroll=funds, session_rounds=length)
