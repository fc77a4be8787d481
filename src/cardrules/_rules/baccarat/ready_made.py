"""The wagers that baccarat tables commonly offer."""

from collections.abc import Mapping
from functools import partial

from cardrules._rules.baccarat.pay_table import TIE, CoupLine, PayTable
from cardrules._rules.conditions import Also
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import RatioLike


def bet_on(hand: str, pays: RatioLike = 1, tie: RatioLike = "push") -> PayTable:
    wins = CoupLine(name=f"a {hand} win", pays=pays, winner=hand)
    return PayTable(name=hand, lines=[wins, CoupLine(name="a tie", pays=tie, winner=TIE)])


def _one_line(name: str, line: CoupLine, looks_at: str = "all") -> PayTable:
    return PayTable(name=name, looks_at=looks_at, lines=[line])


def _bonus(hand: str) -> PayTable:
    wins = partial(CoupLine, winner=hand)
    lines = [
        wins(name=f"a win by {margin}", pays=pays, wins_by=[margin], natural=False)
        for margin, pays in {9: 30, 8: 10, 7: 6, 6: 4, 5: 2, 4: 1}.items()
    ]
    lines.append(wins(name="a win with a natural", pays=1, natural=True))
    lines.append(CoupLine(name="a tie of naturals", pays="push", winner=TIE, natural=True))
    return PayTable(name=f"{hand}_bonus", looks_at=hand, lines=lines)


_HANDS = "player", "banker"
_PAIR = CoupLine(name="a pair", pays=11, first=2, same_rank=True)
_banker_wins = partial(CoupLine, winner="banker")

WAGERS: Mapping[str, PayTable] = FrozenMap(
    (wager.name, wager)
    for wager in (
        bet_on("player"),
        bet_on("banker", pays="19:20"),
        _one_line(TIE, CoupLine(name="a tie", pays=8, winner=TIE)),
    )
)

SIDE_BETS: Mapping[str, PayTable] = FrozenMap(
    (wager.name, wager)
    for wager in (
        *(_one_line(f"{hand}_pair", _PAIR, hand) for hand in _HANDS),
        PayTable(
            name="either_pair",
            lines=[
                CoupLine(
                    name=f"a {hand} pair",
                    pays=5,
                    also=[Also(looks_at=hand, first=2, same_rank=True)],
                )
                for hand in _HANDS
            ],
        ),
        *map(_bonus, _HANDS),
        _one_line(
            "dragon_7",
            _banker_wins(name="a banker win with a three-card 7", pays=40, total=7, min_cards=3),
            "banker",
        ),
        _one_line(
            "panda_8",
            CoupLine(
                name="a player win with a three-card 8",
                pays=25,
                winner="player",
                total=8,
                min_cards=3,
            ),
            "player",
        ),
        PayTable(
            name="lucky_6",
            looks_at="banker",
            lines=[
                _banker_wins(
                    name="a banker win with a three-card 6", pays=20, total=6, min_cards=3
                ),
                _banker_wins(name="a banker win with a two-card 6", pays=12, total=6, max_cards=2),
            ],
        ),
        _one_line("big", CoupLine(name="five or six cards", pays="27:50", min_cards=5)),
        _one_line("small", CoupLine(name="four cards", pays="3:2", min_cards=4, max_cards=4)),
    )
)
