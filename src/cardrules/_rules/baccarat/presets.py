"""The ready-made games."""

from collections.abc import Mapping
from functools import partial

from cardrules._rules.baccarat.pay_table import TIE, CoupLine, PayTable
from cardrules._rules.baccarat.ready_made import bet_on
from cardrules._rules.baccarat.rules import BaccaratRules
from cardrules._values.cards import RANKS
from cardrules._values.frozen_map import FrozenMap

_wins = partial(CoupLine, winner="banker", pays=1)


def _with_banker_lines(name: str, *lines: CoupLine) -> BaccaratRules:
    tie = CoupLine(name="a tie", pays="push", winner=TIE)
    banker = PayTable(name="banker", looks_at="banker", lines=[*lines, tie])
    return BaccaratRules(name=name, wagers=["player", banker, "tie"])


PUNTO_BANCO = BaccaratRules()
"""The usual casino game, with 5% commission on the banker."""

NO_COMMISSION = _with_banker_lines(
    "No-commission baccarat",
    _wins(name="a banker win with 7 or more", min_total=7),
    _wins(name="a banker win with 6", total=6, pays="1:2"),
    _wins(name="a banker win with 5 or less", max_total=5),
)
"""The banker pays even money, but half for a win with 6."""

EZ_BACCARAT = _with_banker_lines(
    "EZ baccarat",
    _wins(name="a banker win with 8 or 9", min_total=8),
    _wins(name="a banker win with a two-card 7", total=7, max_cards=2),
    _wins(name="a banker win with a three-card 7", total=7, min_cards=3, pays="push"),
    _wins(name="a banker win with 6 or less", max_total=6),
)
"""The banker pays even money, but a win with a three-card 7 is a push."""

DRAGON_TIGER = BaccaratRules(
    name="Dragon Tiger",
    hands=("dragon", "tiger"),
    points={rank: face for face, rank in enumerate(RANKS, 1)},
    totals_wrap_at=None,
    cards_dealt=1,
    naturals=(),
    player_draws_on=(),
    banker_draws_on=(),
    banker_draws_against={},
    wagers=[bet_on("dragon", tie="-1:2"), bet_on("tiger", tie="-1:2"), "tie"],
    side_bets=[
        PayTable(
            name="suited_tie",
            lines=[CoupLine(name="a suited tie", pays=50, winner=TIE, same_suit=True)],
        )
    ],
)
"""One card each, from the ace up to the king, and the higher wins."""

PRESETS: Mapping[str, BaccaratRules] = FrozenMap(
    {
        "punto_banco": PUNTO_BANCO,
        "no_commission": NO_COMMISSION,
        "ez_baccarat": EZ_BACCARAT,
        "dragon_tiger": DRAGON_TIGER,
    }
)
