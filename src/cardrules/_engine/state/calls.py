"""The calls that can follow a deal, as plain values.

Every view has them all, less the cards of an effect. No other call holds anything secret.
"""

from typing import NamedTuple, TypeAlias

from attrs import frozen

from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.cards import Card
from cardrules._values.money import Money
from cardrules.effects import Effect, Pay


class Move(NamedTuple):
    """One call of ``play``. ``amount`` is what an insurance, a raise or a double cost."""

    player: str
    action: Action
    amount: Money | None = None


class Comparison(NamedTuple):
    """A banker's ``play`` of ``ACCEPT``: a move that also names a box."""

    player: str
    action: Action
    amount: None
    box: int


Play: TypeAlias = Move | Comparison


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
class PassBank:
    player: str | None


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


class ShoeFound(NamedTuple):
    """How an effect between rounds found the shoe, which may be gone when the table is saved."""

    shuffled: bool
    lifted: tuple[Card | None, ...]


@frozen(slots=False)
class Applied:
    effect: Effect
    found: ShoeFound | None = None
    """``None`` in mid-round, and for a payment."""
    in_reaction: bool = False
    """It came through ``react``, so its events count with those of the call before it."""


@frozen(slots=False)
class Heard:
    """``react`` has told hosts of this class the first so many events since the deal."""

    host: str
    events: int


Call: TypeAlias = (
    Play
    | BuyIn
    | Withdraw
    | Leave
    | CashOut
    | PassBank
    | ChangeRules
    | Reseed
    | Stack
    | Applied
    | Heard
)


def reaches_cards(call: Call) -> bool:
    """Whether this is an effect other than a payment, which touches no card."""
    return type(call) is Applied and type(call.effect) is not Pay
