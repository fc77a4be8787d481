"""Every condition on cards can be typed, written, checked by the schema and told to players."""

import tomllib
from fractions import Fraction

import pytest
from attrs import evolve
from jsonschema import Draft7Validator

from cardrules import (
    Also,
    Card,
    CustomCard,
    HandClass,
    InvalidRules,
    PayLine,
    SideBet,
    TableRules,
    describe,
    format_rules,
    parse_rules,
    paytable,
)
from cardrules._rules.conditions import CONDITIONS
from cardrules._text.schema import rules_schema
from tests.text.test_round_trip import assert_survives

pytestmark = pytest.mark.filterwarnings("error")

VALIDATOR = Draft7Validator(rules_schema())
DEALER_BUSTS = Also(looks_at="dealer_hand", bust=True)
# What is typed, what it means, and what players are told.
CASES = [
    ("min_cards = 3", {"min_cards": 3}, "(3 or more cards)"),
    ("max_cards = 3", {"max_cards": 3}, "(at most 3 cards)"),
    ("total = 0", {"total": 0}, "(a total of 0)"),
    ('min_total = "14", max_total = 16', {"min_total": 14, "max_total": 16}, "total of 14 to 16"),
    (
        'max_total = 12, aces_low = "yes"',
        {"max_total": 12, "aces_low": True},
        "at most 12 with aces low",
    ),
    ('ranks = "5 4 3 2 A"', {"ranks": "A 2 3 4 5"}, "(A-2-3-4-5)"),
    ('suit = "Hearts"', {"suit": "hearts"}, "(all hearts)"),
    ('only_ranks = ["J", "Q"]', {"only_ranks": "J Q"}, "(each J or Q)"),
    ("contains = 7", {"contains": ["7"]}, "(including 7)"),
    ('contains = "7, AS"', {"contains": ["7", "AS"]}, "(including 7 and AS)"),
    ('contains = [7.0, "AH:golden"]', {"contains": ["7", "AH:golden"]}, "7 and AH:golden"),
    ('Colour = "RED"', {"colour": "red"}, "(all red)"),
    ("same_rank = false", {"same_rank": False}, "(mixed ranks)"),
    ('same-suit = "no"', {"same_suit": False}, "(mixed suits)"),
    ("same_colour = false", {"same_colour": False}, "(both colours)"),
    ("straight = false", {"straight": False}, "(ranks not in a row)"),
    ("soft = false", {"soft": False}, "(hard)"),
    ('bust = false, soft = "any"', {"bust": False}, "(not bust)"),
    ("natural = true", {"natural": True}, "(blackjack)"),
    ("first = 1, ranks = 7", {"first": 1, "ranks": "7"}, "(first card: 7)"),
    ("dealer_natural = false", {"dealer_natural": False}, "if the dealer has no blackjack"),
    (
        'also = { looks_at = "Dealer hand", bust = true }',
        {"also": [DEALER_BUSTS]},
        "(the dealer's last hand: bust)",
    ),
]


def typed(line, pays="2"):
    return (
        'custom_cards = [{ card = "AH:golden" }]\n[[side_bets]]\nname = "bet"\n'
        'looks_at = "Final Hand"\nlines = [{ name = "win", pays = 9, total = 21 },\n'
        f'{{ name = "line", pays = {pays}, {line} }}]'
    )


def line_in(text):
    return parse_rules(text).side_bets[0].lines[-1]


def prose(rules):
    return " ".join(describe(rules).split())


def assert_is_written(rules):
    assert_survives(rules)
    VALIDATOR.validate(tomllib.loads(format_rules(rules, brief=True)))


@pytest.mark.parametrize(("text", "meant", "told"), CASES, ids=[case[0] for case in CASES])
def test_a_condition(text, meant, told):
    rules = parse_rules(typed(text))
    assert rules.side_bets[0].lines[-1] == PayLine(name="line", pays=2, **meant)
    assert told in prose(rules)
    assert_is_written(rules)


def test_no_condition_is_left_out():
    assert {key for _, meant, _ in CASES for key in meant} >= set(CONDITIONS)


