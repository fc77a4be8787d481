"""How large a game may be, and the refusal of one that cannot be analysed exactly."""

from cardrules._values.errors import UnsupportedRules

MAX_DEALER_HANDS = 20_000
MAX_HAND_STATES = 20_000
MAX_JUDGED_DRAWS = 100_000
"""This counts each card on each hand, where suits or runs make many of both."""
MAX_PLAYER_HANDS = 150_000
MAX_POSITIONS = 2_000_000
"""A position is one hand of the player's against one column."""
MAX_POSITIONS_IN_ALL = 4_000_000
"""This counts the positions in every shoe that a redraw or a linked box can leave."""
MAX_ESCAPES = 3_000_000
"""This counts the sets of cards with which all split hands avoid losing to a natural."""
MAX_COUP_STEPS = 20_000_000
"""This counts the ways in which any one card of a coup can follow those before it."""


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
