"""Baccarat's rules as text: files, settings, the schema, the description and the pay table."""

import json
import tomllib
from fractions import Fraction

import pytest
from attrs import evolve
from jsonschema import Draft7Validator

import cardrules
from cardrules import Also, InvalidRules, Shoe, baccarat
from cardrules._text.schema import rules_schema
from cardrules._text.settings import with_settings
from cardrules.baccarat import (
    DRAGON_TIGER,
    PRESETS,
    PUNTO_BANCO,
    CoupLine,
    PayTable,
    describe,
    format_rules,
    parse_rules,
)

PUNTO, DRAGON = 'extends = "punto_banco"\n', 'extends = "dragon_tiger"\n'
OWN_BET = """
[[side_bets]]
name = "nine_over_eight"
looks_at = "Banker"
lines = [
    { name = "9 over 8", pays = "40 to 1", winner = "Banker", total = 9, wins_by = 1 },
]
"""
VALIDATOR = Draft7Validator(rules_schema())
ODD_LINE = CoupLine(
    name='a "0"', pays=3, total=0, winner="none", also=[Also(looks_at="Dealer Hand", soft=False)]
)
ODD_HOUSES = [
    evolve(PUNTO_BANCO, decks=None, chip="1/2", max_bet=500, side_bets=[]),
    evolve(
        PUNTO_BANCO, wagers=DRAGON_TIGER.side_bets, side_bets=[], ranks="A 2 3 4 5 6 7 8 9 T J Q K"
    ),
    evolve(
        PUNTO_BANCO,
        banker_draws_against={3: [0]},
        wagers=["tie", *baccarat.EZ_BACCARAT.wagers[:2]],
        side_bets=[],
    ),
    evolve(
        DRAGON_TIGER,
        hands=["none", "Dealer Hand"],
        wagers=[PayTable(name="tie", looks_at="none", lines=[ODD_LINE], max_bet=5)],
    ),
]


def refusal(text, read=parse_rules):
    with pytest.raises(InvalidRules) as caught:
        read(text)
    return caught.value


@pytest.mark.parametrize("brief", [False, True])
@pytest.mark.parametrize("rules", [*PRESETS.values(), *ODD_HOUSES])
def test_a_written_file_gives_the_same_rules_and_is_never_blackjack(rules, brief):
    text = format_rules(rules, brief=brief)
    assert parse_rules(text) == rules
    assert parse_rules(json.dumps(tomllib.loads(text))) == rules
    VALIDATOR.validate(tomllib.loads(text))
    assert "cardrules.baccarat" in str(refusal(text, cardrules.parse_rules))


def test_a_file_is_loaded_and_named_in_its_errors(tmp_path):
    (path := tmp_path / "house.toml").write_text(PUNTO + "decks = 6", encoding="utf-16")
    assert baccarat.load_rules(path) == evolve(PUNTO_BANCO, decks=6)
    error = refusal(path, cardrules.load_rules)
    assert (error.code, "house.toml" in str(error)) == ("not_rules", True)


@pytest.mark.parametrize("start", [PUNTO, format_rules(PUNTO_BANCO)], ids=["typed", "written"])
def test_a_side_bet_that_is_added_to_a_file_is_paid(start):
    table = baccarat.new_table(parse_rules(start + OWN_BET), shoe=Shoe.stacked("8S 9H KD KC"))
    assert baccarat.deal(table, {"ann": {"nine_over_eight": 2}}).results[0].net == 80


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        ('player_draws_on = "0-4"', {"player_draws_on": range(5)}),
        ('naturals = "none"', {"naturals": []}),
        ('totalsWrapAt = "Never"', {"totals_wrap_at": None}),
        ('side_bets = "Dragon 7, panda-8"', {"side_bets": ["dragon_7", "panda_8"]}),
        ('points = { K = "1" }', {"points": {**PUNTO_BANCO.points, "K": 1}}),
    ],
)
def test_loose_spellings_in_a_file_and_in_a_setting(line, changes):
    expected = evolve(PUNTO_BANCO, **changes)
    assert parse_rules(PUNTO + line) == with_settings(PUNTO_BANCO, [line]) == expected


def test_one_line_of_a_ready_made_wager_can_be_changed():
    text = 'wagers = ["player", { extends = "tie", lines = [{ extends = "a tie", pays = 9 }] }]'
    assert parse_rules(PUNTO + text).pay_tables["tie"].lines[0].pays == 9


