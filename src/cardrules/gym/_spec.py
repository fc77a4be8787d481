"""An environment's spec that can be written as JSON, as Minari and experiment logs do."""

from dataclasses import fields, replace

from gymnasium.envs.registration import EnvSpec

from cardrules import TableRules, format_rules


class _SpecWithRules(EnvSpec):
    def to_json(self) -> str:
        rules = self.kwargs.get("rules")
        text = {"rules": format_rules(rules, brief=True)} if isinstance(rules, TableRules) else {}
        return EnvSpec.to_json(replace(self, kwargs=self.kwargs | text))


def with_json_rules(spec: EnvSpec) -> EnvSpec:
    """The same spec. If it holds a ``TableRules``, its JSON has that as a rules file's text."""
    if not isinstance(spec.kwargs.get("rules"), TableRules):
        return spec
    return _SpecWithRules(**{at.name: getattr(spec, at.name) for at in fields(spec) if at.init})
