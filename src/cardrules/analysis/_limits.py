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
MAX_HANDS = 8
"""Hands that a box may be split into."""

SIMULATE_A_FUNCTION = (
    "in Python with cardrules.simulation.simulate(rules, rounds=100_000, seed=1, strategy=f), "
    "where f is your own function from a view to an action"
)
"""The way out that is open to any rules."""
_SIMULATE_A_CHART = (
    "with a chart or another strategy of your own: `cardrules simulate --chart FILE`, "
    "or cardrules.simulation.simulate"
)


def unsupported(code: str, cause: str, how: str = _SIMULATE_A_CHART) -> UnsupportedRules:
    return UnsupportedRules(code, f"no exact answer, because {cause}. Estimate it {how}")


def check_size(size: int, limit: int, things: str) -> None:
    if size > limit:
        raise unsupported("too_large", f"these rules make more than {limit:,} {things}")
