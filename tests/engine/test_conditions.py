"""Conditions on cards, in hand classes, bonuses and side bets."""

from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from cardrules import (
    Also,
    Bet,
    Card,
    CustomCard,
    HandClass,
    InvalidRules,
    Outcome,
    PayLine,
    SideBet,
    explain,
    play,
    score,
    view_of,
)
from cardrules._rules.conditions import CONDITIONS
from tests.engine.helpers import blackjack, position, refused, spades

GOLDEN = [CustomCard("AH:golden")]

# Each is some conditions, a hand that meets them, and hands that just miss.
CASES = [
    ({"min_cards": 3, "max_cards": 4}, "2S 3S 4S", ["2S 3S", "2S 2S 2S 2S 2S"]),
    ({"total": 17}, "AS 6H", ["AS 7H"]),
    ({"min_total": 14, "max_total": 16}, "KS 4H", ["KS 3H", "KS 7H"]),
    ({"max_total": 12, "aces_low": True}, "AS KH", ["3S KH"]),
    ({"ranks": "A 2 3 4 5"}, "5S 2H AD 4C 3S", ["AS 2H 3D 4C", "AS 2H 3D 4C 5S 2S"]),
    ({"suit": "hearts"}, "2H 3H 4H 5H", ["2H 3H 4H 5D"]),
    ({"suit": "same"}, "2C 3C 4C 5C", ["2C 3C 4C 5S"]),
    ({"only_ranks": "2 3"}, "2S 3H 3D", ["2S 3H 4D"]),
    ({"contains": ["7", "7"]}, "7S 2H 7D", ["7S 2H"]),
    ({"contains": ["A", "AS"]}, "AS 2H AD", ["AS 2H", "AD AH"]),
    ({"contains": ["AH:golden"]}, "9S AH:golden", ["9S AH"]),
    ({"contains": ["AH", "AH:golden"]}, "AH:golden AH:golden", ["AH:golden AD"]),
    ({"colour": "red"}, "2H 3D 4H", ["2H 3D 4S", "2S 3C"]),
    ({"same_rank": True}, "4S 4H 4D", ["KS QS"]),
    ({"same_rank": False}, "4S 4H 5D", ["4S 4H 4D"]),
    ({"same_suit": True}, "4S 5S", ["4S 5C"]),
    ({"same_suit": False}, "4S 5S 6C", ["4S 5S"]),
    ({"same_colour": True}, "4S 5C", ["4S 5H"]),
    ({"same_colour": False}, "7S 7H", ["7D 7H"]),
    ({"straight": True}, "5S 3H 4D 2C", ["5S 3H 2C", "3S 4H 4D 5C"]),
    ({"straight": True, "min_cards": 3}, "QS KD AH", ["KS 2D AH"]),
    ({"straight": False}, "5S 3H", ["5S 3H 4D"]),
    ({"soft": True}, "AS 6H", ["AS 6H KD"]),
    ({"soft": False, "bust": False}, "AS 6H KD", ["AS 6H"]),
    ({"natural": False, "total": 21}, "7S 7H 7D", ["AS KH"]),
    ({"first": 1, "ranks": "7"}, "7S 2H", ["2H 7S"]),
    ({"first": 2, "total": 9, "same_suit": True}, "4S 5S KH", ["4S 5H KS", "4S 2S 3S"]),
    ({"first": 3}, "2S 3S 4S 5S", ["2S 3S"]),
]


def test_every_condition_has_a_case():
    assert {name for conditions, _, _ in CASES for name in conditions} == set(CONDITIONS)


def side_result(rules, bet, cards, actions="", stake=2):
    bets = [Bet("ann", 10, side={bet if isinstance(bet, str) else bet.name: stake})]
    table = position(evolve(rules, side_bets=[bet]), cards, actions, bets=bets)
    return next((each for each in table.results if each.wager != "main"), None)


@pytest.mark.parametrize(("conditions", "meets", "misses"), CASES, ids=str)
def test_a_bonus_and_a_side_bet_read_the_conditions_alike(conditions, meets, misses):
    bonus = HandClass(name="it", pays=5, **conditions)
    bet = SideBet(
        name="it", looks_at="final_hand", lines=[PayLine(name="it", pays=5, **conditions)]
    )
    rules = blackjack(custom_cards=GOLDEN, auto_stand="never")
    for hand in meets, *misses:
        assert (score(evolve(rules, bonuses=[bonus]), hand).hand_class == bonus) == (hand is meets)
        first, second, *drawn = hand.split()
        is_natural = not drawn and score(rules, hand).total == 21
        actions = "hit " * len(drawn) + ("" if is_natural else "stand")
        result = side_result(rules, bet, [first, "9C", second, "9D", *drawn], actions)
        assert result.net == (10 if hand is meets else -2)


def test_the_dealer_can_hold_a_class_with_any_condition():
    flush = HandClass(name="flush", same_suit=True, min_cards=3, dealer_too=True)
    rules = blackjack(ranking=["natural", flush])
    assert position(rules, "KS 2H QS 6H 9H", "stand").results[0].reason == "dealer_class"
    assert position(rules, "KS 2H QS 6H 9D", "stand").results[0].reason == "higher_total"


def test_a_plain_win_pays_win_pays_and_a_class_its_own():
    rules = blackjack(win_pays="19:20")
    table = position(rules, spades("T9T9"), "stand", bets=20)
    assert table.results[0].net == 19
    assert explain(view_of(table), table.results[0]).endswith("; a win pays 19:20.")
    assert position(rules, spades("A9T9"), bets=20).results[0].net == 30
    assert position(rules, spades("T989"), "stand", bets=20).results[0].net == 0


