"""Bankrolls, bets and the calls between rounds, with their bad input."""

from decimal import Decimal
from fractions import Fraction
from types import MappingProxyType

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    Bet,
    IllegalAction,
    InvalidBet,
    InvalidRules,
    Shoe,
    buy_in,
    cash_out,
    change_rules,
    deal,
    legal_actions,
    new_table,
    play,
    rebet,
    view_of,
    why_not,
)
from cardrules.events import BoughtIn, CashedOut, RulesChanged
from cardrules.presets import CASINO
from tests.engine.helpers import blackjack, position, refused, spades

LIMITED = evolve(CASINO, min_bet=2, max_bet=50, chip="0.5", max_boxes=4)


def seated(**bankrolls):
    return new_table(LIMITED, shoe=Shoe.stacked(spades("9" * 40)), bankrolls=bankrolls)


NOT_AMOUNTS = [0, -1, "-1", True, 10.0, float("nan"), "nan", "ten", "1/0", None, b"10", 3j]
NOT_AMOUNTS += [Decimal("NaN"), Decimal("Infinity"), Decimal("1e999999999"), "1e999999999"]
NOT_AMOUNTS += ["1e-999999999", "1e" + "9" * 30, 10**5000, Fraction(1, 10**200), "9" * 10**6]


@pytest.mark.parametrize("amount", NOT_AMOUNTS, ids=range(len(NOT_AMOUNTS)))
def test_something_that_is_no_amount(amount):
    table = seated(ann=100)
    deal(table, {"ann": 10})  # An equal int must not let a float through a cache.
    for call in (
        lambda: deal(table, amount),
        lambda: deal(table, {"ann": amount}),
        lambda: Bet("ann", 10, behind={"bob": amount}),
        lambda: Bet("ann", 10, side={"buster": amount}),
        lambda: buy_in(table, "ann", amount),
    ):
        with refused(InvalidBet, "invalid_amount"):
            call()
    assert table == seated(ann=100)


def test_a_float_is_refused_with_the_fix():
    with refused(InvalidBet, "invalid_amount", '"7.50"'):
        deal(seated(ann=100), 7.5)


@pytest.mark.parametrize("amount", ["7.50", " 7.5", Decimal("7.5"), Fraction(15, 2), "15/2"])
def test_the_ways_to_give_an_amount(amount):
    assert deal(seated(ann=100), amount).bankrolls["ann"] == Fraction(185, 2)


@pytest.mark.parametrize(
    "bets, code",
    [
        ({"ann": "1.5"}, "below_minimum"),
        ({"ann": "50.5"}, "above_maximum"),
        ([Bet("ann", 10, behind={"bob": 1})], "below_minimum"),
        ({"ann": "2.25"}, "not_in_chips"),
        ({"ann": 10, "bob": 21}, "insufficient_funds"),
        ([Bet("bob", 15), Bet("ann", 10, behind={"bob": 6})], "insufficient_funds"),
        ({"zed": 10}, "unknown_player"),
        (10, "unknown_player"),
        ({"": 10}, "invalid_player"),
        ({7: 10}, "invalid_player"),
        ({"x" * 201: 10}, "invalid_player"),
        ({}, "no_bets"),
        ([], "no_bets"),
        ([10], "invalid_bets"),
        ([Bet("ann", 2)] * 4, "too_many_boxes"),
        ([Bet("ann", 2)] * 3 + [Bet("bob", 2)] * 2, "too_many_boxes"),
        (range(10**12), "too_many_boxes"),
        ([Bet("ann", 2, behind=dict.fromkeys("xyz", 2))], "too_many_back_bets"),
        ([Bet("ann", 2, behind={"ann": 2})], "behind_own_box"),
    ],
)
def test_one_bad_bet_refuses_the_deal(bets, code):
    table = seated(ann=100, bob=20)
    with refused(InvalidBet, code):
        deal(table, bets)
    assert table == seated(ann=100, bob=20)


