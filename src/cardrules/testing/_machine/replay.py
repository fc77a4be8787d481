"""Playing given steps on a new machine, for a regression test or to shrink a failure."""

from collections.abc import Callable
from typing import Any

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from cardrules import Table
from cardrules.testing._call import Call
from cardrules.testing._machine.session import Session
from cardrules.testing._machine.steps import BadCall, Draws

SETTINGS = settings(
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
    report_multiple_bugs=False,
)


class Replay:
    """The ``game`` of a regression test. Each step runs the machine's hooks and invariants."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def table(self) -> Table:
        """The table as it should be."""
        return self._session.table

    def start(self, table: Table, *, host_seed: int = 0) -> None:
        """Begin at this table, make any ``table_host`` with this seed, and call ``on_start``."""
        self._session.start(table, host_seed)

    def call(self, function: Callable[..., Table], /, *arguments: Any, **keywords: Any) -> None:
        """Make a call that the table accepts, and pass it to ``on_call``."""
        if keywords.get("step") is not None:
            keywords["step"] = self.table.step  # A host that has been mended may take other steps.
        self._session.take(Call(function, arguments, tuple(keywords.items())))

    def refuse(self, function: Callable[..., Table], /, *arguments: Any, **keywords: Any) -> None:
        """Make a call that the table refuses, and pass it to ``on_refusal``."""
        self._session.take(BadCall(Call(function, arguments, tuple(keywords.items()))))

    def run(self, name: str, /, **arguments: Any) -> list[Any]:
        """Run a rule or an initializer of the machine's, and return what it puts in bundles."""
        session, count = self._session, len(self._session.bundled)
        session.run_rule(name, arguments)
        return session.bundled[count:]

    def draws(self, *values: Any) -> Draws:
        """Stand in for a rule's ``st.data()``, which then draws these values in order."""
        return Draws(list(values))


def replay(machine: type, play: Callable[[Session], None]) -> tuple[Session, BaseException | None]:
    """Play one game on a new machine, tear it down, and return the first error."""
    outcomes = []

    def game() -> None:
        session = machine()._cardrules_session
        error = error_in(session.check_invariants) or error_in(lambda: play(session))
        late_error = error_in(session.finish)
        outcomes.append((session, error or late_error))

    _inside_hypothesis(game)
    return outcomes[0]


def error_in(function: Callable[[], None]) -> BaseException | None:
    try:
        function()
    except BaseException as error:
        return error
    return None


@settings(SETTINGS, max_examples=1)
@given(st.none())
def _inside_hypothesis(function: Callable[[], None], _: None) -> None:
    """The user's code may call ``note`` or ``assume``, which work only in a Hypothesis test."""
    function()
