"""How a rule is declared as an attrs field, and how a whole set of fields is checked."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, NamedTuple, Self

import attrs

from cardrules._values.errors import BadValue, InvalidRules, Problem, invalid_rules
from cardrules._values.kinds import Kind
from cardrules._values.money import AmountLike, RatioLike
from cardrules._values.wording import pretty_as_repr


class About(NamedTuple):
    """What the rule reference and a rules file say of a field."""

    kind: Kind
    meaning: str
    topic: str


def about(kind: Kind, meaning: str, topic: str = "") -> dict[str, About]:
    """The ``metadata`` of a field."""
    return {"about": About(kind, meaning, topic)}


def described_fields(cls: type[attrs.AttrsInstance]) -> dict[str, About]:
    return {field.name: field.metadata["about"] for field in attrs.fields(cls)}


def required_fields(cls: type[attrs.AttrsInstance]) -> list[str]:
    return [field.name for field in attrs.fields(cls) if field.default is attrs.NOTHING]


def field_values(value: attrs.AttrsInstance) -> dict[str, Any]:
    return attrs.asdict(value, recurse=False)


def changed_fields(value: attrs.AttrsInstance) -> dict[str, Any]:
    """The fields that have no default, or differ from it."""
    fields = attrs.fields_dict(type(value))
    return {
        name: each for name, each in field_values(value).items() if each != fields[name].default
    }


class RuleValue:
    """The base of ``TableRules`` and of the entries in its lists. Users cannot subclass them."""

    __slots__ = ()
    __attrs_attrs__: ClassVar[Any]
    _repr_pretty_ = pretty_as_repr

    def __init_subclass__(cls) -> None:
        for base in cls.__bases__:
            if issubclass(base, RuleValue) and not cls.__module__.startswith("cardrules."):
                raise InvalidRules(
                    "not_rules",
                    f"{base.__name__} cannot be subclassed, since a save holds only its fields: "
                    "change one with attrs.evolve, and keep your own data beside it",
                )

    def __repr__(self) -> str:
        return self._repr_with(changed_fields(self))

    def _repr_with(self, values: Mapping[str, object]) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in values.items())
        return f"{type(self).__name__}({arguments})"

    def _set(self, values: Mapping[str, object]) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def _check(self, subject: str, checks: Iterable[Callable[[Self], Iterable[Problem]]]) -> None:
        """Put each field in its canonical form, or raise one error that names every problem."""
        problems = []
        for name, described in described_fields(type(self)).items():
            try:
                object.__setattr__(self, name, described.kind.check(getattr(self, name)))
            except BadValue as fault:
                problems.append(Problem(name, str(fault)))
                object.__delattr__(self, name)  # A check that reads this field is then skipped.
        refused = {problem.field for problem in problems}
        for check in checks:
            try:
                problems.extend(check(self))
            except AttributeError as error:
                if error.name not in refused:
                    raise
        if problems:
            raise invalid_rules(
                subject, problems, "invalid_field" if refused else "contradictory_rules"
            )


# Type checkers learn what a field accepts from its converter's signature. These converters only
# declare that: `RuleValue._check` converts, so that all of the problems come in one error.


def takes_ratio(value: RatioLike) -> Any:
    return value


def takes_amount(value: AmountLike) -> Any:
    return value


def takes_amount_or_none(value: AmountLike | None) -> Any:
    return value


def takes_total(value: int | str) -> Any:
    return value


def takes_total_or_none(value: int | str | None) -> Any:
    return value


def takes_totals(value: Iterable[int]) -> Any:
    return value


def takes_totals_or_none(value: Iterable[int] | None) -> Any:
    return value


def takes_ranks(value: Iterable[str | int] | Mapping[str, int]) -> Any:
    return value


def takes_ranks_or_none(value: Iterable[str | int] | None) -> Any:
    return value


def takes_points(value: Mapping[Any, int | Iterable[int]]) -> Any:
    return value
