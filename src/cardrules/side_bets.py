"""Ready-made side bets, for ``TableRules.side_bets``. ``SIDE_BETS`` holds them by name."""

from cardrules._rules.ready_side_bets import (
    BUSTER,
    LUCKY_LADIES,
    MATCH_THE_DEALER,
    OVER_13,
    PERFECT_PAIRS,
    SIDE_BETS,
    SUPER_SEVENS,
    TWENTY_ONE_PLUS_THREE,
    UNDER_13,
)

__all__ = [
    "BUSTER",
    "LUCKY_LADIES",
    "MATCH_THE_DEALER",
    "OVER_13",
    "PERFECT_PAIRS",
    "SIDE_BETS",
    "SUPER_SEVENS",
    "TWENTY_ONE_PLUS_THREE",
    "UNDER_13",
]
