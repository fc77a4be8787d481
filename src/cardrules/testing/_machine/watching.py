"""Running a machine under Hypothesis, and keeping its failure."""

from __future__ import annotations

import sys
import traceback
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import hypothesis
from hypothesis import HealthCheck, Phase, settings
from hypothesis.errors import HypothesisException
from hypothesis.stateful import run_state_machine_as_test

from cardrules import Table
from cardrules.testing._call import Call
from cardrules.testing._generate.game import Game

if TYPE_CHECKING:
    from cardrules.testing._machine.machine import TableMachine

STEPS_PER_GAME = 60
MACHINE_SETTINGS: dict[str, Any] = {
    "deadline": None,
    "suppress_health_check": list(HealthCheck),
    "report_multiple_bugs": False,
}

_CALLS_FOR_SHRINKING = 2000


class Failure(NamedTuple):
    error: Exception
    report: str
    table: Table
    table_is_wrong: bool
    """Whether it failed ``check_transition``."""
    game: Game

    @property
    def cause(self) -> Exception | None:
        """The error whose traceback helps, which is one from the user's code or a crash."""
        return None if self.table_is_wrong else self.error

    @property
    def name(self) -> str:
        return self.report.partition(":")[0]

    @property
    def origin(self) -> tuple[object, ...]:
        """Two failures with one origin are taken for the same fault."""
        last = traceback.extract_tb(self.error.__traceback__)[-1]
        # The kit raises all its own failures from a line or two, and tells them apart by name.
        ours = last.filename.startswith(str(Path(__file__).parents[1]))
        return type(self.error), last.filename, last.lineno, ours and self.name


class Enough(BaseException):
    """Stops Hypothesis, which would go on playing, or shrinking a game for minutes."""


def first_failure(
    machine: type[TableMachine],
    *,
    seed: str,
    games: int,
    steps: int = STEPS_PER_GAME,
    shrink: bool = False,
) -> Failure | None:
    """Stop at the first failure, or with ``shrink`` at the shortest that a few seconds find."""
    failures: list[Failure] = []
    calls_since_failing = 0
    callers_error = sys.exception()

    class Watched(machine):  # type: ignore[misc, valid-type]
        def on_call(self, call: Call) -> None:
            nonlocal calls_since_failing
            calls_since_failing += bool(failures)
            if calls_since_failing > _CALLS_FOR_SHRINKING:
                raise Enough
            super().on_call(call)

        def teardown(self) -> None:
            super().teardown()
            # Hypothesis calls this from a `finally`, so any failure is still in flight.
            error = sys.exception()
            if not isinstance(error, Exception) or isinstance(error, HypothesisException):
                return
            if error is not callers_error and hasattr(self, "table"):
                failures.append(_failure_of(self, error))
                if not shrink:
                    raise Enough

    chosen = settings(
        **MACHINE_SETTINGS,
        stateful_step_count=steps,
        max_examples=games,
        phases=(Phase.generate, Phase.shrink),
        database=None,
    )
    try:
        run_state_machine_as_test(hypothesis.seed(seed)(Watched), settings=chosen)
    except Enough:
        pass
    except Exception:
        if not failures:
            raise
    return min(failures, key=lambda failure: len(failure.report), default=None)


def _failure_of(machine: TableMachine, error: Exception) -> Failure:
    fault = str(error) if isinstance(error, AssertionError) else f"nothing_crashes: {error!r}"
    wrong = machine._faulty
    report = f"{fault}\n{machine._script()}"
    return Failure(error, report, wrong or machine.table, bool(wrong), machine._game_so_far)
