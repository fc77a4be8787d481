"""The calls that can follow a deal, as plain values.

A call holds nothing secret, so every view has them all. Cards and keys are the shoe's.
"""

from typing import NamedTuple, TypeAlias

from attrs import frozen

from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.money import Money


class Move(NamedTuple):
    """One call of ``play``. ``amount`` is what an insurance or a double cost."""

    player: str
    action: Action
    amount: Money | None = None


@frozen(slots=False)
class BuyIn:
    player: str
    amount: Money
    now: bool = False
    """It came in mid-round."""


@frozen(slots=False)
class Withdraw:
    player: str
    amount: Money


@frozen(slots=False)
class Leave:
    """In mid-round. Between rounds, leaving is cashing out."""

    player: str


@frozen(slots=False)
class CashOut:
    player: str


@frozen(slots=False)
class ChangeRules:
    rules: TableRules
    keep_shoe: bool = False


@frozen(slots=False)
class Reseed:
    pass


@frozen(slots=False)
class Stack:
    pass


Call: TypeAlias = Move | BuyIn | Withdraw | Leave | CashOut | ChangeRules | Reseed | Stack
