"""Custom cards in rules files."""

import json
import re
import tomllib

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    Card,
    CustomCard,
    HandClass,
    InvalidRules,
    PayLine,
    SideBet,
    describe,
    format_rules,
    parse_rules,
    review_rules,
)
from cardrules.presets import SEVEN_AND_A_HALF
from tests.text.test_round_trip import assert_survives
from tests.text.test_schema import VALIDATOR

PAIR = PayLine(name="pair", same_rank=True, pays=5)
JOKERS = """
[[custom_cards]]
card = "JS:joker"      # a face and a label
points = [0]
copies = 2
"""


def joker(line):
    return f'[[custom_cards]]\ncard = "JS:joker"\n{line}'


def problem(text):
    with pytest.raises(InvalidRules) as caught:
        parse_rules(text)
    (found,) = caught.value.problems
    return str(found)


def test_toml_and_json():
    rules = evolve(BLACKJACK, custom_cards=[CustomCard(Card("J", "S", label="joker"), 0, 2)])
    assert parse_rules(JOKERS) == parse_rules(json.dumps(tomllib.loads(JOKERS))) == rules
    VALIDATOR.validate(tomllib.loads(JOKERS))


@pytest.mark.parametrize(
    ("typed", "points", "in_halves"),
    [
        ("0", (0,), False),
        ('"0"', (0,), False),
        ("-3.0", (-3,), False),
        ('"\u22123"', (-3,), False),
        ('"7, 1"', (1, 7), False),
        ('"none"', None, False),
        ("0.5", (1,), True),
        ('["½", 1, 7]', (1, 2, 14), True),
        ("[-1.5, 0]", (-3, 0), True),
        ('"-½"', (-1,), True),
        ('"\u22122 1/2"', (-5,), True),
    ],
)
def test_points_as_people_write_them(typed, points, in_halves):
    rules = parse_rules(joker(f"points = {typed}"))
    assert (rules.custom_cards[0].points, rules.target) == (points, 42 if in_halves else 21)


def test_whole_points_in_a_game_of_halves():
    rules = parse_rules('extends = "seven_and_a_half"\n' + joker("points = [-1, 3]"))
    assert rules == evolve(SEVEN_AND_A_HALF, custom_cards=[CustomCard("JS:joker", (-2, 6))])
    assert '{ card = "JS:joker", points = [-1, 3] }' in format_rules(rules)


def test_as_many_cards_as_the_rules_take_each_with_a_half():
    cards = [{"card": f"JS:{number}", "points": 0.5} for number in range(201)]
    assert len(parse_rules(json.dumps({"custom_cards": cards[:200]})).custom_cards) == 200
    assert "at most 200" in problem(json.dumps({"custom_cards": cards}))


@pytest.mark.parametrize(
    "label", ["Lucky Seven", " padded ", '"quoted"', 'a"b\\', "a:b, c", "\n", "\x1b[2J", "none"]
)
def test_any_label_reads_back_in_a_deck_without_ranks(label):
    card = CustomCard(Card("7", "H", label=label), (1, 7), 9)
    assert_survives(evolve(BLACKJACK, ranks=(), custom_cards=[card]))


