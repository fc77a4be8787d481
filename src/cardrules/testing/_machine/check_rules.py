"""Checking a set of rules, or a machine, in one call."""

from collections.abc import Callable
from typing import SupportsIndex, cast

from cardrules import InvalidRules
from cardrules._values.money import whole_number
from cardrules._values.wording import quoted
from cardrules.baccarat import BaccaratRules
from cardrules.testing._generate.strategies import RulesLike
from cardrules.testing._machine.baccarat_run import BaccaratRun
from cardrules.testing._machine.coverage import Coverage
from cardrules.testing._machine.machine import TableMachine, require_machine, table_machine
from cardrules.testing._machine.replay import Replay, replay
from cardrules.testing._machine.running import DEFAULT_ROUNDS, DEFAULT_TRANSITIONS, Run
from cardrules.testing._machine.table_host import HostFactory


def check_rules(
    rules: RulesLike | BaccaratRules,
    *,
    host: HostFactory | None = None,
    transitions: SupportsIndex = DEFAULT_TRANSITIONS,
    seed: SupportsIndex = 0,
    rounds: SupportsIndex = DEFAULT_ROUNDS,
) -> int:
    """Play these rules, or a strategy of rules, and check every invariant at every step.

    Every kind of call is tried, with the house and with players as banker, and every hand class,
    bonus and pay line that can win is won at least once. The longest games last ``rounds`` rounds.
    Returns the number of deals, plays and effects checked, which is at least ``transitions``.
    Another ``seed`` plays other games. A failure is shrunk, and raised as an ``AssertionError``
    that starts with the invariant's name and ends with code that repeats it.

    ``host`` is called with a seeded ``random.Random`` to make a new ``Host``, which reacts to every
    call. It fails if it raises, or if its payments give a hidden card away.

    ``BaccaratRules`` are checked in the same way, with no host. A transition is then one coup.
    """
    __tracebackhide__ = True
    if host is None and isinstance(rules, BaccaratRules):
        return coverage(rules, transitions=transitions, seed=seed, rounds=rounds).transitions
    machine = table_machine(cast(RulesLike, rules), including="all", host=host)
    return check_machine(machine, transitions=transitions, seed=seed, rounds=rounds)


def check_machine(
    machine: type[TableMachine],
    *,
    transitions: SupportsIndex = DEFAULT_TRANSITIONS,
    seed: SupportsIndex = 0,
    rounds: SupportsIndex = DEFAULT_ROUNDS,
) -> int:
    """Do what ``check_rules`` does, for your own subclass of ``TableMachine``."""
    __tracebackhide__ = True
    runnable = require_machine(machine)
    return coverage(runnable, transitions=transitions, seed=seed, rounds=rounds).transitions


def coverage(
    rules: RulesLike | BaccaratRules | type[TableMachine],
    *,
    host: HostFactory | None = None,
    transitions: SupportsIndex = DEFAULT_TRANSITIONS,
    seed: SupportsIndex = 0,
    rounds: SupportsIndex = DEFAULT_ROUNDS,
) -> Coverage:
    """Make the run of ``check_rules``, or of ``check_machine``, and count what it reached."""
    __tracebackhide__ = True
    if (whole_seed := whole_number(seed)) is None:
        raise InvalidRules("invalid_seed", f"{quoted(seed)} is no seed: use an int")
    counts = _count("invalid_transitions", transitions), _count("invalid_rounds", rounds)
    if host is not None:  # This refuses anything but blackjack's rules.
        rules = table_machine(cast(RulesLike, rules), including="all", host=host)
    if isinstance(rules, BaccaratRules):
        return BaccaratRun(rules, whole_seed).play_all(*counts)
    machine = rules if isinstance(rules, type) else table_machine(rules, including="all")
    run = Run(require_machine(machine), whole_seed)
    run.play_all(*counts)
    return run.tally.coverage()


def regression_test(
    machine: type[TableMachine],
) -> Callable[[Callable[[Replay], None]], Callable[[], None]]:
    """Turn a function of a ``Replay`` into a test that plays its steps on a new machine.

    The report of a failure in your code ends with such a test.
    """
    require_machine(machine)

    def decorate(steps: Callable[[Replay], None]) -> Callable[[], None]:
        def test() -> None:
            __tracebackhide__ = True
            _, error = replay(machine, lambda session: steps(Replay(session)))
            if error:
                raise error

        # With `wraps`, pytest would take the game for a fixture.
        test.__name__, test.__doc__ = steps.__name__, steps.__doc__
        return test

    return decorate


def _count(code: str, given: object) -> int:
    if (count := whole_number(given)) is None or count < 1:
        unit = code.removeprefix("invalid_")
        raise InvalidRules(
            code, f"cannot check {quoted(given)} {unit}: give a whole number, 1 or more"
        )
    return count
