"""Files as people type and save them give the same rules as clean ones."""

import json
from fractions import Fraction

import pytest
from attrs import evolve

from cardrules import BLACKJACK, PONTOON, HandClass, TableRules, load_rules, parse_rules
from cardrules.presets import PRESETS, SPANISH_21
from cardrules.side_bets import BUSTER

SEVENS = HandClass(name="sevens", ranks="7 7 7", pays=5)
SPELLINGS = [
    ("natural_pays", Fraction(6, 5), ["6:5", "6/5", "6 to 5", "6 TO 5", " 6 : 5 ", 1.2, "1.2"]),
    ("penetration", Fraction(3, 4), ["75%", "75 %", "75.0%", 0.75, "0.75", "3/4"]),
    ("insurance", True, [True, "yes", "Yes", "TRUE", "on", "y", 1, "1"]),
    ("double_after_split", False, [False, "no", "NO", "false", "off", "n", 0]),
    ("decks", 8, [8, "8", " 8 ", 8.0, "8.0"]),
    ("decks", None, ["none", "None", "infinite", "Unlimited"]),
    ("double_max_cards", None, ["none", "any", "unlimited"]),
    ("max_bet", None, ["none", "unlimited", "No limit"]),
    ("min_bet", Fraction(1, 10), [0.1, "0.10", "1/10"]),
    ("hole_card", "no_peek", ["no_peek", "No-Peek", "no peek", "\uff4eo_peek"]),
    ("hole_card", "none", ["none", "no", False]),
    ("double_on", None, ["any"]),
    ("double_on", (9, 10, 11), [[11, "10", 9], "9, 10, 11", "9-11", "9 to 11", ["9-10", 11]]),
    ("double_on", (11,), [11, "11"]),
    ("free_split_on", ("A", "8"), [["a", 8], "A 8", "8, ace"]),
    ("free_split_on", (), [[], "none"]),
    ("name", "21", [21, "21"]),
    ("points", {"J": 1, "K": (5, 10)}, [{"j": "1", "King": [10, 5.0]}, {"J": [1], "k": "5, 10"}]),
    ("ranks", "A 10 10", [["T", 10, "a"], {"A": 1, "10": "2"}]),
    ("terms", {"hit": "Draw"}, [{"hit": "Draw"}, {"HIT": "Draw"}]),
    ("ranking", PONTOON.ranking, [["Natural", "five-card trick"], "natural, five_card_trick"]),
    ("ranking", (), [[], "none"]),
    ("side_bets", [BUSTER], ["Buster", [{"extends": "buster"}]]),
    ("bonuses", [SEVENS], [{"Name": "sevens", "RANKS": [7, 7, 7], "pays": "5 to 1"}]),
]


def as_toml(key, value):
    return f"{key} = {json.dumps(value, separators=(', ', ' = '))}"


def as_json(key, value):
    return json.dumps({key: value})


@pytest.mark.parametrize("write", [as_toml, as_json])
@pytest.mark.parametrize(("field", "meant", "spellings"), SPELLINGS)
def test_values(write, field, meant, spellings):
    for spelling in spellings:
        assert parse_rules(write(field, spelling)) == TableRules(**{field: meant}), spelling


@pytest.mark.parametrize("write", [as_toml, as_json])
@pytest.mark.parametrize("key", ["MAX_HANDS", "max-hands", "Max-Hands", "maxHands"])
def test_keys(write, key):
    assert parse_rules(write(key, 2)) == evolve(BLACKJACK, max_hands=2)


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_can_be_extended(name):
    assert parse_rules(as_toml("Extends", name.replace("_", " ").title())) == PRESETS[name]


def test_null_is_none():
    assert parse_rules('{"decks": null}').decks is None


@pytest.mark.parametrize(
    "text", ["chip = 0.1000000000000000000001", '{"chip": 1.000000000000000000001e-1}']
)
def test_decimals_are_exact(text):
    assert parse_rules(text).chip == Fraction(10**21 + 1, 10**22)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize(
    "text",
    ['extends = "pontoon"\nname = "Café ♠"\n', '{\n"extends": "pontoon",\n"name": "Café ♠"}'],
)
def test_encodings_and_line_ends(tmp_path, text, encoding, line_end):
    path = tmp_path / "house.txt"
    path.write_bytes(text.replace("\n", line_end).encode(encoding))
    assert load_rules(path) == evolve(PONTOON, name="Café ♠")


@pytest.mark.parametrize(
    "text",
    [
        '\ufeffname = "a\xa0b"',
        'name\xa0=\xa0"a\xa0b"',
        '{\xa0"name":\u2009"a\xa0b"}',
        '```toml\nname = "a\xa0b"\n```\n',
        '\n```json\n{"name": "a\xa0b"}\n```',
    ],
)
def test_pasted_text_keeps_what_is_inside_quotes(text):
    assert parse_rules(text) == TableRules(name="a\xa0b")


def test_a_key_replaces_the_presets_value_whole():
    rules = parse_rules('extends = "pontoon"\nterms = { split = "part" }')
    assert rules == evolve(PONTOON, terms={"split": "part"})


def test_a_presets_own_classes_can_be_named_and_extended():
    rules = parse_rules(
        """extends = "spanish_21"
        ranking = ["natural", 21]
        bonuses = ["6-7-8", { extends = "7-7-7", pays = 5 }]"""
    )
    named = {bonus.name: bonus for bonus in SPANISH_21.bonuses}
    assert rules == evolve(SPANISH_21, bonuses=[named["6-7-8"], evolve(named["7-7-7"], pays=5)])
