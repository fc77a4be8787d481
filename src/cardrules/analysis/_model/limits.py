"""How large a game may be, and the refusal of one that cannot be analysed exactly."""

from cardrules._values.errors import UnsupportedRules

MAX_DEALER_HANDS = 20_000
"""Sets of card values that the dealer can hold."""
MAX_SPOTS = 20_000
"""Hands that the rules tell apart, each with its stake."""
MAX_PLAYER_HANDS = 150_000
"""Sets of cards that a player can hold, each with its stake."""
MAX_POSITIONS = 2_000_000
"""Those, times the sets of face-up cards."""
MAX_ESCAPES = 3_000_000
"""Sets of cards with which the hands of one split can all escape a dealer's natural."""
MAX_POSITIONS_IN_ALL = 4_000_000
"""Those, times the shoes that a redraw or a linked box can leave."""


def unsupported(code: str, cause: str) -> UnsupportedRules:
    return UnsupportedRules(
        code,
        f"no exact answer, because {cause}. "
        "The edge can be estimated with `cardrules simulate`, or cardrules.simulation.simulate",
    )


def shoe_too_short() -> UnsupportedRules:
    return unsupported("shoe_too_short", "the shoe could run out in this round")


def check_size(size: int, limit: int, things: str) -> None:
    if size > limit:
        raise unsupported("too_large", f"these rules make more than {limit:,} {things}")
