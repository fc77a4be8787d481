"""A hint knows other people's words, stays short, and advises only what is then accepted."""

import ast
import json
import re
import tomllib

import pytest
from attrs import evolve, fields_dict

from cardrules import (
    BLACKJACK,
    NATURAL,
    PONTOON,
    HandClass,
    InvalidRules,
    PayLine,
    SideBet,
    TableRules,
    parse_rules,
)
from cardrules._text.other_words import OTHER_ENTRY_KEYS, OTHER_KEYS
from cardrules.baccarat import CoupLine


def hint(text):
    with pytest.raises(InvalidRules) as caught:
        parse_rules(text)
    (problem,) = caught.value.problems
    return problem.message.split("\n")[0]


def advised_line(text):
    found = re.search(r"write (\w+ = .*?)(?:, with any others.*)?$", hint(text))
    return found and found[1]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("das = false", {"double_after_split": False}),
        ("RSA = true", {"resplit_aces": True}),
        ("numDecks = 2", {"decks": 2}),
        ("DECK_COUNT = 2", {"decks": 2}),
        ("max_splits = 1", {"max_hands": 2}),
        ("max-split = 2", {"max_hands": 3}),
        ("max_resplits = 1", {"max_hands": 3}),
        ("dealer_peeks = false", {"hole_card": "no_peek"}),
        ("no_hole_card = true", {"hole_card": "none"}),
        ("card_values = { J = 1 }", {"points": {"J": 1}}),
        ("charlie = 6", {"ranking": ["natural", "six_card_charlie"]}),
        ("5_card_charlie = true", {"ranking": ["natural", "five_card_charlie"]}),
        ("perfect_pairs = true", {"side_bets": ["perfect_pairs"]}),
        ("blackjack_payout = 1.2", {"natural_pays": "6:5"}),
        ("allow_surrender = true", {"surrender": "late"}),
        ("insurance_allowed = true", {"insurance": True}),
        ("H17 = true", {"dealer_hits_soft_17": True}),
        # These say the opposite of the key that is spelt most like them.
        ("S17 = false", {"dealer_hits_soft_17": True}),
        ("dealer_stands_soft_17 = true", {"dealer_hits_soft_17": False}),
        ("dealer_must_stand_on_soft17 = false", {"dealer_hits_soft_17": True}),
        ("no_double_after_split = true", {"double_after_split": False}),
        ("hit_after_split_disabled = true", {"hit_after_split": False}),
        # These are not TOML.
        ("natural_pays = 6:5", {"natural_pays": "6:5"}),
        ("penetration = 75%", {"penetration": "3/4"}),
        ("insurance = Yes", {"insurance": True}),
        ("double_on = 9,10,11", {"double_on": [9, 10, 11]}),
        ("side_bets = Buster, 21+3", {"side_bets": ["buster", "21+3"]}),
        ("das = No", {"double_after_split": False}),
        ("decks: 2", {"decks": 2}),
        ("natural_pays: '6:5'", {"natural_pays": "6:5"}),
        ("double_on: [10, 11]", {"double_on": [10, 11]}),
    ],
)
def test_the_advised_line_means_what_was_meant(line, meant):
    assert parse_rules(advised_line(line)) == TableRules(**meant)


def test_base_is_extends():
    assert parse_rules(advised_line('Base = "Pontoon"')) == PONTOON


@pytest.mark.parametrize(
    "text", ["decks: 2\nmin_bet: 5", "---\ndecks: 2", "# Ours\nside_bets:\n- x"]
)
def test_yaml_is_named_and_toml_shown(text):
    assert re.search("YAML is not read; in TOML, .*decks = 2", hint(text))


@pytest.mark.slow
def test_every_other_word_points_to_its_key_and_any_value_advised_fits():
    for word, other in OTHER_KEYS.items():
        if word == other.key:
            continue
        for value in (True, False, 6, "late", "3:2", [10, 11], {"A": 1}):
            text = json.dumps({word.upper(): value})
            assert other.key in hint(text) and len(hint(text)) < 200
            try:
                parse_rules(advised_line(text) or "")
            except InvalidRules as error:  # Such as a target of 6, with the dealer on 17.
                assert error.code == "contradictory_rules", text


def test_no_other_word_is_given_to_a_key_that_is_gone():
    entry_keys = {
        name for cls in (HandClass, PayLine, CoupLine, SideBet) for name in fields_dict(cls)
    }
    assert {other.key for other in OTHER_ENTRY_KEYS.values()} <= entry_keys


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('bonuses = [{ name = "x", total = 21, payout = 3 }]', 'write pays = "3:1"'),
        ('bonuses = [{ name = "x", max_cards = 2, suited = true }]', "write same_suit = true"),
        ('terms = { twist = "draw" }', "did you mean 'hit'?"),
        ('ranking = ["pontoon"]', "did you mean 'natural'?"),
        ('ranking = [{ name = "natural", pays = 2 }]', "set natural_pays"),
        ("[rules]\ndecks = 2", "move its keys to the top"),
        ("[dealer]\nhits_soft_17 = true", "move its keys to the top"),
        ("[points]\nA = 1\ndecks = 2", "move it to the top"),
        ("[terms]\nsurrender = false", "move it to the top"),
        ('num_decks = "many"', "did you mean 'decks'?"),
    ],
)
def test_other_hints(text, words):
    assert words in hint(text)


