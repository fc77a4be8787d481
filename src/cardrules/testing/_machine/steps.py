"""The steps of a game, as values that can be replayed, removed and printed."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from typing import Any, Literal, TypeAlias

from attrs import Factory, define, frozen
from hypothesis import reject
from hypothesis.strategies import DataObject, SearchStrategy

from cardrules.testing._call import Call, NewTable, exact_code


@frozen
class BadCall:
    """A call that must be refused, with this error code if one is given."""

    call: Call
    code: str | None = None


@frozen
class Probe:
    """A check of the library that runs none of the user's code."""

    name: Literal["refusals", "saves", "old_table", "hidden_cards", "private_looks"]
    seed: int


@frozen
class Variable:
    """Stands for a value that an earlier rule put in a bundle."""

    number: int

    def __repr__(self) -> str:
        return f"value_{self.number}"


@define
class Draws:
    """Stands in for a rule's ``st.data()``, and gives the recorded values in order."""

    values: list[Any]

    def draw(self, strategy: SearchStrategy[Any], label: object = None) -> Any:
        return self.values.pop(0) if self.values else reject()

    def __repr__(self) -> str:
        return f"game.draws({', '.join(map(exact_code, self.values))})"


@frozen
class RuleStep:
    """A run of one of the user's own ``@rule`` or ``@initialize`` methods."""

    name: str
    arguments: dict[str, Any]
    is_initializer: bool
    results: list[Variable] = Factory(list)


Step: TypeAlias = NewTable | Call | BadCall | Probe | RuleStep


@frozen
class DrawRecorder:
    """Passes draws on to a rule's ``st.data()``, and keeps what they gave."""

    source: DataObject | Draws
    keep: Callable[[Any], None]

    def draw(self, strategy: SearchStrategy[Any], label: object = None) -> Any:
        self.keep(value := self.source.draw(strategy, label=label))
        return value


def copy_of(value: Any, substitute: Callable[[Any], Any]) -> Any:
    """Copy an argument, since a rule may change it. ``substitute`` may replace any part."""
    if (other := substitute(value)) is not value:
        return other
    if type(value) in (list, tuple):
        return type(value)(copy_of(item, substitute) for item in value)
    if type(value) is dict:
        return {key: copy_of(item, substitute) for key, item in value.items()}
    if isinstance(value, Draws):
        return Draws(copy_of(value.values, substitute))
    with suppress(Exception):  # An object that cannot be copied, or compared, is shared.
        if (copied := deepcopy(value)) == value:
            return copied
    return value


def is_setup(step: Step) -> bool:
    """Whether every game must take this step before any other kind."""
    return isinstance(step, NewTable) or (isinstance(step, RuleStep) and step.is_initializer)


def rules_run_in(steps: Iterable[Step]) -> set[str]:
    return {step.name for step in steps if isinstance(step, RuleStep)}
