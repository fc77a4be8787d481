"""Running the user's hooks, rules and invariants so that none of them can fail unnoticed."""

import asyncio
import inspect
import warnings
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from functools import cache, wraps
from typing import Any, NamedTuple

from hypothesis.stateful import INITIALIZE_RULE_MARKER, INVARIANT_MARKER, RULE_MARKER

from cardrules import InvalidRules

_KITS_OWN_RULES = "open_the_table", "take_a_step"


def invalid_machine(problem: str) -> InvalidRules:
    return InvalidRules("invalid_machine", problem)


class UserCode:
    """Calls the user's functions for one game, the async ones on one event loop."""

    def __init__(self) -> None:
        self.has_raised = False
        self._runner: asyncio.Runner | None = None
        self._tasks: list[asyncio.Task[Any]] = []
        self._background_errors: list[BaseException] = []

    def run(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        __tracebackhide__ = True
        try:
            result = function(*arguments, **keywords)
            while inspect.isawaitable(result):
                result = self._wait_for(result)
        except BaseException:
            self.has_raised = True
            raise
        if inspect.isgenerator(result) or inspect.isasyncgen(result):
            raise invalid_machine(
                f"{function.__name__} gives a generator, so its checks would never run: "
                "use assert in place of yield, and clean up in teardown"
            )
        return result

    def check(self, invariant: Callable[[Any], Any], machine: object) -> None:
        """Run an invariant, which fails by raising or by returning ``False``."""
        __tracebackhide__ = True
        if (result := self.run(invariant, machine)) is None or result in (True,):
            return
        self.has_raised = True
        raise AssertionError(f"{invariant.__name__}: the invariant returned {result!r}")

    def close(self) -> None:
        """Cancel the tasks that are left, and raise any error that nobody waited for."""
        if self._runner:
            self._runner.close()
        # asyncio keeps this flag on a task until someone has fetched its exception.
        unheard = [task.exception() for task in self._tasks if task._log_traceback]
        if error := next(filter(None, [*self._background_errors, *unheard]), None):
            self.has_raised = True
            raise error

    def _wait_for(self, awaitable: Awaitable[Any]) -> Any:
        __tracebackhide__ = True
        if not self._runner:
            _refuse_a_running_loop(awaitable)
            self._runner = asyncio.Runner(loop_factory=self._new_loop)

        async def wait() -> Any:
            result = await awaitable
            await asyncio.sleep(0)  # Let the tasks that it started begin.
            return result

        return self._runner.run(wait())

    def _new_loop(self) -> asyncio.AbstractEventLoop:
        def new_task(loop: Any, coroutine: Any, **keywords: Any) -> asyncio.Task[Any]:
            self._tasks.append(asyncio.Task(coroutine, loop=loop, **keywords))
            return self._tasks[-1]

        def keep_error(loop: object, context: dict[str, Any]) -> None:
            self._background_errors.extend(filter(None, [context.get("exception")]))

        loop = asyncio.new_event_loop()
        loop.set_task_factory(new_task)
        loop.set_exception_handler(keep_error)
        return loop


def _refuse_a_running_loop(awaitable: Awaitable[Any]) -> None:
    with suppress(RuntimeError):
        asyncio.get_running_loop()
        if inspect.iscoroutine(awaitable):
            awaitable.close()
        raise invalid_machine(
            "an async machine gets its own event loop, and one is already running: call "
            "check_machine from a plain def, or await asyncio.to_thread(check_machine, machine)"
        )


@contextmanager
def refusing_a_missing_await() -> Iterator[None]:
    """Python only warns of a coroutine that is never awaited, though none of its checks run."""
    dropped, show = [], warnings.showwarning

    def watch(message: Warning | str, *details: Any, **keywords: Any) -> None:
        if str(message).endswith("was never awaited"):
            dropped.append(message)
        else:
            show(message, *details, **keywords)

    with warnings.catch_warnings():
        warnings.filterwarnings("always", "coroutine .* was never awaited")
        warnings.showwarning = watch
        yield
    if dropped:
        raise invalid_machine(f"{dropped[0]}: await it, in a method written with async def")


class Declared(NamedTuple):
    """Hypothesis's records of the methods that the user decorated, by name."""

    initializers: dict[str, Any]
    rules: dict[str, Any]
    invariants: dict[str, Any]


@cache
def declared_by(machine: type) -> Declared:
    """Find the user's decorated methods, and make Hypothesis run the rules through the session."""
    declared = Declared(initializers={}, rules={}, invariants={})
    markers = INITIALIZE_RULE_MARKER, RULE_MARKER, INVARIANT_MARKER
    for name, member in inspect.getmembers(machine, callable):
        for marker, found in zip(markers, declared, strict=True):
            if hasattr(member, marker) and name not in _KITS_OWN_RULES:
                found[name] = getattr(member, "_as_declared", getattr(member, marker))
                if marker != INVARIANT_MARKER:
                    setattr(machine, name, _through_the_session(name, member, marker, found[name]))
    return declared


def _through_the_session(name: str, member: Any, marker: str, rule: Any) -> Any:
    @wraps(member)
    def method(*arguments: Any, **keywords: Any) -> Any:
        return member(*arguments, **keywords)

    @wraps(rule.function)
    def run(machine: Any, /, **arguments: Any) -> Any:
        return machine._cardrules_session.run_rule(name, arguments)

    def precondition(machine: Any) -> Any:
        return machine._cardrules_session.meets_preconditions(rule)

    routed = copy(rule)
    routed.function, routed.preconditions = run, (precondition,) if rule.preconditions else ()
    vars(method).update({marker: routed, "_as_declared": rule})
    return method
