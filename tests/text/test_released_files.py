"""What 0.1.0 and 0.2.0 wrote means what it did, though a typed file may not spell it so.

Each release wrote the files in its own folder, from the rules in ``GAMES``. A ``.brief.json`` holds
the data that the release gave for the rules in a chart or a par sheet, under their name.
"""

import json
import tomllib
from pathlib import Path

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    HandClass,
    InvalidRules,
    PayLine,
    SideBet,
    Table,
    TableRules,
    dumps,
    format_rules,
    load_rules,
    loads,
    parse_rules,
)
from cardrules.analysis import Chart
from cardrules.presets import SEVEN_AND_A_HALF

RELEASED = Path(__file__).parent / "released"
GAMES = {
    "no_natural": TableRules(ranking=["five_card_charlie"]),
    "one_suit": TableRules(ranks="A 2 3 4 5 6 7 8 9 10 J Q K"),
    "every_slip": TableRules(
        decks=None,
        ranks="A 5 6 9 K",
        double_max_cards=None,
        ranking=["five_card_charlie"],
        bonuses=[HandClass(name="Raise", total=20, pays=2)],
        terms={"Raise": "Twenty", "surrender": "none"},
    ),
    # These lines were given false conditions, which meant "not set" and were never written.
    "false_lines": TableRules(
        decks=None,
        ranks="A 5 6 9 K",
        side_bets=[
            SideBet(
                name="perfect_pairs", lines=[PayLine(name="coloured pair", pays=7, same_rank=True)]
            ),
            SideBet(name="over_13", lines=[PayLine(name="any", pays=1)]),
        ],
    ),
    "only_ranks": TableRules(ranking=[HandClass(name="courts", only_ranks="J Q K")]),
    "low_totals": evolve(SEVEN_AND_A_HALF, dealer_stands_on="3", min_stand_total="2½"),
}


def each(pattern):
    paths = sorted(RELEASED.glob(f"*/{pattern}"))
    assert {path.parent.name for path in paths} == {"0.1.0", "0.2.0"}
    return pytest.mark.parametrize(
        "path", paths, ids=lambda path: f"{path.parent.name}/{path.name}"
    )


def game_of(path):
    return GAMES[path.name.partition(".")[0]]


@each("*.brief.*")
def test_a_brief_file(path):
    assert load_rules(path) == game_of(path)
    assert parse_rules(path.read_text("utf-8").replace("\n", "\r\n").encode("utf-16")) == game_of(
        path
    )


@each("no_natural.brief.toml")
def test_an_edited_brief_file_is_a_typed_one(path):
    with pytest.raises(InvalidRules, match="no_natural"):
        parse_rules(path.read_text("utf-8") + "decks = 2\n")


@each("*.full.toml")
def test_a_full_file_also_when_edited_or_turned_into_json(path):
    text = path.read_text("utf-8")
    assert '\ndouble_on = "none"\n' in text
    assert parse_rules(text) == parse_rules(json.dumps(tomllib.loads(text))) == game_of(path)
    edited = text.replace("\nmin_bet = 1\n", "\nmin_bet = 5\n")
    assert parse_rules(edited) == evolve(game_of(path), min_bet=5)


def test_a_full_file_of_this_release_is_a_typed_one():
    text = format_rules(BLACKJACK).replace('double_on = "any"', 'double_on = "none"')
    with pytest.raises(InvalidRules, match="max_doubles = 0"):
        parse_rules(text)


def test_a_brief_file_with_a_later_key_is_a_typed_one():
    text = 'name = "Mine"\nranking = ["five_card_charlie"]\n'
    assert parse_rules(text).ranking == GAMES["no_natural"].ranking
    with pytest.raises(InvalidRules, match="no_natural"):
        parse_rules(text.replace("ranking", 'win_pays = "19:20"\nranking'))


@each("*.save.json")
def test_a_save_opens_and_its_rules_can_be_changed(path):
    table = loads(path.read_bytes(), Table)
    assert table.rules == loads(dumps(table), Table).rules == game_of(path)
    assert evolve(table.rules, min_bet=5) == evolve(game_of(path), min_bet=5)


@each("*.chart.json")
def test_a_chart(path):
    assert Chart.load(path).rules == game_of(path)
