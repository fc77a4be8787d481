"""A spelling that would silently give another game is refused, with a line for each meaning."""

import json
import re
import tomllib

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    HandClass,
    InvalidRules,
    TableRules,
    format_rules,
    parse_rules,
)
from cardrules._text.settings import with_settings
from cardrules._values.errors import BadValue
from cardrules.presets import PRESETS, SEVEN_AND_A_HALF, SPANISH_21

ONE_SUIT = "A 2 3 4 5 6 7 8 9 10 J Q K"
BY_VALUE = "A 2 3 4 5 6 7 8 9 10 10 10 10"
CHARLIE = "five_card_charlie"


def in_toml(line):
    return parse_rules(line)


def in_a_named_file(line):
    return parse_rules(f'# Ours\nname = "Blackjack"\n{line}')


def in_json(line):
    data = tomllib.loads(line, parse_float=lambda number: f"<{number}>")
    return parse_rules(re.sub('"<|>"', "", json.dumps(data)))


def as_a_setting(line):
    return with_settings(BLACKJACK, [line])


def refusal(read, text):
    with pytest.raises(InvalidRules) as caught:
        read(text)
    (problem,) = caught.value.problems
    return problem.message


@pytest.mark.parametrize("read", [in_toml, in_a_named_file, in_json, as_a_setting])
@pytest.mark.parametrize(
    ("line", "meanings"),
    [
        ('double_on = "none"', [{"max_doubles": 0}, {}]),
        ('Double-On = "None"', [{"max_doubles": 0}, {}]),
        (f'ranking = ["{CHARLIE}"]', [{"ranking": ["natural", CHARLIE]}, {"ranking": [CHARLIE]}]),
        (f'ranking = "{CHARLIE}"', [{"ranking": ["natural", CHARLIE]}, {"ranking": [CHARLIE]}]),
        (f"ranks = {json.dumps(ONE_SUIT.split())}", [{}, {"ranks": ONE_SUIT}]),
        (f'ranks = "{BY_VALUE}"', [{"ranks": BY_VALUE.split() * 4}, {"ranks": BY_VALUE}]),
    ],
)
def test_each_advised_line_gives_one_meaning(read, line, meanings):
    advised = re.findall(r"write (\w+ = [^;]*?)(?: in its place)?(?:;|$)", refusal(read, line))
    assert [*map(read, advised)] == [TableRules(**meaning) for meaning in meanings]


@pytest.mark.parametrize("read", [in_toml, in_json, as_a_setting])
@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("max_bet = 10.000", "write 10000 or 10"),
        ("min_bet = 2.500", "write 2500 or 2.5"),
        ("burn_cards = 1.000", "write 1000 or 1"),
        ('natural_pays = "1.000:1"', 'write "1000:1" or "1:1"'),
        ('bonuses = [{ name = "x", total = 21, pays = "5.000 to 1" }]', '"5000 to 1" or "5 to 1"'),
        ('side_bets = [{ extends = "buster", max_bet = 1.000 }]', "write 1000 or 1"),
        ('ranking = [{ name = "21", total = 21 }]', 'put "natural" first'),
        ('ranking = [{ name = "sevens", ranks = [7, 7, 7] }]', 'put "no_natural" first'),
        ('ranking = ["natural", "no_natural"]', "keep one"),
    ],
)
def test_other_ambiguous_values(read, line, advice):
    assert advice in refusal(read, line)