def test_a_label_with_a_space_needs_no_quotes_of_its_own():
    rules = evolve(BLACKJACK, custom_cards=[CustomCard(Card("7", "H", label="Lucky Seven"))])
    assert '{ card = "7H:Lucky Seven" }' in format_rules(rules, brief=True)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (joker("count = 2"), "custom_cards['JS:joker'].count: unknown key: write copies = 2"),
        (joker("value = 0.5"), "write points = 0.5"),
        (joker("wild = true"), "did you mean 'points'?"),
        (joker('name = "Fool"'), "did you mean 'card'? A face and a label"),
        (joker("decks = 2"), "move it to the top"),
        (joker('points = "0,5"'), "write 0.5 or [0, 5]"),
        (joker('points = "1 or 7"'), "list each of them"),
        (joker('points = "1-7"'), "list each of them"),
        (joker('points = "1/2"'), "list each of them"),
        (joker("points = 1, 7"), "write points = [1, 7]"),
        (joker("points = []"), "at least one value"),
        (joker("points = true"), "not True"),
        (joker("points = [0.5, 51]"), "from -50 to 50"),
        (joker("points = 22"), "over the target of 21"),
        (JOKERS + JOKERS, "'JS:joker'"),
        ("[[custom_cards]]\ncard = JS:joker", 'write card = "JS:joker"'),
        ('[[custom_cards]]\ncard = "joker"', 'and then a label, like "JS:joker"'),
        ('[[custom_cards]]\ncard = "JS"', "needs a label"),
        ("[[custom_cards]]\npoints = 0", "custom_cards[#1].card: is missing"),
        ("max_cards = 5", "write max_hand_cards = 5"),
    ],
)
def test_a_mistake_has_a_way_out(text, said):
    assert said in problem(text)


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("jokers = 4", CustomCard("JS:joker", 0, 4)),
        ("use_jokers = true", CustomCard("JS:joker", 0, 2)),
        ("wild_cards = 1", CustomCard("JS:wild", range(1, 12))),
        ('custom_cards = ["QH:fool"]', CustomCard("QH:fool", 0)),
        ('custom_cards = "joker"', CustomCard("JS:joker", 0)),
    ],
)
def test_the_line_that_a_hint_gives_loads(text, card):
    line = re.search(r"write (custom_cards = .*}])", problem(text))[1]
    assert parse_rules(line).custom_cards == (card,)


def homemade(*points, **changes):
    cards = [CustomCard(f"7H:card{place}", each, 8) for place, each in enumerate(points)]
    return evolve(BLACKJACK, ranks=(), custom_cards=cards, **changes)


def card_text(rules):
    return " ".join(describe(rules).split())


def test_the_rules_card_says_what_each_card_counts():
    cards = [CustomCard("JS:joker", 0, 2), CustomCard('KH:"a\\u001bb"', copies=0)]
    text = card_text(evolve(BLACKJACK, custom_cards=cards, max_hand_cards=6))
    assert "6 decks of 52 cards, plus 2 special cards." in text
    assert 'The card "joker" (JS, 2 in each deck) counts 0.' in text
    assert 'The card "a\\x1bb" (KH, not shuffled in) counts like any K.' in text
    assert "A hand of 6 cards takes no more" in text


def test_the_rules_card_of_a_deck_without_ranks():
    text = card_text(homemade((-3, 11), 10))
    assert "6 decks of 16 special cards." in text and "counts -3 or 11." in text
    assert "face value" not in text and "- ." not in text


@pytest.mark.parametrize(
    "rules",
    [
        homemade((1, 11), 10, 4),
        homemade(10, 11, -1, 0, max_hand_cards=9),
        homemade(21, 0, side_bets=[SideBet(name="twins", lines=[PAIR])]),
        homemade(21, 1, 20, half_points=True),
        evolve(BLACKJACK, custom_cards=[CustomCard("JS:debt", -5, 2)]),
        # Only an effect can make the natural.
        evolve(BLACKJACK, ranks={"K": 4, "5": 4}, custom_cards=[CustomCard("AS:relic", copies=0)]),
    ],
)
def test_a_sound_deck_has_no_finding(rules):
    assert review_rules(rules) == ()


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        (homemade(3, 7), "no hand can be 'natural'"),
        (homemade(-3, 7), "no hand can be 'natural'"),
        (homemade(10, 11, ranking=["natural", "five_card_trick"]), "be 'five_card_trick'"),
        (homemade(10, 11, bonuses=[HandClass(name="kk", ranks="K K", pays=2)]), "'kk' is never"),
        (evolve(PONTOON, max_hand_cards=4), "no hand can be 'five_card_trick'"),
    ],
)
def test_a_class_that_the_deck_cannot_make_is_a_finding(rules, said):
    (finding,) = review_rules(rules)
    assert said in finding.message