def test_bets_right_at_every_limit():
    bets = [
        Bet("ann", 50, behind={"bob": 18, "cat": 2}),
        Bet("ann", 2),
        Bet("ann", 2),
        Bet("bob", 2),
    ]
    assert deal(seated(ann=54, bob=20, cat=2), bets).bankrolls == dict(ann=0, bob=0, cat=0)  # noqa: C408


def test_a_bare_amount_is_for_the_only_player_or_else_player():
    assert deal(seated(ann=100), 10).turn.player == "ann"
    assert deal(seated(ann=100, player=100), 10).turn.player == "player"
    assert deal(new_table(BLACKJACK, seed=0), 10).boxes[0].owner == "player"


def test_without_bankrolls_nobody_is_refused():
    table = position(BLACKJACK, spades("5T6T2"), "double", bets=10**9)
    assert (table.bankrolls, table.funds_checked) == ({"ann": -2 * 10**9}, False)


def test_calls_that_are_misspelt_repeated_stale_or_out_of_turn():
    table = position(BLACKJACK, spades("22T33T2"), bets={"ann": 10, "bob": 10})
    with refused(IllegalAction, "unknown_action", "did you mean 'stand'"):
        play(table, "stnad")
    with refused(IllegalAction, "unknown_action"):
        play(table, None)
    with refused(IllegalAction, "out_of_turn", "wait for 'ann'"):
        play(table, "hit", player="bob")
    after = play(table, "hit", player="ann", step=1)
    with refused(IllegalAction, "stale_step"):
        play(after, "hit", player="ann", step=1)
    assert (table.step, after.step, why_not(table, "stnad").code) == (1, 2, "unknown_action")


@pytest.mark.parametrize(
    "call",
    [
        lambda table: deal(table, 10),
        rebet,
        lambda table: buy_in(table, "ann", 10),
        lambda table: cash_out(table, "ann"),
        lambda table: change_rules(table, PONTOON),
    ],
)
def test_calls_that_must_wait_for_the_end_of_the_round(call):
    with refused(IllegalAction, "round_in_progress"):
        call(deal(seated(ann=100), 10))


def test_between_rounds():
    table = play(deal(seated(ann=100), 10, step=0), "stand")
    assert (table.turn, legal_actions(table), table.step) == (None, (), 2)
    with refused(IllegalAction, "no_round"):
        play(table, "hit")
    for call in (lambda: deal(table, 10, step=0), lambda: rebet(table, step=1)):
        with refused(IllegalAction, "stale_step"):
            call()
    assert (rebet(table, step=2).results, rebet(table).step) == ((), 3)


def test_rebet_leaves_out_those_who_have_gone():
    bets = [Bet("ann", 10, behind={"bob": 4, "cat": 6}), Bet("bob", 10)]
    table = play(play(deal(seated(ann=50, bob=50, cat=50), bets), "stand"), "stand")
    assert [box.bet for box in rebet(table).boxes] == bets
    assert [box.bet for box in rebet(cash_out(table, "bob")).boxes] == [Bet("ann", 10, {"cat": 6})]
    for idle in (seated(ann=50), cash_out(cash_out(table, "ann"), "bob")):
        with refused(IllegalAction, "nothing_to_rebet"):
            rebet(idle)


def test_buying_in_and_cashing_out():
    table = buy_in(buy_in(seated(), "ann", 10), "ann", "2.5")
    assert (table.bankrolls, table.last_events) == ({"ann": 12.5}, (BoughtIn("ann", 2.5),))
    gone = cash_out(table, "ann")
    assert (gone.bankrolls, gone.last_events) == ({}, (CashedOut("ann", 12.5),))
    with refused(InvalidBet, "unknown_player"):
        cash_out(gone, "ann")


def test_new_rules_keep_the_money_the_step_and_the_last_round():
    before = play(deal(seated(ann=100), 10), "surrender")
    table = change_rules(before, PONTOON)
    assert (table.rules, table.step, table.bankrolls) == (PONTOON, 2, {"ann": 95})
    assert (table.results, table.boxes) == (before.results, before.boxes)
    assert table.last_events == (RulesChanged(LIMITED, PONTOON),)
    assert (sum(view_of(table).unseen.values()), table.shoe.remaining) == (312, 36)
    assert view_of(rebet(table)).dealer.cards == (None, None)