def test_over_and_under_13_count_aces_low_and_both_lose_a_13():
    def nets(first, second):
        cards = spades(f"{first}9{second}9")
        return [
            side_result(blackjack(), bet, cards, stake=1).net for bet in ("over_13", "under_13")
        ]

    low = dict(zip("A23456789TK", [*range(1, 11), 10], strict=True))
    for first, second in product(low, repeat=2):
        total = low[first] + low[second]
        assert nets(first, second) == [1 if total > 13 else -1, 1 if total < 13 else -1]


@pytest.mark.parametrize(
    ("cards", "actions", "pays"),
    [
        ("7S 9H KD 9C", "stand", 3),
        ("KD 9H 7S 9C", "stand", -1),
        ("7S 9H 7D 9C", "stand", 50),
        ("7S 9H 7S 9C 2S", "hit stand", 100),
        ("7S 9H 7S 9C 7D", "hit", 500),
        ("7S 9H 7S 9C 7S KD KH", "split stand stand", 5000),
        ("7S 9H 7S 9C KD 7S", "split stand stand", 100),
        ("7S KH 7D AC 7S", "", 50),
    ],
)
def test_super_sevens(cards, actions, pays):
    assert side_result(blackjack(), "super_sevens", cards, actions, stake=1).net == pays


def test_a_bet_on_later_cards_waits_until_they_can_be_seen():
    rules = blackjack(face_down=True, side_bets=["super_sevens"])
    bets = [Bet("ann", 10, side={"super_sevens": 1}), Bet("bob", 10)]
    table = position(rules, "7S 5D 9H KD 6D 9C", "stand", bets=bets)
    assert (table.turn.player, table.results) == ("bob", ())
    assert play(table, "stand").results[0].net == 3


def test_a_line_can_ask_about_the_box_and_the_dealer_together():
    natural = Also(looks_at="first_two", natural=True)
    both = PayLine(name="both", pays=100, bust=True, also=[natural])
    bet = SideBet(
        name="b", looks_at="dealer_hand", lines=[both, PayLine(name="bust", pays=2, bust=True)]
    )
    assert side_result(blackjack(), bet, spades("A6KTT")).net == 200
    assert side_result(blackjack(), bet, spades("96KTT"), "stand").net == 4
    assert side_result(blackjack(), bet, spades("A6KT2")).net == -2


@pytest.mark.parametrize(
    ("cards", "outcome", "net", "saying"),
    [
        ("9S 9H 8D 9C", Outcome.PUSH, 0, "Seventeen is a push."),
        ("9S 9H 7D 9C", Outcome.LOSE, -1, "Sixteen loses 1/2 of the stake."),
    ],
)
def test_a_line_can_push_or_lose_a_part(cards, outcome, net, saying):
    lines = [
        PayLine(name="twenty", pays=5, total=20),
        PayLine(name="seventeen", pays="push", total=17),
        PayLine(name="sixteen", pays=Fraction(-1, 2), total=16),
    ]
    rules = blackjack(side_bets=[SideBet(name="b", lines=lines)])
    table = position(rules, cards, bets=[Bet("ann", 10, side={"b": 2})])
    [result] = table.results
    assert (result.outcome, result.net) == (outcome, net)
    assert explain(view_of(table), result) == saying


def line(**conditions):
    return PayLine(**{"name": "l", "pays": 1} | conditions)


@pytest.mark.parametrize(
    ("build", "saying"),
    [
        (lambda: line(min_total=9, max_total=8), "above max_total"),
        (lambda: line(total=7, min_total=8), "outside"),
        (lambda: line(aces_low=True), "how a total is counted"),
        (lambda: line(first=2, ranks="7 7 7"), "needs 3 cards"),
        (lambda: line(contains="7 7 7", max_cards=2), "needs 3 cards"),
        (lambda: line(suit="hearts", colour="black"), "not that of hearts"),
        (lambda: line(colour="red", same_colour=False), "cannot be false"),
        (lambda: line(ranks="7 7", same_rank=False), "cannot be false"),
        (lambda: line(ranks="7 8", straight=False), "cannot hold"),
        (lambda: HandClass(name="h", bust=True), "no class"),
        (lambda: HandClass(name="h", ranks="A"), "use contains"),
        (lambda: SideBet(name="b", lines=[line(pays="push")]), "none of them wins"),
        (lambda: SideBet(name="b", lines=[line(first=3)]), "never match the 2 cards"),
        (lambda: SideBet(name="b", lines=[line(also=[Also(looks_at="dealer")])]), "dealer_hand"),
        (lambda: blackjack(bonuses=[HandClass(name="h", contains=[Card("AH:gold")])]), "no card"),
        (lambda: blackjack(side_bets=[SideBet(name="b", lines=[line(min_total=22)])]), "never pay"),
    ],
)
def test_conditions_that_no_cards_can_meet_are_refused(build, saying):
    with refused(InvalidRules, "contradictory_rules", saying):
        build()


@pytest.mark.parametrize(
    "conditions", [{"pays": -2}, {"contains": ["7x"]}, {"contains": {"7": 2}}, {"same_rank": "no"}]
)
def test_a_bad_value_is_refused(conditions):
    with refused(InvalidRules, "invalid_field"):
        line(**conditions)
