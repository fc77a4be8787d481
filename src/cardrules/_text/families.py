"""The two families of game that a rules file can hold. The preset that it extends tells which."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from cardrules._rules.baccarat import presets as baccarat
from cardrules._rules.baccarat.rules import BaccaratRules
from cardrules._rules.fields import About, described_fields
from cardrules._rules.table_rules import TableRules
from cardrules._text.spellings import EXTENDS
from cardrules._values.kinds import Choice
from cardrules.presets import PRESETS

AnyRules: TypeAlias = TableRules | BaccaratRules


class Family(NamedTuple):
    """A class of rules and its presets. Files are written as changes to the ``base`` preset."""

    cls: type[Any]
    presets: Mapping[str, Any]
    base: str

    @property
    def default(self) -> Any:
        return self.presets[self.base]

    @property
    def keys(self) -> dict[str, About]:
        extends = About(Choice(*self.presets), "The preset that the rules start from.", "")
        return {EXTENDS: extends, **described_fields(self.cls)}


MAIN = Family(cls=TableRules, presets=PRESETS, base="blackjack")
"""The family of a file that extends nothing."""
BACCARAT = Family(cls=BaccaratRules, presets=baccarat.PRESETS, base="punto_banco")
EVERY_PRESET: Mapping[str, AnyRules] = {**MAIN.presets, **BACCARAT.presets}


def family_of(rules: AnyRules) -> Family:
    return MAIN if isinstance(rules, MAIN.cls) else BACCARAT


def in_halves(rules: AnyRules) -> bool:
    return isinstance(rules, TableRules) and rules.half_points
