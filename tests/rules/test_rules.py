"""Building rules: what is accepted, and how the rest is refused."""

import pickle
from fractions import Fraction
from itertools import count
from math import comb

import numpy as np
import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    NATURAL,
    PONTOON,
    Action,
    Bet,
    CustomCard,
    HandClass,
    InvalidRules,
    PayLine,
    SideBet,
    TableRules,
)
from cardrules._rules import contradictions
from cardrules.presets import PRESETS, SEVEN_AND_A_HALF, SNACKJACK, SPANISH_21
from tests.engine.helpers import blackjack


def faulty_fields(build, **fields):
    with pytest.raises(InvalidRules) as caught:
        build(**fields)
    assert all(problem.field in str(caught.value) for problem in caught.value.problems)
    return [problem.field for problem in caught.value.problems]


@pytest.mark.parametrize(
    "field, values",
    {
        "decks": [0, 101, 6.5, 6.0, True, np.True_, np.array([6, 6]), "6", 10**5000],
        "penetration": [-0.1, 75, "most", float("nan"), None],
        "insurance": ["false", 1, None],
        "hole_card": ["peak", None, 1],
        "natural_pays": [0, "3:0", "-3:2", "1e999999999", True, "3:2:1", float("inf")],
        "min_bet": [0, 1.5, None],
        "double_on": ["9-11", 9, [9.5], count(1)],
        "ranks": ["A 2 X", [], {"A": -1}, {"T": 1, "10": 1}, {"A": 10**9}],
        "points": [{"A": [1, 2, 3]}, {"A": 0}, {"A": []}, [1, 11]],
        "ranking": ["natural", ["naturl"], [3], {NATURAL}],
        "side_bets": [["lucky"]],
        "terms": [{"hit": ""}, ["hit"], {"hti": "twist"}],
        "name": ["", "two\nlines", "\x1b[2J", 21],
    }.items(),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_field(field, values):
    for value in values:
        assert faulty_fields(TableRules, **{field: value}) == [field]


def bonus(**conditions):
    return {"bonuses": [HandClass(name="odd", **conditions)]}


def side(**conditions):
    return {"side_bets": [SideBet(name="odd", lines=[PayLine(name="odd", pays=1, **conditions)])]}


@pytest.mark.parametrize(
    "fields, blamed",
    [
        ({"insurance": True, "dealer_up_cards": 2}, "insurance"),
        ({"hole_card": "none", "dealer_up_cards": 0}, "hole_card"),
        ({"min_bet": 10, "max_bet": 5}, "min_bet"),
        ({"min_bet": 6, "max_bet": 9, "chip": 5}, "chip"),
        ({"min_stand_total": 22}, "min_stand_total"),
        ({"dealer_stands_on": 22}, "dealer_stands_on"),
        ({"dealer_pushes_on": 21}, "dealer_pushes_on"),
        ({"face_down": True, "max_back_bets": 1}, "face_down"),
        ({"face_down": True, "surrender": "early"}, "face_down"),
        ({"points": {"K": 22}}, "points"),
        ({"decks": 1, "ranks": "A K K"}, "ranks"),
        ({"decks": 1, "burn_cards": 49}, "burn_cards"),
        ({"target": 31}, "ranking"),
        ({"ranking": [NATURAL, NATURAL]}, "ranking"),
        ({"ranking": [evolve(NATURAL, pays=2)]}, "ranking"),
        ({"bonuses": [NATURAL]}, "bonuses"),
        (bonus(total=22), "bonuses"),
        (bonus(min_cards=22), "bonuses"),
        (bonus(min_cards=12, total=11), "bonuses"),
        (bonus(max_cards=2, total=3), "bonuses"),
        (bonus(ranks="K K K"), "bonuses"),
        (bonus(ranks="7 7 7", total=20), "bonuses"),
        (bonus(ranks="10 10") | {"ranks": SPANISH_21.ranks}, "bonuses"),
        (bonus(ranks="A K", suit="clubs") | {"ranks": "A A A K K K K"}, "bonuses"),
        ({"side_bets": ["buster", "buster"]}, "side_bets"),
        ({"side_bets": ["21+3"], "dealer_up_cards": 0}, "side_bets"),
        (side(total=30), "side_bets"),
        (side(total=20, bust=True), "side_bets"),
        (side(ranks="7 7", total=15), "side_bets"),
    ],
)
def test_a_contradiction(fields, blamed):
    assert faulty_fields(TableRules, **fields) == [blamed]


def test_every_problem_is_named_at_once():
    fields = {
        "decks": 0,
        "ties": "house",
        "insurance": True,
        "dealer_up_cards": 0,
        "max_bet": "0.5",
    }
    assert faulty_fields(TableRules, **fields) == ["decks", "ties", "insurance", "min_bet"]


@pytest.mark.parametrize(
    "fields",
    [
        {"resplit_aces": True, "max_hands": 1},
        {"decks": None, "penetration": 1, "burn_cards": 500},
        {"decks": 1, "burn_cards": 48},
        {"min_bet": 5, "max_bet": 5, "chip": 5},
        {"min_stand_total": 21, "dealer_stands_on": 21},
        bonus(min_cards=21),
        bonus(ranks="7 7 7", suit="spades") | {"decks": 1},
    ],
)
def test_idle_and_borderline_rules_are_no_contradiction(fields):
    assert evolve(TableRules(**fields)) == TableRules(**fields) != BLACKJACK


def test_malformed_classes_and_side_bets():
    assert faulty_fields(HandClass, name="x", min_cards=5, max_cards=4) == ["min_cards"]
    assert faulty_fields(HandClass, name="x", ranks="2") == ["ranks"]
    assert faulty_fields(HandClass, name="x", ranks="2 2", min_cards=3) == ["ranks"]
    assert faulty_fields(HandClass, name="x", suit="same", same_suit=False) == ["same_suit"]
    assert faulty_fields(HandClass, name="", suit="stars") == ["name", "suit"]
    assert faulty_fields(PayLine, name="x", pays=1, same_rank=True, straight=True) == ["same_rank"]
    three = PayLine(name="x", pays=1, ranks="7 7 7")
    assert faulty_fields(SideBet, name="main", lines=[three]) == ["name", "lines"]
    assert faulty_fields(SideBet, name="x", lines=[], min_bet=5, max_bet=4) == ["lines", "min_bet"]


@pytest.mark.parametrize(
    ("reachable", "unreachable"),
    [
        ({"min_total": 21}, {"min_total": 22}),
        ({"first": 1, "total": 11}, {"first": 1, "total": 12}),
        ({"first": 2, "max_total": 4}, {"first": 2, "max_total": 3}),
        ({"contains": "KS"}, {"contains": "10S"}),
        ({"contains": "AH"}, {"contains": "AH:golden"}),
    ],
)
def test_conditions_that_no_cards_meet_are_refused(reachable, unreachable):
    def asking(conditions):
        bet = SideBet(name="x", lines=[PayLine(name="x", pays=2, **conditions)])
        return {"bonuses": [HandClass(name="y", pays=2, **conditions)], "side_bets": [bet]}

    ranks = "A 2 3 4 5 6 7 8 9 J Q K " * 4
    assert TableRules(ranks=ranks, **asking(reachable)).bonuses
    assert faulty_fields(TableRules, ranks=ranks, **asking(unreachable)) == ["bonuses", "side_bets"]


def test_equal_rules_have_one_form():
    spelt = blackjack(
        natural_pays="6 to 5", double_on=range(9, 12), penetration=0.75, min_bet="2.0"
    )
    exact = blackjack(
        natural_pays=Fraction(6, 5), double_on={11, 10, 9}, penetration="3/4", min_bet=2
    )
    assert (spelt, hash(spelt)) == (exact, hash(exact))
    assert blackjack(ranking=["natural"], points={"A": (11, 1)}) == BLACKJACK == TableRules()
    assert evolve(SNACKJACK, ranks={"3": 4, "2": 2, "a": 2}) == SNACKJACK


class Six:
    def __index__(self):
        return 6


@pytest.mark.parametrize("six", [np.int64(6), np.uint8(6), np.array(6), Six()])
def test_any_kind_of_integer_is_a_plain_one(six):
    def build(n):
        numbers = {"max_hands": n, "min_bet": n, "natural_pays": n, "double_on": [n]}
        return blackjack(**numbers, points={"K": n}, **bonus(ranks=[n, n])), Bet("ann", n)

    assert repr(build(six)) == repr(build(6))


def test_a_fraction_of_numpy_integers_cannot_overflow():
    assert blackjack(min_bet=Fraction(np.int8(99), np.int8(2))).min_bet * 100 == 4950


def test_terms():
    words = [Action.HIT, "split", NATURAL, "five_card_trick"]
    assert list(map(PONTOON.term, words)) == ["twist", "split", "pontoon", "five-card trick"]
    assert BLACKJACK.term(NATURAL) == "blackjack"


def test_rules_print_only_what_was_changed():
    assert repr(blackjack(decks=8)) == "TableRules(decks=8)"
    assert len({rules.name for rules in PRESETS.values()}) == len(PRESETS)


@pytest.mark.parametrize(
    "field", ["dealer_stands_on", "min_stand_total", "banker_min_stand_total", "banker_stops_on"]
)
def test_a_total_in_whole_points_is_refused_where_rules_count_halves(field):
    with pytest.raises(InvalidRules, match=f'write {field}=12; for 3, write {field}="3"'):
        evolve(SEVEN_AND_A_HALF, **{field: 6})
    assert getattr(evolve(SEVEN_AND_A_HALF, **{field: 12}), field) == 12
    low = evolve(SEVEN_AND_A_HALF, **{field: "2½"})
    assert getattr(evolve(low, decks=2), field) == 5
    assert f"{field}='2½'" in repr(low)
    assert evolve(pickle.loads(pickle.dumps(low)), decks=1) == low


def test_an_inherited_total_is_never_in_doubt():
    assert evolve(SEVEN_AND_A_HALF, target=21).dealer_stands_on == 10


@pytest.mark.parametrize("cls", [TableRules, HandClass, SideBet, PayLine, CustomCard])
def test_a_subclass_is_refused(cls):
    with pytest.raises(InvalidRules, match=f"{cls.__name__} cannot be subclassed"):
        type("Mine", (cls,), {})


def test_pay_lines_share_one_count_of_the_totals_that_three_cards_make(monkeypatch):
    counted = []
    total_of = contradictions.total_of
    monkeypatch.setattr(contradictions, "total_of", lambda *a: counted.append(a) or total_of(*a))
    lines = [PayLine(name=str(total), total=total, pays=2) for total in range(10, 30)]
    bets = [SideBet(name=name, looks_at="first_two_and_up_card", lines=lines) for name in "ab"]
    TableRules(side_bets=bets)
    assert len(counted) == comb(13 + 2, 3)