@pytest.mark.parametrize("key", ["zzz", "bankroll", "max", "double_split_dealer_cards_after"])
def test_no_hint_lists_every_key(key):
    for text in (f"{key} = 1", f'bonuses = [{{ name = "x", total = 21, {key} = 1 }}]'):
        assert len(hint(text)) < 120


def advised_values(message):
    """The values in a message's "like ...", "such as ..." or "write ...", as they are typed."""
    advice = re.split(r"like |such as |write |use |mean ", message, maxsplit=1)[1]
    advice = advice.split(", not ")[0].replace("it may also be", "")
    return re.findall(r"""\{.*?\}|\[.*?\]|"[^"]*"|'[^']*'|\bNone\b|\b\d[\d.]*""", advice)


WRONG_VALUES = {
    "penetration": ["most", 75, "150%", "3:0"],
    "natural_pays": ["150%", 0, "3 for 2"],
    "max_bet": ["$5", "1,000"],
    "hole_card": ["peak", "maybe"],
    "double_on": ["x"],
    "points": [5],
    "terms": ["twist"],
    "side_bets": [["bustr"]],
}
WRONG = [(key, value) for key, values in WRONG_VALUES.items() for value in values]


@pytest.mark.parametrize(("key", "value"), WRONG)
def test_what_the_constructor_advises_it_accepts(key, value):
    with pytest.raises(InvalidRules) as caught:
        evolve(BLACKJACK, **{key: value})
    message = re.sub(r"or, in TOML, \{.*?\}", "", caught.value.problems[0].message)
    advised = advised_values(message)
    assert advised
    for typed in advised:
        value = ast.literal_eval(typed)
        evolve(BLACKJACK, **{key: [value] if key == "side_bets" else value})


@pytest.mark.parametrize(
    "line",
    [
        *(f"{key} = {json.dumps(value)}" for key, value in WRONG if key != "double_on"),
        *("max_bet = 1,000", "max_bet = 1.000,50", "max_bet = 1 000", "min_bet = $5"),
        *("penetration = 0,75", 'penetration = "1,500"', 'penetration = "62,5%"'),
        *('natural_pays = "1,000:1"', "natural_pays = 1,5", "extends = vegas"),
    ],
)
def test_what_a_file_is_advised_it_accepts(line):
    key = line.split()[0]
    advised = advised_values(hint(line))
    assert advised
    for typed in advised:
        parse_rules(f'{{"{key}": {typed}}}' if typed.startswith('{"') else f"{key} = {typed}")


def test_a_thousand_is_offered_first():
    assert "write 1000 or 1 " in hint("max_bet = 1,000")


def test_a_percentage_works_in_python_too():
    assert evolve(BLACKJACK, penetration="75%") == TableRules(penetration="3/4")


def test_an_entry_goes_by_the_tables_own_word():
    only_natural = evolve(PONTOON, ranking=[NATURAL])
    assert parse_rules('extends = "pontoon"\nranking = ["Pontoon"]') == only_natural
    assert evolve(PONTOON, ranking=["pontoon"]) == only_natural
    assert parse_rules('ranking = ["blackjack"]') == TableRules(ranking=["blackjack"]) == BLACKJACK
    later_terms = 'side_bets = [{ extends = "crash" }]\n[terms]\nBuster = "crash"'
    assert parse_rules(later_terms) == TableRules(side_bets=["buster"], terms={"buster": "crash"})


def test_a_name_wins_over_a_term_and_a_shared_term_is_refused():
    assert TableRules(terms={"five_card_trick": "natural"}, ranking=["natural"]).ranking == (
        NATURAL,
    )
    terms = 'terms = { natural = "x", five_card_trick = "x" }\nranking = ["x"]'
    assert "is not ready-made" in hint(terms)
    with pytest.raises(InvalidRules):
        TableRules(**tomllib.loads(terms))


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("cards = 3", "write min_cards = 3"),
        ('label = "golden"', 'contains = ["AH:golden"]'),
        ("dealer_natural = true", "only a side bet's line has it"),
        ('ranks = ["5S:comet", "A"]', "a custom card goes by the rank of its face"),
    ],
)
def test_a_condition_that_a_class_lacks(condition, words):
    assert words in hint(f'bonuses = [{{ name = "a", pays = 2, {condition} }}]')


@pytest.mark.parametrize(
    ("text", "misleading", "helpful"),
    [
        (
            'side_bets = [{ extends = "buster", looks_at = "player_hand" }]',
            "did you mean",
            "first_two",
        ),
        ('hole_card = "peek_ten"', "did you mean", "no_peek"),
        ('ranking = ["natural", "ten_card_charlie"]', "did you mean", "five_card_charlie"),
        ('hole_card = "peak_ace"', "no_peek", "did you mean 'peek_ace'"),
    ],
)
def test_a_different_word_is_not_taken_for_a_misspelling(text, misleading, helpful):
    assert helpful in hint(text) and misleading not in hint(text)


def test_a_word_for_totals_is_shown_a_list():
    assert "like [9, 10, 11]" in hint('redraw_on = "any"')
