"""The slips that a new user makes first, and the numbers that other libraries hand over."""

import numpy as np
import pytest

from cardrules import (
    BLACKJACK,
    Bet,
    IllegalAction,
    InvalidBet,
    InvalidCard,
    InvalidRules,
    PayLine,
    Shoe,
    SideBet,
    deal,
    format_ratio,
    legal_actions,
    new_table,
    play,
    sample_table,
    stack,
    view_of,
    why_not,
)
from tests.engine.helpers import blackjack, position, refused, spades

TABLE = position(BLACKJACK, spades("5T582"))


def test_a_view_or_rules_in_place_of_a_table_and_the_other_way_round():
    view = view_of(TABLE)
    for call in (
        lambda: play(view, "hit"),
        lambda: legal_actions(view),
        lambda: why_not(view, "hit"),
        lambda: stack(view, "AS"),
        lambda: deal(BLACKJACK, 10),
    ):
        with refused(IllegalAction, "not_a_table"):
            call()
    with refused(IllegalAction, "not_a_view"):
        sample_table(TABLE, seed=1)


@pytest.mark.parametrize("step", ["1", 1.0, True])
def test_a_step_that_is_no_int_is_not_called_stale(step):
    with refused(IllegalAction, "invalid_step"):
        play(TABLE, "hit", step=step)


def test_numpy_integers_are_integers():
    n = np.int64
    given = deal(new_table(blackjack(decks=n(2)), seed=n(3), bankrolls={"ann": n(50)}), n(10))
    assert given == deal(new_table(blackjack(decks=2), seed=3, bankrolls={"ann": 50}), 10)
    assert type(given.bankrolls["ann"]) is type(given.rules.decks) is int


def test_bets_and_cards_need_an_owner_and_an_order():
    table = new_table(BLACKJACK, bankrolls={"ann": 50, "bob": 50})
    with refused(InvalidBet, "unknown_player", "player: bet"):
        deal(table, 10)
    with refused(InvalidBet, "invalid_bets", "list"):
        deal(table, {Bet("ann", 10)})
    with refused(InvalidCard, "invalid_card", "in order"):
        Shoe.stacked({"AS", "KH"})


def test_a_ratio_prints_however_it_is_given():
    assert format_ratio(1.5) == format_ratio("6:4") == "3:2"
    with refused(InvalidRules, "invalid_field"):
        format_ratio("evens")


@pytest.mark.parametrize("never", [{"bust": True}, {"total": 22}, {"total": 3}])
def test_a_pay_line_that_two_cards_cannot_make(never):
    line = PayLine(name="never", pays=1, **never)
    with refused(InvalidRules, "contradictory_rules", "can never pay"):
        blackjack(side_bets=[SideBet(name="odd", lines=[line])])


def test_a_straight_of_ranks_that_are_none():
    with refused(InvalidRules, "contradictory_rules", "straight"):
        PayLine(name="never", pays=1, straight=True, ranks="2 9")


def test_too_many_ways_to_count_a_hand():
    three_gaps = {"2": (2, 3), "3": (3, 5), "4": (4, 14)}
    assert blackjack(points=three_gaps).points["3"] == (3, 5)
    with refused(InvalidRules, "invalid_field", "3 different gaps"):
        blackjack(points=three_gaps | {"5": (5, 8)})


def test_only_an_ace_is_a_split_ace():
    rules = blackjack(points={"A": 10}, split_on="value", ranking=())
    assert "hit" in legal_actions(position(rules, spades("K9K92"), "split"))


def test_a_name_that_is_not_unicode():
    assert Bet("Zoë 🂡", 1).player == "Zoë 🂡"
    with refused(InvalidBet, "invalid_player", "surrogate"):
        Bet("\ud83c\udca1", 1)


def test_two_actions_cannot_share_a_word():
    assert blackjack(terms={"hit": "stand", "stand": "hit"}).term("hit") == "stand"
    with refused(InvalidRules, "contradictory_rules", "two actions"):
        blackjack(terms={"hit": "Stand"})
