"""Checking a set of rules, or a machine, in one call."""

from typing import SupportsIndex

from cardrules import InvalidRules
from cardrules._values.money import whole_number
from cardrules._values.wording import quoted
from cardrules.testing._features import FEATURES
from cardrules.testing._generate.strategies import RulesLike
from cardrules.testing._machine.coverage import Coverage, RunTally
from cardrules.testing._machine.machine import TableMachine, require_machine, table_machine
from cardrules.testing._machine.running import run


def check_rules(
    rules: RulesLike, *, transitions: SupportsIndex = 2000, seed: SupportsIndex = 0
) -> int:
    """Play these rules, or a strategy of rules, and check every invariant at every step.

    Every kind of call is tried, with the house and with players as banker, and every hand class,
    bonus and pay line that can win is won at least once. Returns the number of deals, plays and
    effects checked, which is at least ``transitions``. Another ``seed`` plays other games.
    A failure is shrunk, and raised as an ``AssertionError`` that starts with the invariant's name
    and ends with code that repeats it.
    """
    __tracebackhide__ = True
    return _run(table_machine(rules, including=FEATURES), transitions, seed).transitions


def check_machine(
    machine: type[TableMachine], *, transitions: SupportsIndex = 2000, seed: SupportsIndex = 0
) -> int:
    """The same as ``check_rules``, for your own subclass of ``TableMachine``."""
    __tracebackhide__ = True
    return _run(machine, transitions, seed).transitions


def coverage(
    rules: RulesLike | type[TableMachine],
    *,
    transitions: SupportsIndex = 2000,
    seed: SupportsIndex = 0,
) -> Coverage:
    """Make the run of ``check_rules``, or of ``check_machine``, and count what it reached."""
    __tracebackhide__ = True
    machine = rules if isinstance(rules, type) else table_machine(rules, including=FEATURES)
    return _run(machine, transitions, seed).coverage()


def _run(machine: object, transitions: object, seed: object) -> RunTally:
    __tracebackhide__ = True
    runnable, wanted = require_machine(machine), whole_number(transitions)
    if wanted is None or wanted < 1:
        raise InvalidRules(
            "invalid_transitions",
            f"cannot check {quoted(transitions)} transitions: give a whole number, 1 or more",
        )
    if (whole_seed := whole_number(seed)) is None:
        raise InvalidRules("invalid_seed", f"{quoted(seed)} is no seed: use an int")
    return run(runnable, wanted, whole_seed)