def test_ranks_that_are_left_out_keep_the_presets_points():
    for rules in (
        parse_rules(DRAGON + "points.A = 14"),
        with_settings(DRAGON_TIGER, ["points.A=14"]),
    ):
        assert (rules.points["A"], rules.points["K"]) == (14, 13)


def test_a_setting_changes_one_row_of_the_draw_table():
    rows = with_settings(PUNTO_BANCO, ["banker_draws_against.6=7"]).banker_draws_against
    assert rows == {**PUNTO_BANCO.banker_draws_against, 6: (7,)}


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("decks = 6", 'is missing: write extends = "punto_banco"'),
        ('extends = "pontoon"', "use load_rules or parse_rules of cardrules"),
        ('extends = "baccarat"', "did you mean 'punto_banco'?"),
        ("extends = dragon_tiger", 'write extends = "dragon_tiger"'),
        (PUNTO + "num_decks = 6", "write decks = 6"),
        (PUNTO + "commission = 0.04", "did you mean 'wagers'?"),
        (PUNTO + "naturals = [7.5]", "must be a whole number"),
        (PUNTO + "[points]\nK = 1\ndecks = 6", "move it to the top"),
        (PUNTO + OWN_BET + "chip = 5", "move it to the top"),
        (PUNTO + OWN_BET + 'winner = "tie"', "only one of its lines has it"),
        (PUNTO + OWN_BET.replace("wins_by", "margin"), "write wins_by = [1]"),
        (PUNTO + OWN_BET.replace('winner = "Banker"', 'winner = "none"'), 'write "tie"'),
        (PUNTO + OWN_BET.replace('winner = "Banker"', 'winner = "bank"'), "did you mean 'banker'?"),
        (PUNTO + "banker_draws_against.6 = [7]", "5 = [4, 5, 6, 7]; for a total that never draws"),
        (PUNTO + 'ranks = "A 2 3 4 5 6 7 8 9 10 J Q K"', "for four suits"),
        (PUNTO + "hands = 3", "two different names"),
        (PUNTO + "a = " + "[" * 1000, "nesting"),
    ],
)
def test_a_mistake_is_refused_with_its_way_out(text, advice):
    assert advice in str(refusal(text))


def test_a_file_that_forgets_extends_is_told_so_by_the_main_reader():
    assert 'extends = "punto_banco"' in str(refusal('wagers = ["tie"]', cardrules.parse_rules))


@pytest.mark.parametrize("name", sorted(PUNTO_BANCO.pay_tables.keys() - {"tie"}))
def test_dragon_tiger_refuses_each_wager_that_is_made_for_other_hands(name):
    key = "wagers" if name in PUNTO_BANCO.hands else "side_bets"
    (problem,) = refusal(f'{DRAGON}{key} = ["{name}"]').problems
    assert f"'{name}' is ready-made for punto banco's hands" in str(problem)


def test_dragon_tigers_own_wagers_go_by_name():
    assert parse_rules(DRAGON + 'wagers = ["dragon", "tiger", "tie"]') == DRAGON_TIGER


@pytest.mark.parametrize("line", ["target = 21", "naturals = [7.5]", "points = { A = [1, 11] }"])
def test_the_schema_keeps_the_families_apart(line):
    assert not VALIDATOR.is_valid(tomllib.loads(PUNTO + line))


@pytest.mark.parametrize("function", [format_rules, describe, baccarat.paytable])
def test_blackjacks_rules_are_sent_to_the_main_library(function):
    assert refusal(cardrules.TableRules(), function).code == "not_rules"


def test_the_pay_table():
    assert baccarat.paytable(DRAGON_TIGER)[:2] == (
        ("dragon: a dragon win", "1:1"),
        ("dragon: a tie", "-1:2"),
    )
    assert ("banker: a tie", "push") in baccarat.paytable(PUNTO_BANCO)


def test_the_description_states_the_draw_table_and_each_line():
    rules = evolve(parse_rules(PUNTO + OWN_BET), chip=Fraction(1, 2), max_bet=500)
    text = " ".join(describe(rules).split())
    for sentence in (
        "A counts 1; 2 to 9 count face value; 10, J, Q and K count 0.",
        "On 0 to 2, the banker draws if the player drew any card.",
        "On 3, the banker draws if the player drew a card that counts 0 to 7 or 9.",
        "Bet 1 to 500 on a wager.",
        "A banker win pays 19:20.",
        "9 over 8 (a banker win by 1; the banker: a total of 9) pays 40:1.",
    ):
        assert sentence in text


def test_the_description_leaves_out_what_a_game_has_not():
    assert not {"natural:", "draws"} & set(describe(DRAGON_TIGER).split())
