"""The errors. Each has a stable code, and a message that names the cause and the way out."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from cardrules._values.frozen_map import FrozenMap


class CardRulesError(Exception):
    """The base of every error that cardrules raises. ``code`` is stable; the message is not.

    ``tell`` words it for a player. ``details`` is a read-only mapping, with keys that go by code.
    """

    code: str
    message: str
    details: Mapping[str, Any]
    _rules: Any = None
    """The rules that refused a bet or an action, so that ``tell`` can use their terms."""

    def __init__(self, code: str, message: str, **details: object) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.details = FrozenMap(details)

    def __str__(self) -> str:
        return self.message

    def _under(self, rules: object) -> Self:
        self._rules = rules
        return self


class Problem(NamedTuple):
    """One thing that is wrong with a set of rules."""

    field: str
    message: str

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


class InvalidRules(CardRulesError):
    """Rules, a rules file or a table's set-up that cannot be played.

    ``problems`` holds a ``(field, message)`` pair for each fault in the rules' fields.
    """

    problems: tuple[Problem, ...] = ()


class InvalidBet(CardRulesError):
    """A bad amount or a bad bettor."""


class InvalidCard(CardRulesError):
    """Something that is not a card, or a card that the rules' deck lacks."""


class IllegalAction(CardRulesError):
    """A call at the wrong time, or an action that the rules do not allow now."""


class ShoeExhausted(CardRulesError):
    """A stacked shoe has too few cards for the call. ``details`` say whose card is wanted."""


class InvalidRecord(CardRulesError):
    """A save or record that is damaged, inconsistent, too large or from a newer format."""


class UnsupportedRules(CardRulesError):
    """Rules that the analyser cannot answer exactly."""


class BadValue(ValueError):
    """Why a value was refused. The caller knows what it was for, and raises the public error."""


class Unreadable(BadValue):
    """Why a file could not be turned into data, and on which line, if one is to blame.

    ``code`` is "invalid_encoding", "invalid_syntax", "repeated_key" or "too_large".
    """

    def __init__(self, code: str, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.line = line


def invalid_rules(subject: str, problems: list[Problem], code: str) -> InvalidRules:
    """One error that names every problem of ``subject``."""
    if len(problems) == 1:
        message = f"{subject}: {problems[0]}"
    else:
        message = f"{subject}: {len(problems)} problems" + "".join(f"\n  {p}" for p in problems)
    error = InvalidRules(code, message)
    error.problems = tuple(problems)
    return error


def no_round(message: str, player: str | None = None) -> IllegalAction:
    return IllegalAction("no_round", message, player=player)
