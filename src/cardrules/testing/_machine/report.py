"""A failed game, and the code that repeats it."""

import re
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import frozen
from hypothesis.errors import HypothesisException

import cardrules
from cardrules.testing._call import Call, NewTable, arguments_as_code, as_code, exact_code
from cardrules.testing._machine.probes import ProbeFailed, refusal_script
from cardrules.testing._machine.session import Session
from cardrules.testing._machine.steps import BadCall, Probe, RuleStep, Step, rules_run_in

_KIT = str(Path(__file__).parents[1])
_NAME_IN_CODE = re.compile(r"(?<![.'\w])[A-Za-z_]\w*(?![='\w])")


def is_failure(error: BaseException) -> bool:
    """Whether a test should fail with this, as opposed to being stopped, skipped or misused."""
    if isinstance(error, cardrules.InvalidRules) and error.code == "invalid_machine":
        return False
    if isinstance(error, Exception):
        return not isinstance(error, HypothesisException) and type(error).__name__ != "SkipTest"
    return type(error).__name__ in ("Failed", "CancelledError", "SystemExit")  # Failed is pytest's.


@frozen
class Failure:
    session: Session
    error: BaseException

    @property
    def message(self) -> str:
        error = self.error
        if not isinstance(error, AssertionError) and type(error).__name__ != "Failed":
            return f"nothing_crashes: {error!r}"
        return str(error) or f"{self._raised_at.name}: {self._raised_at.line or 'an assert failed'}"

    @property
    def name(self) -> str:
        return self.message.partition(":")[0]

    @property
    def origin(self) -> tuple[object, ...]:
        """Two failures with the same origin are taken to be the same fault."""
        frame = self._raised_at
        # The kit raises all its own failures from a line or two, and tells them apart by name.
        name = frame.filename.startswith(_KIT) and self.name
        return type(self.error), frame.filename, frame.lineno, name

    @property
    def _raised_at(self) -> traceback.FrameSummary:
        return traceback.extract_tb(self.error.__traceback__)[-1]

    @property
    def _ends_with_a_check(self) -> bool:
        return any(isinstance(step, BadCall | Probe) for step in self.session.steps[-1:])

    def report(self, heading: str = "To repeat it:") -> str:
        session = self.session
        if session.user.has_raised or (session.host and not self._ends_with_a_check):
            lines = _as_a_test(session, session.steps, [])
        else:
            steps, check = session.steps[:-1], self._failed_check()
            lines = [line for step in steps for line in _library_lines(step)] + check
            if session.host or rules_run_in(steps):  # Either may have changed the table.
                lines = _as_a_test(session, steps, ["table = game.table", *check])
        return "\n".join([self.message, "", heading, *lines])

    def _failed_check(self) -> list[str]:
        """The lines that check the step at which the library went wrong."""
        if isinstance(self.error, ProbeFailed):
            return list(self.error.script)
        match self.session.steps[-1:]:
            case [Call() as call]:
                return [f"check_transition(table, {call})"]
            case [BadCall(call)]:
                return refusal_script(call)
        return [line for step in self.session.steps[-1:] for line in _library_lines(step)]


def _library_lines(step: Step) -> list[str]:
    if isinstance(step, NewTable):
        return [f"rules = {as_code(step.rules)}", f"table = {step.code('rules')}"]
    return [f"table = {step}"] if isinstance(step, Call) else []


def _as_a_test(session: Session, steps: list[Step], ending: list[str]) -> list[str]:
    body, machine = [*_machine_lines(steps, bool(session.host)), *ending], _machine_code(session)
    used = set(_NAME_IN_CODE.findall("\n".join([machine, *body])))
    from_cardrules = sorted(used & {*cardrules.__all__, "effects", "presets"})
    from_the_kit = sorted({"regression_test", *used & {"check_transition", "table_machine"}})
    return [
        *(["from fractions import Fraction"] if "Fraction" in used else []),
        *([f"from cardrules import {', '.join(from_cardrules)}"] if from_cardrules else []),
        f"from cardrules.testing import {', '.join(from_the_kit)}",
        "",
        f"@regression_test({machine})",
        "def test_regression(game):",
        *(f"    {line}" for line in body or ["pass"]),
    ]


def _machine_code(session: Session) -> str:
    """The user's machine by name, or else the call that makes one like that of ``check_rules``."""
    machine: Any = type(session.machine)
    if not (machine.table_host and machine.__module__.startswith("cardrules.")):
        return str(machine.__name__)
    name, opening = getattr(machine.table_host, "__name__", ""), session.steps[0]
    rules = as_code(opening.rules if isinstance(opening, NewTable) else session.table.rules)
    return f"table_machine({rules}, host={name if name.isidentifier() else 'your_host'})"


def _machine_lines(steps: list[Step], has_a_host: bool) -> Iterator[str]:
    """The user's code sees each argument, so these keep its exact type."""
    for step in steps:
        match step:
            case NewTable(rules):
                seed = f", host_seed={step.host_seed}" if has_a_host else ""
                yield f"game.start({step.code(as_code(rules))}{seed})"
            case Call():
                yield f"game.call({arguments_as_code(step.name, step, exact_code)})"
            case BadCall(call):
                yield f"game.refuse({arguments_as_code(call.name, call, exact_code)})"
            case RuleStep(name, arguments, _, results):
                named = "".join(
                    f", {key}={exact_code(it)}" for key, it in sorted(arguments.items())
                )
                yield f"{f'{results} = ' if results else ''}game.run({name!r}{named})"
