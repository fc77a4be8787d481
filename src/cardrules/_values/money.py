"""Exact amounts and ratios: an ``int`` where whole, else a ``Fraction``."""

import operator
import re
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from cardrules._values.errors import BadValue, InvalidBet, InvalidRules
from cardrules._values.language import LanguageLike, language_of
from cardrules._values.separators import has_ambiguous_separator, plain_spellings
from cardrules._values.wording import listed, naming, quoted

Money: TypeAlias = int | Fraction
AmountLike: TypeAlias = int | Fraction | Decimal | str
RatioLike: TypeAlias = AmountLike | float

MAX_DIGITS = 100
"""The most digits in the numerator or the denominator of a number that is given to us."""

_DECIMAL = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,9})?"
# Chinese, Japanese and Arabic keyboards type these for a decimal point or a comma.
_WIDE_MARKS = str.maketrans("\uff0e\u3002\u066b\uff0c", "...,")
_AMOUNT = rf"({_DECIMAL})(?:/([0-9]+))?"
_RATIO = rf"({_DECIMAL})(?:\s*(?::|/|to)\s*({_DECIMAL}))?"


_LONG = 10**600
"""Python can be set to refuse to print an int of 640 digits, and refuses 4,300 by default."""


class _LongFraction(Fraction):
    """A bankroll that many odd stakes have made too long for ``Fraction`` to print."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Fraction({_digits(self.numerator)}, {_digits(self.denominator)})"

    def __str__(self) -> str:
        return f"{_digits(self.numerator)}/{_digits(self.denominator)}"


def _digits(number: int) -> str:
    return str(number if abs(number) < _LONG else Decimal(number))


def whole_number(value: Any) -> int | None:
    """The value as an ``int`` if it is any kind of integer, such as numpy's, but not a bool."""
    if getattr(value, "dtype", type(value)) == bool:  # noqa: E721  # numpy's bool only equals it.
        return None
    try:
        return int(operator.index(value))
    except TypeError:
        return None


def simplest(amount: Money) -> Money:
    if (bottom := amount.denominator) == 1:
        return amount.numerator
    return amount if bottom < _LONG else _LongFraction(amount)


def times(amount: Money, ratio: Money) -> Money:
    """The exact product, without building a ``Fraction`` where it is whole."""
    top = amount.numerator * ratio.numerator
    bottom = amount.denominator * ratio.denominator
    return Fraction(top, bottom) if top % bottom else top // bottom


def round_down(amount: Money, chip: Money | None) -> Money:
    return amount if chip is None else simplest(amount // chip * chip)


def round_up(amount: Money, chip: Money | None) -> Money:
    return -round_down(-amount, chip)


def exact_amount(value: object, digits: int = MAX_DIGITS) -> Money:
    """Read an amount of any sign, or raise ``BadValue``."""
    if isinstance(value, float):
        raise BadValue(f'{value!r} is a float, which is not exact: use an int, "7.50" or a Decimal')
    return _exact(value, _AMOUNT, digits, 'an amount: use a number such as 10 or "7.50"')


def exact_ratio(value: object) -> Fraction:
    """Read a ratio of any sign, or raise ``BadValue``. A float is read by its decimal spelling."""
    spelt = str(value) if isinstance(value, float) else value
    return Fraction(_exact(spelt, _RATIO, MAX_DIGITS, 'a ratio: write it like "3:2" or 1.5'))


def _exact(value: object, pattern: str, digits: int, wanted: str) -> Money:
    number: Money
    if (whole := whole_number(value)) is not None:
        number = whole
    elif isinstance(value, Fraction):
        number = Fraction(int(value.numerator), int(value.denominator))  # numpy's would overflow.
    elif isinstance(value, Decimal) and value.is_finite():
        number = _from_decimal(value, digits)
    elif isinstance(value, str) and len(value) > 5 * digits:
        raise _too_long(digits)
    elif isinstance(value, str) and (match := re.fullmatch(pattern, value.strip().lower())):
        top, bottom = (_from_decimal(Decimal(part), digits) for part in match.groups("1"))
        if bottom <= 0:
            raise BadValue(f"{quoted(value)} is not {wanted}")
        number = top / bottom
    else:
        raise BadValue(f"{quoted(value)} is not {wanted}")
    if max(abs(number.numerator), number.denominator) >= 10**digits:
        raise _too_long(digits)
    return simplest(number)


def _from_decimal(value: Decimal, digits: int) -> Fraction:
    # Checked first, because converting 1e999999999 would hang.
    if abs(value.adjusted()) > digits or len(value.as_tuple().digits) > 5 * digits:
        raise _too_long(digits)
    return Fraction(value)


def _too_long(digits: int) -> BadValue:
    return BadValue(f"the number is too large or too fine: use at most {digits} digits")


def to_amount(
    value: object, purpose: str, player: str | None = None, *, zero_allowed: bool = False
) -> Money:
    """Read an amount that a player stakes or owns, or raise ``InvalidBet``."""
    try:
        amount = exact_amount(_as_typed(value) if isinstance(value, str) else value)
    except BadValue as error:
        fault = f": {error}"
    else:
        if amount > 0 or (amount == 0 and zero_allowed):
            return amount
        least = "0 or more" if zero_allowed else "more than 0"
        fault = f" must be {least}, not {format_money(amount)}"
    raise InvalidBet("invalid_amount", naming(player, purpose + fault), player=player)


def _as_typed(text: str) -> str:
    """Read any script's digits, and a decimal comma. Refuse what may be a thousands separator."""
    if len(text) > 5 * MAX_DIGITS:
        raise _too_long(MAX_DIGITS)
    plain = re.sub(r"\d", lambda digit: str(int(digit[0])), text.strip().translate(_WIDE_MARKS))
    if re.fullmatch(r"[0-9]+,[0-9]{0,2}|0,[0-9]+", plain):
        return plain.replace(",", ".")
    if has_ambiguous_separator(plain) and (readings := plain_spellings(plain)):
        raise BadValue(f"{quoted(text)} could be misread: write {listed(readings)}")
    return plain


def format_money(amount: AmountLike, language: LanguageLike = "en") -> str:
    """An amount as exact text, like ``"10"``, ``"7.50"`` or ``"10/3"``. German has ``"7,50"``."""
    catalogue = language_of(language)
    if type(amount) is not int and not isinstance(amount, Fraction):
        try:
            amount = exact_amount(amount)
        except BadValue as fault:
            raise InvalidBet("invalid_amount", str(fault), player=None) from None
    top, bottom = int(amount.numerator), int(amount.denominator)
    if bottom == 1:
        return _digits(top)
    for places in range(2, 19):
        if 10**places % bottom == 0:
            whole, part = divmod(abs(top) * 10**places // bottom, 10**places)
            point = catalogue.name(".", "decimal mark")
            return f"{'-' if top < 0 else ''}{_digits(whole)}{point}{part:0{places}}"
    return f"{_digits(top)}/{_digits(bottom)}"


def format_ratio(ratio: RatioLike) -> str:
    """A ratio, such as ``rules.natural_pays``, as ``"3:2"``."""
    if not isinstance(ratio, Fraction):
        try:
            ratio = exact_ratio(ratio)
        except BadValue as fault:
            raise InvalidRules("invalid_field", str(fault)) from None
    return f"{_digits(int(ratio.numerator))}:{_digits(int(ratio.denominator))}"
