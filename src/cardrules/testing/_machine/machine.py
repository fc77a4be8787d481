"""A Hypothesis state machine that runs a table."""

import sys
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache, wraps
from inspect import getmembers, isfunction, unwrap
from typing import Any, ClassVar, cast

from hypothesis import HealthCheck, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from cardrules import CardRulesError, Table
from cardrules._values.wording import quoted
from cardrules.testing._call import Call
from cardrules.testing._features import features_in
from cardrules.testing._generate.strategies import SEEDS, RulesLike, rules_strategy
from cardrules.testing._machine.drivers import STEP_KINDS, RandomDriver
from cardrules.testing._machine.report import Failure, is_failure
from cardrules.testing._machine.running import STEPS_PER_GAME, Run
from cardrules.testing._machine.session import Session
from cardrules.testing._machine.table_host import HostFactory
from cardrules.testing._machine.user_code import invalid_machine

_HOOKS = "on_start", "on_call", "on_refusal", "allows", "teardown"


class TableMachine(RuleBasedStateMachine):
    """A Hypothesis state machine that runs a table. Subclass it, and set ``table_rules``.

    It deals, plays, tries illegal and stale calls, buys in, cashes out, saves and restores, and
    checks every transition. Override the hooks to drive your own code beside it, and add
    Hypothesis rules and invariants. Any of them may be ``async``. Run it with ``check_machine``,
    or through its ``TestCase`` like any Hypothesis machine.
    """

    table_rules: ClassVar[RulesLike]
    """The rules to play, or a strategy of rules."""
    including: ClassVar[Collection[str]] = ()
    """The further calls to try: ``"all"``, or any of ``"hosting"``, ``"bankers"``,
    ``"effects"``, ``"inserts"`` and ``"payments"``."""
    table_host: ClassVar[HostFactory | None] = None
    """Called with a seeded ``random.Random``, it makes a new ``Host`` to react to every call."""
    host: Any
    """The host of this game, if there is a ``table_host``."""
    table: Table
    """The table as it should be."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if "table_rules" in vars(cls):
            rules_strategy(cls.table_rules)  # Refuse anything else here, where it was written.
        features_in(cls.including)
        if cls.table_host is not None and not callable(cls.table_host):
            raise invalid_machine(
                f"{quoted(cls.table_host)} does not make hosts: give the host's class, or a "
                "function that takes a random.Random and returns a new host"
            )
        _set_up_test_case(cls)

    def __init__(self) -> None:
        require_machine(type(self))
        # These names are long so that no attribute of a user's subclass replaces them.
        self._cardrules_session = Session(self)
        self._cardrules_driver = RandomDriver(self._cardrules_session)
        super().__init__()
        # Hypothesis would neither await these two nor notice what they return.
        vars(self).update(check_invariants=self.__after_step, teardown=self.__finish)

    def on_start(self, table: Table) -> None:
        """Called with the new table, before the first call."""

    def on_call(self, call: Call) -> None:
        """Called after each call that was accepted; ``self.table`` is already its result."""

    def on_refusal(self, call: Call, error: CardRulesError) -> None:
        """Called after each call that was rightly refused."""

    def allows(self, call: Call) -> bool:
        """Whether to make this call. Without ``stack``, every game has a seeded shoe."""
        return True

    def teardown(self) -> None:
        """Called when a game ends, whether it passed or failed."""

    @initialize(seed=SEEDS, data=st.data())
    def open_the_table(self, seed: int, data: st.DataObject) -> None:
        rules = data.draw(rules_strategy(self.table_rules))
        self._cardrules_driver.start(rules, seed)

    @rule(kind=st.sampled_from(STEP_KINDS))
    def take_a_step(self, kind: str) -> None:
        self._cardrules_driver.step(kind)

    def __after_step(self, *arguments: object) -> None:
        if not self._cardrules_session.steps:  # The session checks after each step by itself.
            self._cardrules_session.check_invariants()
        self._cardrules_driver.after_step()

    def __finish(self) -> None:
        if (error := sys.exception()) and is_failure(error):
            note(Failure(self._cardrules_session, error).report())
        self._cardrules_session.finish()


def _set_up_test_case(machine: type[TableMachine]) -> None:
    """Give ``TestCase`` its parent's settings, and make it play what ``check_machine`` does."""
    case: Any = machine.TestCase
    parents = [base for base in machine.__mro__[1:] if issubclass(base, TableMachine)]
    if parent := next((base for base in parents if hasattr(base, "table_rules")), None):
        case.settings = parent.TestCase.settings
    else:
        case.settings = settings(
            deadline=None,
            suppress_health_check=list(HealthCheck),
            stateful_step_count=STEPS_PER_GAME,
        )

    @wraps(case.runTest)
    def run_test(self: Any) -> None:
        __tracebackhide__ = True
        Run(require_machine(machine)).play_as_test_case(self.settings)

    case.runTest = run_test


@cache
def _refuse_misspelt_hooks(machine: type[TableMachine]) -> None:
    """A hook such as ``on_refused`` would never be called, so it would never fail."""
    unused = [hook for hook in _HOOKS if getattr(machine, hook) is getattr(TableMachine, hook)]
    methods = dict(getmembers(machine, isfunction))
    called = {name for it in methods.values() for name in unwrap(it).__code__.co_names}
    for name in sorted(methods.keys() - called - set(dir(TableMachine))):
        is_plain = not (vars(methods[name]) or name.startswith("_"))
        for hook in get_close_matches(name, unused, n=1, cutoff=0.8) if is_plain else ():
            raise invalid_machine(f"{name} is never called: rename it to {hook}, or to _{name}")


def require_machine(machine: object) -> type[TableMachine]:
    is_machine = isinstance(machine, type) and issubclass(machine, TableMachine)
    if not (is_machine and hasattr(machine, "table_rules")):
        raise invalid_machine(
            f"cannot run {quoted(machine)}: subclass TableMachine, and give it table_rules"
        )
    _refuse_misspelt_hooks(runnable := cast(type[TableMachine], machine))
    return runnable


def table_machine(
    rules: RulesLike, *, including: Collection[str] = (), host: HostFactory | None = None
) -> type[TableMachine]:
    """A subclass of ``TableMachine`` with these ``table_rules``, ``including`` and host."""
    features = features_in(including)

    class Machine(TableMachine):
        table_rules = rules
        # An empty value would hide that of the user's other base class.
        if features:
            including = features
        if host is not None:
            table_host = host

    return Machine
