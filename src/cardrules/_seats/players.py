"""Reading players' names, and mappings of players to amounts."""

from collections.abc import Mapping

from cardrules._values.errors import InvalidBet
from cardrules._values.kinds import MAX_NAME_LENGTH
from cardrules._values.money import Money, to_amount
from cardrules._values.wording import quoted

DEFAULT_PLAYER = "player"


def to_player(name: str) -> str:
    if not isinstance(name, str) or not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InvalidBet(
            "invalid_player",
            f"{quoted(name)} is not a name: use a string of 1 to {MAX_NAME_LENGTH} characters",
            limit=MAX_NAME_LENGTH,
        )
    if not name.isascii() and any("\ud800" <= char <= "\udfff" for char in name):
        # No encoding can write one, so the table could not be saved or shown.
        raise InvalidBet(
            "invalid_player",
            f"{quoted(name)} holds a surrogate: decode it as Unicode",
            limit=MAX_NAME_LENGTH,
        )
    return str.__str__(name)  # A plain str, even from an enum.


def to_amounts(given: object, purpose: str, *, zero_allowed: bool = False) -> dict[str, Money]:
    """Read a mapping of players to amounts."""
    return {
        player: to_amount(
            amount, f"{purpose} of {quoted(player)}", player, zero_allowed=zero_allowed
        )
        for player, amount in by_name(given).items()
    }


def by_name(given: object) -> dict[str, object]:
    if not isinstance(given, Mapping):
        raise InvalidBet("invalid_bets", f"{quoted(given)} is not a mapping of name to amount")
    return {to_player(name): amount for name, amount in given.items()}
