"""The draw table and every wager, on known cards."""

from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from cardrules import Also, InvalidRules, Outcome
from cardrules.baccarat import (
    DRAGON_TIGER,
    EZ_BACCARAT,
    NO_COMMISSION,
    PUNTO_BANCO,
    BaccaratRules,
    CoupLine,
    PayTable,
)
from tests.baccarat.coups import coup
from tests.engine.helpers import refused

RANK_OF = "KA23456789"


def banker_draws(total, third):
    """The draw table, as casinos print it."""
    if third is None:
        return total <= 5
    rows = {3: third != 8, 4: 2 <= third <= 7, 5: 4 <= third <= 7, 6: third in (6, 7)}
    return total <= 2 or rows.get(total, False)


def test_the_draw_table():
    for player, banker, third in product(range(10), repeat=3):
        table = coup(f"{RANK_OF[player]}{RANK_OF[banker]}KQ{RANK_OF[third]}2")
        natural = max(player, banker) >= 8
        player_draws = not natural and player <= 5
        draws = not natural and banker_draws(banker, third if player_draws else None)
        assert [len(hand.cards) for hand in table.hands.values()] == [2 + player_draws, 2 + draws]
        totals = (
            (player + third * player_draws) % 10,
            (banker + draws * (2 if player_draws else third)) % 10,
        )
        assert (table.hands["player"].total, table.hands["banker"].total) == totals
        assert table.winner == (
            None if totals[0] == totals[1] else "player" if totals[0] > totals[1] else "banker"
        )


@pytest.mark.parametrize(
    ("rules", "wager", "cards", "pays"),
    [
        (PUNTO_BANCO, "player", "97KK", 1),
        (PUNTO_BANCO, "player", "79KK", -1),
        (PUNTO_BANCO, "player", "77KK", 0),
        (PUNTO_BANCO, "banker", "79KK", Fraction(19, 20)),
        (PUNTO_BANCO, "banker", "77KK", 0),
        (PUNTO_BANCO, "tie", "77KK", 8),
        (NO_COMMISSION, "banker", "67KK", 1),
        (NO_COMMISSION, "banker", "56KKK", Fraction(1, 2)),
        (NO_COMMISSION, "banker", "45KKK", 1),
        (NO_COMMISSION, "banker", "66KK", 0),
        (EZ_BACCARAT, "banker", "67KK", 1),
        (EZ_BACCARAT, "banker", "64KK3", 0),
        (EZ_BACCARAT, "banker", "64KK4", 1),
        (EZ_BACCARAT, "banker", "84KK", -1),
        (PUNTO_BANCO, "player_pair", "494K", 11),
        (PUNTO_BANCO, "player_pair", "K9QK", -1),
        (PUNTO_BANCO, "banker_pair", "7KKK5", 11),
        (PUNTO_BANCO, "either_pair", "4444", 5),
        (PUNTO_BANCO, "either_pair", "94K4", 5),
        (PUNTO_BANCO, "either_pair", "99KK", -1),
        (PUNTO_BANCO, "player_bonus", "9KKQ", 1),
        (PUNTO_BANCO, "player_bonus", "88KK", 0),
        (PUNTO_BANCO, "player_bonus", "77KK", -1),
        (PUNTO_BANCO, "player_bonus", "KKQQ9K", 30),
        (PUNTO_BANCO, "player_bonus", "73KKK", 1),
        (PUNTO_BANCO, "player_bonus", "74KKK", -1),
        (PUNTO_BANCO, "banker_bonus", "K7QKK", 6),
        (PUNTO_BANCO, "dragon_7", "64KK3", 40),
        (PUNTO_BANCO, "dragon_7", "74KK3", -1),
        (PUNTO_BANCO, "panda_8", "57KK3", 25),
        (PUNTO_BANCO, "lucky_6", "56KKK", 12),
        (PUNTO_BANCO, "lucky_6", "22KKK4", 20),
        (PUNTO_BANCO, "big", "57KK3", Fraction(27, 50)),
        (PUNTO_BANCO, "small", "57KK3", -1),
        (PUNTO_BANCO, "small", "77KK", Fraction(3, 2)),
        (DRAGON_TIGER, "dragon", "KQ", 1),
        (DRAGON_TIGER, "tiger", "A2", 1),
        (DRAGON_TIGER, "dragon", "99", Fraction(-1, 2)),
        (DRAGON_TIGER, "tie", "9S 9H", 8),
        (DRAGON_TIGER, "suited_tie", "9S 9S", 50),
        (DRAGON_TIGER, "suited_tie", "9S 9H", -1),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_what_a_wager_pays(rules, wager, cards, pays):
    table = coup(cards, {wager: 10}, rules, ann=10)
    [result] = table.results
    assert (table.shoe.remaining, result.net, table.bankrolls["ann"]) == (
        0,
        10 * pays,
        10 + 10 * pays,
    )
    assert result.outcome is (Outcome.WIN if pays > 0 else Outcome.LOSE if pays else Outcome.PUSH)


def test_commission_is_exact_or_rounds_down_to_the_chip():
    nets = [
        coup("79KK", {"banker": 5}, evolve(PUNTO_BANCO, chip=chip)).results[0].net
        for chip in (None, "0.50", 1)
    ]
    assert nets == [4.75, 4.5, 4]


def test_a_side_bet_of_ones_own_can_ask_about_both_hands():
    line = CoupLine(
        name="red nine over eight",
        pays=200,
        natural=True,
        total=9,
        colour="red",
        also=[Also(looks_at="player", total=8)],
    )
    rules = evolve(PUNTO_BANCO, side_bets=[PayTable(name="mine", looks_at="banker", lines=[line])])
    assert coup("8S 9H KS KD", {"mine": 1}, rules).results[0].net == 200
    assert coup("7S 9H KS KD", {"mine": 1}, rules).results[0].net == -1


def test_points_need_every_rank_so_that_none_falls_back_to_another_games():
    with refused(InvalidRules, "invalid_field", "every rank"):
        evolve(DRAGON_TIGER, points={"A": 14})
    assert (
        coup("AK", rules=evolve(DRAGON_TIGER, points={**DRAGON_TIGER.points, "A": 14})).winner
        == "dragon"
    )


def with_line(looks_at="banker", **conditions):
    line = CoupLine(name="l", pays=1, **conditions)
    return BaccaratRules(side_bets=[PayTable(name="b", looks_at=looks_at, lines=[line])])


@pytest.mark.parametrize(
    ("build", "saying"),
    [
        (lambda: with_line("bank"), "did you mean 'banker'"),
        (lambda: with_line(winner="dragon"), "no winner 'dragon'"),
        (lambda: with_line(winner="tie", wins_by=[1]), "drop wins_by"),
        (lambda: with_line(min_cards=4), "never has"),
        (lambda: with_line(bust=True), "bust"),
        (lambda: with_line(total=12), "below 10"),
        (lambda: with_line("all", total=7), "only a hand has"),
        (lambda: with_line(contains=["AH:golden"]), "custom card"),
        (
            lambda: BaccaratRules(hands=["dragon", "tiger"]),
            "'player' is ready-made for punto banco's hands",
        ),
        (lambda: BaccaratRules(wagers=["tie", "tie"]), "two wagers"),
        (lambda: BaccaratRules(decks=1, ranks="A 2 3 4 5 6 7"), "may not last"),
        (lambda: BaccaratRules(chip=5, max_bet=4), "allows no bet"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(build, saying):
    with refused(InvalidRules, "contradictory_rules", saying):
        build()
