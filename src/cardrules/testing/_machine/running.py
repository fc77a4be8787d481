"""A run: short random games, long ones, and then a round for each prize that they missed."""

import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from itertools import count
from typing import Any

import hypothesis
from hypothesis import settings
from hypothesis.errors import Unsatisfiable
from hypothesis.stateful import run_state_machine_as_test

from cardrules.testing._call import Script
from cardrules.testing._generate.winning_rounds import seeded_win, winning_round
from cardrules.testing._machine.coverage import RunTally
from cardrules.testing._machine.drivers import (
    LongGameDriver,
    RandomDriver,
    ScriptedDriver,
    StopHypothesis,
)
from cardrules.testing._machine.replay import SETTINGS, error_in
from cardrules.testing._machine.report import Failure, is_failure
from cardrules.testing._machine.session import Session
from cardrules.testing._machine.shrink_game import shortest_report
from cardrules.testing._machine.steps import rules_run_in
from cardrules.testing._machine.user_code import (
    declared_by,
    invalid_machine,
    refusing_a_missing_await,
)
from cardrules.testing._referee.prizes import prizes_of
from cardrules.testing._referee.scoring import shoe_of

DEFAULT_TRANSITIONS = 2000
DEFAULT_ROUNDS = 120
STEPS_PER_GAME = 60

_FEWEST_GAMES, _MOST_GAMES_IN_A_BATCH = 3, 200
_MOST_EXTRA_LONG_GAMES = 6
_STRIDE = 20
_MOST_WITHOUT_A_PLAY = 10
"""After this many transitions, a machine that has allowed no play is taken to allow none."""
_SEEDS_TO_SEARCH = 10_000
"""For all the wins that a machine without ``stack`` has missed."""
_MOST_ATTEMPTS = 10
"""Hypothesis starts a game again whenever the user's code rejects it with ``assume``."""


