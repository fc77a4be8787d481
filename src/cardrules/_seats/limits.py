"""How much room the seats may take in a save."""

from cardrules._values.errors import InvalidBet
from cardrules._values.money import Money
from cardrules._values.wording import quoted

MAX_SEATS_SIZE = 30_000_000
MAX_DENOMINATOR_DIGITS = 3000
"""A save holds 4,000, which leaves room for what the rules' ratios add in one round."""

_DENOMINATOR_LIMIT: int = 10**MAX_DENOMINATOR_DIGITS


def size_of(value: object) -> int:
    """A generous estimate of the characters that a value takes in a save.

    Text is escaped there, and a quote, comma or bracket counts against a lower limit of its own.
    """
    text = ascii(value)
    return 3 * len(text) + 5 * sum(map(text.count, '<",[]{}'))


def size_of_seat(player: str, bankroll: Money) -> int:
    return 2 * size_of((player, player, bankroll))


def check_denominator(player: str, denominator: int) -> None:
    """Refuse a bankroll whose denominator would be too long to save."""
    if denominator >= _DENOMINATOR_LIMIT:
        raise InvalidBet(
            "invalid_amount",
            f"the bankroll of {quoted(player)} would become a fraction of over "
            f"{MAX_DENOMINATOR_DIGITS:,} digits: cash them out, and go on in round amounts",
            player=player,
        )