@pytest.mark.parametrize(
    ("pays", "ratio", "row", "told"),
    [
        ('"Push"', 0, "push", "is a push"),
        ("0", 0, "push", "is a push"),
        ('"-1:2"', Fraction(-1, 2), "-1:2", "loses 1/2 of the stake"),
        ('"\N{MINUS SIGN}1 to 2"', Fraction(-1, 2), "-1:2", "loses 1/2 of the stake"),
        ("-0.25", Fraction(-1, 4), "-1:4", "loses 1/4 of the stake"),
        ("-1", -1, "-1:1", "loses the stake"),
    ],
)
def test_a_line_that_does_not_win(pays, ratio, row, told):
    rules = parse_rules(typed("total = 13", pays))
    assert rules.side_bets[0].lines[-1].pays == ratio
    assert paytable(rules)[-1] == ("bet: line", row)
    assert f"(a total of 13) {told}." in prose(rules)
    assert_is_written(rules)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('color = "red"', 'write colour = "red"'),
        ("red = true", 'write colour = "red"'),
        ("same_color = false", "write same_colour = false"),
        ("suited = false", "write same_suit = false"),
        ("run = true", "write straight = true"),
        ("hard = true", "write soft = false"),
        ('label = "golden"', 'contains = ["AH:golden"]'),
        ('includes = "AS"', 'write contains = ["AS"]'),
        ('contains = "golden"', '"AH:golden"'),
        ("contains = { 7 = 2 }", '["7", "7"]'),
        ("contians = 7", "did you mean 'contains'?"),
        ("push = true", 'write pays = "push"'),
        ("over = 13", "did you mean 'min_total'?"),
        ('total = "14-16"', "write min_total = 14, max_total = 16"),
        ('looks_at = "dealer_hand"', "also = [{ looks_at"),
        ("dealer_bust = true", "also = [{ looks_at"),
        ("dealer_naturl = true", "did you mean 'dealer_natural'?"),
        ("also = [{ bust = true }]", "also[#1].looks_at: is missing"),
        ('also = [{ looks_at = "dealer_hnd" }]', "did you mean 'dealer_hand'?"),
        ('also = [{ looks_at = "first_two", pays = 3 }]', "only the line itself has it"),
    ],
)
def test_a_near_miss_has_a_way_out(text, words):
    with pytest.raises(InvalidRules) as caught:
        parse_rules(typed(text))
    assert words in str(caught.value)


def test_any_lifts_an_inherited_condition_and_false_reverses_it():
    text = '[[side_bets]]\nextends = "perfect_pairs"\nlines = [{ extends = "coloured pair", %s }]'
    assert line_in(text % 'same_colour = "any"').same_colour is None
    assert line_in(text % "same_colour = false").same_colour is False


def test_totals_in_half_points():
    text = typed('min_total = 6.5, also = [{ looks_at = "dealer_hand", max_total = "5½" }]')
    line = line_in(text)
    assert (line.min_total, line.also[0].max_total) == (13, 11)
    assert "(a total of 6½ or more; the dealer's last hand: a total of at most 5½)" in prose(
        parse_rules(text)
    )
    assert_is_written(parse_rules(text))


@pytest.mark.parametrize("label", ["Lucky, Seven", " padded ", '"quoted"', "\x1b[2J\n"])
def test_any_label_can_be_asked_for(label):
    card = Card("7", "H", label=label)
    bonus = HandClass(name="lucky", pays=2, contains=[card])
    rules = TableRules(custom_cards=[CustomCard(card)], bonuses=[bonus])
    assert_is_written(rules)
    assert prose(rules).isprintable()


def test_players_are_told_how_play_bears_on_a_side_bet():
    line = PayLine(name="line", pays=2, also=[Also(looks_at="final_hand", bust=True)])
    told = prose(TableRules(side_bets=[SideBet(name="bet", looks_at="first_three", lines=[line])]))
    assert "on your first three cards" in told
    assert "If you split, the next card is the third." in told
    assert "If you split, only the first hand counts." in told


def test_a_bonus_is_listed_only_if_it_beats_a_plain_win():
    rules = TableRules(win_pays="19:20", bonuses=[HandClass(name="red", colour="red")])
    assert paytable(rules)[1:] == (("red", "1:1"), ("any other win", "19:20"))
    assert paytable(evolve(rules, win_pays="6:5"))[1:] == (("any other win", "6:5"),)
