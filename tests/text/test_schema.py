"""The schema passes good files and stops the usual mistakes, in a real validator."""

import json
import tomllib
from pathlib import Path

import pytest
from attrs import fields_dict
from jsonschema import Draft7Validator

from cardrules import BLACKJACK, InvalidRules, TableRules, format_rules, parse_rules
from cardrules._text.schema import rules_schema
from cardrules.presets import PRESETS
from tests.text.random_rules import random_conditions, random_rules

EXAMPLES = Path(__file__).parents[2] / "examples"
FILES = [
    *EXAMPLES.glob("houses/*"),
    *EXAMPLES.glob("tavern/*.toml"),
    *Path(__file__).parent.glob("presets/*"),
]
SCHEMA = json.loads(json.dumps(rules_schema()))
VALIDATOR = Draft7Validator(SCHEMA)


def test_it_is_a_schema_that_explains_every_field():
    Draft7Validator.check_schema(SCHEMA)
    assert SCHEMA["else"]["properties"].keys() == {"$schema", "extends", *fields_dict(TableRules)}
    assert all(each["description"] for each in SCHEMA["else"]["properties"].values())
    defaults = {
        name: SCHEMA["else"]["properties"][name]["default"] for name in fields_dict(TableRules)
    }
    assert parse_rules(json.dumps(defaults)) == BLACKJACK


@pytest.mark.parametrize("path", sorted(FILES), ids=lambda path: path.name)
def test_every_example_file_passes(path):
    VALIDATOR.validate((json if path.suffix == ".json" else tomllib).loads(path.read_text("utf-8")))


@pytest.mark.parametrize("brief", [True, False])
def test_whatever_is_written_passes(brief):
    for rules in (
        *PRESETS.values(),
        *map(random_rules, range(30)),
        *map(random_conditions, range(10)),
    ):
        VALIDATOR.validate(tomllib.loads(format_rules(rules, brief=brief)))


def test_a_json_file_may_name_its_schema():
    data = {"$schema": "./rules.schema.json", "decks": None}
    VALIDATOR.validate(data)
    assert parse_rules(json.dumps(data)) == TableRules(decks=None)


@pytest.mark.parametrize(
    "text",
    [
        *("deks = 2", "decks = 0", "decks = 6.5", 'extends = "pontoom"', 'ties = "house"'),
        *("surrender = true", "insurance = 2", "penetration = 75", 'penetration = "150%"'),
        *('natural_pays = "3 for 2"', "min_bet = 0", 'max_bet = "1,000"', 'double_on = "x"'),
        *('ranks = ["A", "X"]', "points = { A = [1, 2, 3] }", "points = { Z = 1 }", 'name = ""'),
        "terms = { hit = true }",
        "[[bonuses]]\npays = 2",
        '[[bonuses]]\nname = "x"\ndecks = 2',
        '[[bonuses]]\nname = "x"\nranks = [7, 7]\nsuit = "stars"',
        '[[side_bets]]\nname = "x"\nlines = []',
        '[[side_bets]]\nname = "x"\nlines = [{ name = "pair", same_rank = true }]',
    ],
)
def test_a_mistake_is_stopped_by_the_schema_as_by_the_reader(text):
    assert not VALIDATOR.is_valid(tomllib.loads(text))
    with pytest.raises(InvalidRules):
        parse_rules(text)