class Run:
    """Plays games on a machine. The first failure is shrunk and raised as an ``AssertionError``."""

    def __init__(self, machine: type, seed: int = 0) -> None:
        self.machine = machine
        self.tally = RunTally()
        self._seeds = (f"{seed}/{batch}" for batch in count())
        self._rules_run: set[str] = set()

    def play_all(self, transitions: int, rounds: int) -> None:
        __tracebackhide__ = True
        # Short games come first, because their failures are quicker to shrink.
        self._play_short_games((transitions + 1) // 2)
        self._play_long_games(rounds, most=transitions // 1000, until=transitions * 4 // 5)
        self._play_short_games(transitions)
        self._play_missed_prizes()

    def play_as_test_case(self, chosen: settings) -> None:
        """Play the short games by Hypothesis's own settings and seed, and the rest as usual."""
        __tracebackhide__ = True
        self._play(RandomDriver, chosen)
        self._play_long_games(DEFAULT_ROUNDS)
        self._play_missed_prizes()

    def _play_short_games(self, transitions: int) -> None:
        __tracebackhide__ = True
        tally, idle_batches = self.tally, 0
        # Hypothesis need choose each step only where it has the user's rules to put among them.
        declared = declared_by(self.machine)
        stride = 1 if declared.rules or declared.initializers else _STRIDE
        steps = 1 + STEPS_PER_GAME // stride  # The first opens the table.
        fewest = 0 if tally.transitions else _FEWEST_GAMES
        while (checked := tally.transitions) < transitions:
            games = (transitions - checked) // STEPS_PER_GAME + _FEWEST_GAMES
            self._play(
                partial(RandomDriver, stride=stride),
                _settings(games=min(games, _MOST_GAMES_IN_A_BATCH), steps=steps),
                seed=next(self._seeds),
                stop=lambda games: games >= fewest and tally.transitions >= transitions,
            )
            idle_batches = 0 if tally.transitions > checked else idle_batches + 1
            if idle_batches == 3:  # One batch may be all the user's own rules.
                raise invalid_machine("the machine never deals: make allows() let it")
            if tally.transitions > _MOST_WITHOUT_A_PLAY:
                self._require_deals_and_plays()

    def _play_long_games(self, rounds: int, most: int = 1, until: int = 0) -> None:
        """Play one, and then up to ``most`` while the run is short of ``until`` transitions."""
        __tracebackhide__ = True
        # Hypothesis leaves some rules out of each game, so play on until each has been in one.
        left_out = set(declared_by(self.machine).rules)
        for number in range(most + _MOST_EXTRA_LONG_GAMES):
            has_time = number < most and self.tally.transitions < until
            if number and not (has_time or left_out):
                break
            self._rules_run.clear()
            self._play_one(partial(LongGameDriver, rounds=rounds, seeded=number % 2 == 0))
            left_out -= self._rules_run
        self._require_deals_and_plays()

    def _require_deals_and_plays(self) -> None:
        for name in ("deal", "play"):
            if {it for it in self.tally.answers_of_allows if it[0] == name} == {(name, False)}:
                raise invalid_machine(f"the machine never {name}s: make allows() let {name!r}")

    def _play_missed_prizes(self) -> None:
        """Play a winning round, at a table of its own, for each prize that has not been paid."""
        __tracebackhide__ = True
        missed = [
            (played, prize)
            for rules, wins in self.tally.wins.items()
            for prize in prizes_of(rules)
            if not wins[prize] and (played := winning_round(rules, prize))
        ]
        for played, prize in missed:
            if self.tally.wins[played.rules][prize]:
                continue  # An earlier one of these rounds has paid it too.
            script: Script | None
            if ("stack", False) in self.tally.answers_of_allows:
                script = seeded_win(played, prize, seeds=_SEEDS_TO_SEARCH // len(missed))
            else:
                rest_of_the_shoe = shoe_of(played.rules) - Counter(played.cards)
                script = played.script(list(rest_of_the_shoe.elements()))
            if script:
                self._play_one(partial(ScriptedDriver, script=script))

    def _play_one(self, driver: Callable[[Session], RandomDriver]) -> None:
        """Play one game, which its driver ends."""
        __tracebackhide__ = True
        chosen = _settings(games=1, steps=10 * STEPS_PER_GAME)
        with suppress(Unsatisfiable):
            self._play(driver, chosen, next(self._seeds), stop=lambda games: games > _MOST_ATTEMPTS)

    def _play(
        self,
        driver: Callable[[Session], RandomDriver],
        chosen: settings,
        seed: str | None = None,
        stop: Callable[[int], bool] = lambda games: False,
    ) -> None:
        __tracebackhide__ = True
        failures: list[Failure] = []
        games, callers_error = count(), sys.exception()

        def teardown(session: Session) -> None:
            # Hypothesis calls this from a `finally`, so the game's error is still in flight.
            errors = [sys.exception(), error_in(session.finish)]
            self._rules_run |= rules_run_in(session.steps)
            for error in errors:
                if error and error is not callers_error and is_failure(error):
                    failures.append(Failure(session, error))
                    raise StopHypothesis
            if errors[1]:
                raise errors[1]

        @wraps(self.machine)
        def new_machine() -> Any:
            if stop(next(games)):
                raise StopHypothesis
            machine = self.machine()
            session = machine._cardrules_session
            session.tally = self.tally
            machine._cardrules_driver = driver(session)
            machine.teardown = partial(teardown, session)
            return machine

        factory: Any = hypothesis.seed(seed)(new_machine) if seed else new_machine
        with refusing_a_missing_await():
            error = error_in(lambda: run_state_machine_as_test(factory, settings=chosen))
        # Hypothesis may take a stop for a game that draws differently the second time.
        if error and StopHypothesis not in (type(error), type(error.__context__)):
            raise error
        for failure in failures:
            # The traceback helps only if it leads into the user's code, or to a crash.
            cause = None if failure.session.wrong_table else failure.error
            raise AssertionError(shortest_report(failure)) from cause


def _settings(*, games: int, steps: int) -> settings:
    return settings(SETTINGS, max_examples=games, stateful_step_count=steps)