@pytest.mark.parametrize("above", ["", 'surrender = "late"\n', "\ufeff", "decks = 6\r"])
def test_a_rule_below_the_terms_heading(above):
    message = refusal(parse_rules, f'{above}[terms]\nhit = "twist"\nsurrender = "none"')
    assert 'move surrender = "none" above [terms]' in message
    renamed = parse_rules(message.partition("section with ")[2])
    assert renamed.terms == {"hit": "twist", "surrender": "none"}


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ('[terms]\nsurrender = "give up"', {"terms": {"surrender": "give up"}}),
        ('{"terms": {"surrender": "late"}}', {"terms": {"surrender": "late"}}),
        ("chip = 0.500\nmax_bet = 1000.000", {"chip": "1/2", "max_bet": 1000}),
        ('natural_pays = "1.125:1"\ndecks = 6.000', {"natural_pays": "9:8"}),
        ("penetration = 1.000", {"penetration": 1}),
        ('double_max_cards = "none"\nmax_bet = "none"', {"double_max_cards": None}),
        ('{"double_on": null}', {}),
        ('ranks = "A A 5 K K"', {"ranks": "A A 5 K K"}),
        ("ranking = []", {"ranking": []}),
        (f'target = 31\nranking = ["{CHARLIE}"]', {"target": 31, "ranking": [CHARLIE]}),
        (
            'ranking = [{ name = "ours", total = 21, max_cards = 2 }]',
            {"ranking": [HandClass(name="ours", total=21, max_cards=2)]},
        ),
        (
            'points = { J = 2 }\nranking = [{ name = "21", total = 21 }]',
            {"points": {"J": 2}, "ranking": [HandClass(name="21", total=21)]},
        ),
    ],
)
def test_what_is_beyond_doubt_loads(text, fields):
    assert parse_rules(text) == TableRules(**fields)


def test_a_preset_without_a_natural_takes_any_ranking():
    rules = parse_rules(f'extends = "seventeen_and_four"\nranking = ["{CHARLIE}"]')
    assert rules == evolve(PRESETS["seventeen_and_four"], ranking=[CHARLIE])


@pytest.mark.parametrize("brief", [True, False])
def test_format_rules_writes_spellings_that_cannot_be_mistaken(brief):
    rules = TableRules(ranks="A 5 K", ranking=[CHARLIE])
    text = format_rules(rules, brief=brief)
    assert "\nranks = { A = 1, 5 = 1, K = 1 }\n" in text
    assert f'\nranking = ["no_natural", "{CHARLIE}"]\n' in text
    assert brief or '\ndouble_on = "any"\n' in text
    assert parse_rules(f"# Edited\n{text}") == rules


@pytest.mark.parametrize(
    ("rules", "settings", "changes"),
    [
        (BLACKJACK, ["maxHands=2", " Decks = infinite"], {"max_hands": 2, "decks": None}),
        (BLACKJACK, ["ranks.10=0"], {"ranks": SPANISH_21.ranks}),
        (BLACKJACK, ["points.j=2", "points.K=[4]"], {"points": {"J": 2, "K": 4}}),
        (BLACKJACK, ["terms.surrender=none"], {"terms": {"surrender": "none"}}),
        (SEVEN_AND_A_HALF, ["dealer_stands_on=6"], {"dealer_stands_on": 12}),
        (SEVEN_AND_A_HALF, ["dealer_stands_on=3"], {"dealer_stands_on": "3"}),
        (TableRules(ranks="A 5 K", ranking=[CHARLIE]), ["decks=8"], {"decks": 8}),
    ],
)
def test_settings_change_only_what_they_name(rules, settings, changes):
    assert with_settings(rules, settings) == evolve(rules, **changes)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (["decks"], "KEY=VALUE"),
        (["extends=pontoon"], "cannot change extends"),
        (["max_hands=2", "Max-Hands=3"], "twice"),
        (["double_on=[9,"], "as in TOML"),
        (["double_on=" + "[" * 5000], "as in TOML"),
    ],
    ids=range(5),
)
def test_a_malformed_setting(settings, words):
    with pytest.raises(BadValue, match=words):
        with_settings(BLACKJACK, settings)


def test_a_setting_changes_one_part_of_an_entry():
    settings = [
        "side_bets=buster,21+3",
        "side_bets.21+3.lines.Flush.pays=5",
        "side_bets.buster.max_bet=7",
    ]
    buster, poker = with_settings(BLACKJACK, settings).side_bets
    assert (buster.max_bet, len(buster.lines)) == (7, 5)
    assert [line.pays for line in poker.lines] == [9, 9, 5]
    with pytest.raises(ValueError, match="name an entry and a key, like natural"):
        with_settings(BLACKJACK, ["ranking.charlie.pays=2"])
