"""The side bets that casinos commonly offer."""

from collections.abc import Mapping

from cardrules._rules.side_bet import PayLine, SideBet
from cardrules._values.frozen_map import FrozenMap

PERFECT_PAIRS = SideBet(
    name="perfect_pairs",
    lines=[
        PayLine(name="perfect pair", pays=25, same_rank=True, suit="same"),
        PayLine(name="coloured pair", pays=12, same_rank=True, same_colour=True),
        PayLine(name="mixed pair", pays=6, same_rank=True),
    ],
)

TWENTY_ONE_PLUS_THREE = SideBet(
    name="21+3",
    looks_at="first_two_and_up_card",
    lines=[
        PayLine(name="three of a kind", pays=9, same_rank=True),
        PayLine(name="straight", pays=9, straight=True),
        PayLine(name="flush", pays=9, suit="same"),
    ],
)

LUCKY_LADIES = SideBet(
    name="lucky_ladies",
    lines=[
        PayLine(
            name="queens of hearts with a dealer natural",
            pays=1000,
            ranks="Q Q",
            suit="hearts",
            dealer_natural=True,
        ),
        PayLine(name="queens of hearts", pays=125, ranks="Q Q", suit="hearts"),
        PayLine(name="matched 20", pays=19, total=20, same_rank=True, suit="same"),
        PayLine(name="suited 20", pays=9, total=20, suit="same"),
        PayLine(name="any 20", pays=4, total=20),
    ],
)

MATCH_THE_DEALER = SideBet(
    name="match_the_dealer",
    looks_at="each_with_up_card",
    lines=[
        PayLine(name="suited match", pays=11, same_rank=True, suit="same"),
        PayLine(name="match", pays=4, same_rank=True),
    ],
)

BUSTER = SideBet(
    name="buster",
    looks_at="dealer_hand",
    lines=[
        PayLine(name="bust in 8 or more cards", pays=250, bust=True, min_cards=8),
        PayLine(name="bust in 7 cards", pays=50, bust=True, min_cards=7, max_cards=7),
        PayLine(name="bust in 6 cards", pays=12, bust=True, min_cards=6, max_cards=6),
        PayLine(name="bust in 5 cards", pays=4, bust=True, min_cards=5, max_cards=5),
        PayLine(name="bust in 3 or 4 cards", pays=2, bust=True, min_cards=3, max_cards=4),
    ],
)

OVER_13 = SideBet(
    name="over_13", lines=[PayLine(name="over 13", pays=1, min_total=14, aces_low=True)]
)

UNDER_13 = SideBet(
    name="under_13", lines=[PayLine(name="under 13", pays=1, max_total=12, aces_low=True)]
)

SUPER_SEVENS = SideBet(
    name="super_sevens",
    looks_at="first_three",
    lines=[
        PayLine(name="three suited sevens", pays=5000, ranks="7 7 7", suit="same"),
        PayLine(name="three sevens", pays=500, ranks="7 7 7"),
        PayLine(name="two suited sevens", pays=100, first=2, ranks="7 7", suit="same"),
        PayLine(name="two sevens", pays=50, first=2, ranks="7 7"),
        PayLine(name="a first seven", pays=3, first=1, ranks="7"),
    ],
)

SIDE_BETS: Mapping[str, SideBet] = FrozenMap(
    (bet.name, bet)
    for bet in (
        PERFECT_PAIRS,
        TWENTY_ONE_PLUS_THREE,
        LUCKY_LADIES,
        MATCH_THE_DEALER,
        BUSTER,
        OVER_13,
        UNDER_13,
        SUPER_SEVENS,
    )
)