@pytest.mark.parametrize(
    "arguments, error, code",
    [
        ({"rules": "pontoon"}, InvalidRules, "not_rules"),
        ({"seed": 1.5}, InvalidRules, "invalid_seed"),
        ({"seed": True}, InvalidRules, "invalid_seed"),
        ({"shoe": "AS KH"}, InvalidRules, "invalid_shoe"),
        ({"seed": 0, "shoe": Shoe.stacked("AS")}, InvalidRules, "invalid_shoe"),
        ({"bankrolls": {"ann": -1}}, InvalidBet, "invalid_amount"),
        ({"bankrolls": ["ann"]}, InvalidBet, "invalid_bets"),
    ],
)
def test_a_table_that_cannot_be_opened(arguments, error, code):
    with refused(error, code):
        new_table(**{"rules": blackjack()} | arguments)


@pytest.mark.parametrize(
    "bets, saying",
    [
        ({"ann": 1}, "a bet of 1 is too low: bet at least 2"),
        ({"ann": 51}, "a bet of 51 is too high: bet at most 50"),
        ({"ann": "2.25"}, "a bet of 2.25 .* a multiple of 0.50"),
        ({"bob": 21}, "'bob' bets 21 in all and has 20"),
        ({"zed": 10}, "'zed' is not at this table"),
        ({7: 10}, "^7 is not a name"),
        ({"ann": 0}, "^a bet must be more than 0"),
        ([10], "^10 is not a Bet"),
        ([Bet("ann", 2)] * 4, "'ann' bets on 4 boxes: a player may own 3"),
        ([Bet("ann", 2)] * 5, "5 boxes .* has 4"),
        ([Bet("ann", 2, side={"buster": 1})], "does not offer 'buster': add it"),
    ],
)
def test_a_refused_bet_names_the_cause_and_the_way_out(bets, saying):
    with pytest.raises(InvalidBet, match=saying):
        deal(seated(ann=100, bob=20), bets)


@pytest.mark.parametrize(
    "call, saying",
    [
        (lambda table: deal(table, 10), "cannot deal in mid-round: 'ann' must"),
        (rebet, "cannot deal in mid-round"),
        (lambda table: buy_in(table, "ann", 10), "cannot buy in in"),
        (lambda table: cash_out(table, "ann"), "cannot cash out in"),
        (lambda table: change_rules(table, PONTOON), "cannot change the rules in"),
        (lambda table: play(table, "hit", player="bob"), "'bob' cannot act"),
        (lambda table: play(table, "hit", step=7), "for step 7 and the table is at 1"),
    ],
)
def test_a_mistimed_call_is_named(call, saying):
    with pytest.raises(IllegalAction, match=saying):
        call(deal(seated(ann=100), 10))


def test_a_bad_amount_says_whose_it_is():
    with refused(InvalidBet, "invalid_amount", "the bankroll of 'ann' must be 0 or more"):
        seated(ann=-1)
    with refused(InvalidBet, "invalid_amount", "a buy-in must be more than 0"):
        buy_in(seated(), "ann", 0)


def test_a_player_may_be_seated_with_nothing():
    assert seated(ann=0).bankrolls == {"ann": 0}


def test_the_longest_name():
    assert buy_in(seated(), "x" * 200, 5).bankrolls == {"x" * 200: 5}


def test_bets_as_any_mapping_or_one_bet():
    table = seated(ann=100, bob=100)
    expected = deal(table, {"ann": 10})
    assert deal(table, MappingProxyType({"ann": 10})) == deal(table, Bet("ann", 10)) == expected


def test_a_bankroll_that_becomes_whole_is_an_int():
    assert type(buy_in(seated(ann="0.5"), "ann", "0.5").bankrolls["ann"]) is int
