"""An environment's spec that can be written as JSON, as Minari and experiment logs do."""

from dataclasses import fields, replace
from enum import Enum
from typing import Any

from gymnasium.envs.registration import EnvSpec

from cardrules import TableRules, format_rules


class _SpecWithRules(EnvSpec):
    def to_json(self) -> str:
        kwargs = {name: _for_json(value) for name, value in self.kwargs.items()}
        return EnvSpec.to_json(replace(self, kwargs=kwargs))


def _for_json(value: object) -> object:
    if isinstance(value, TableRules):
        return format_rules(value, brief=True)
    return value.value if isinstance(value, Enum) else value


def spec_property() -> Any:
    """An environment's ``spec``, which Gymnasium sets once it has made the environment."""
    return property(
        lambda env: getattr(env, "_spec", None),
        lambda env, spec: setattr(env, "_spec", spec and _with_json_rules(spec)),
        doc="How Gymnasium made this environment. Its JSON has the rules as text.",
    )


def _with_json_rules(spec: EnvSpec) -> EnvSpec:
    """The same spec. If it holds a ``TableRules``, its JSON has that as a rules file's text."""
    if not any(isinstance(value, TableRules | Enum) for value in spec.kwargs.values()):
        return spec
    return _SpecWithRules(**{at.name: getattr(spec, at.name) for at in fields(spec) if at.init})
