"""The manual's tables of rules, games and modules agree with the library."""

import re
import runpy
from pathlib import Path

import pytest
from attrs import evolve, fields

from cardrules import (
    Also,
    CustomCard,
    HandClass,
    PayLine,
    SideBet,
    TableRules,
    baccarat,
    load_rules,
    parse_rules,
)
from cardrules.analysis import house_edge, side_bet_edge
from cardrules.presets import BLACKJACK, HOME_PONTOON, PRESETS
from cardrules.side_bets import SIDE_BETS

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
HOUSES = {path.name: path for path in (ROOT / "examples" / "houses").iterdir()}
RULES_PAGE = (DOCS / "reference" / "rules.md").read_text(encoding="utf-8")
GAMES_PAGE, BACCARAT_PART = (
    (DOCS / "reference" / "games.md").read_text(encoding="utf-8").split("\n## Baccarat\n")
)
# A row has the game's title, the preset or file, and the edge. The first two may be links.
ROWS = re.findall(r"^\| \[?([^]|]+)\S* \| [`[]([\w.]+)\S+ \| (\S+%) \|$", GAMES_PAGE, re.MULTILINE)
EDGES = {game: edge.replace("\N{MINUS SIGN}", "-") for _, game, edge in ROWS}
SIDE_EDGES = dict(re.findall(r"^\| `([\w+]+)`[^|]* \| (\S+%) \|$", GAMES_PAGE, re.MULTILINE))


def rules_of(game):
    return PRESETS[game] if game in PRESETS else load_rules(HOUSES[game])


def test_the_rule_reference_is_up_to_date():
    script = runpy.run_path(str(DOCS / "_ext" / "rule_reference.py"))
    if script["rule_reference"]() != RULES_PAGE:
        pytest.fail(f"docs/reference/rules.md is stale: run `{script['COMMAND']}`")


@pytest.mark.parametrize("cls", [TableRules, HandClass, SideBet, PayLine, Also, CustomCard])
def test_the_rule_reference_has_every_field(cls):
    assert [field.name for field in fields(cls) if f"\n| `{field.name}` |" not in RULES_PAGE] == []


def test_every_preset_and_example_house_has_one_row():
    expected = [(rules_of(game).name, game) for game in [*PRESETS, *HOUSES]]
    assert sorted((title, game) for title, game, _ in ROWS) == sorted(expected)


def test_every_preset_has_a_section():
    assert [key for key, rules in PRESETS.items() if f"### {rules.name}\n" not in GAMES_PAGE] == []


@pytest.mark.sampled(15)
@pytest.mark.parametrize("game", EDGES)
def test_a_games_edge_is_as_printed(game):
    assert EDGES[game] == f"{house_edge(rules_of(game)):.2%}"


def test_every_ready_made_side_bet_has_a_row():
    assert list(SIDE_EDGES) == [*SIDE_BETS, "buster_bonus"]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("bet", SIDE_EDGES)
def test_a_side_bets_edge_is_as_printed(bet):
    rules = evolve(BLACKJACK, side_bets=[bet]) if bet in SIDE_BETS else rules_of(f"{bet}.toml")
    assert SIDE_EDGES[bet] == f"{side_bet_edge(rules, bet):.2%}"


@pytest.mark.sampled(2)
@pytest.mark.parametrize("preset", baccarat.PRESETS)
def test_a_baccarat_wagers_edge_is_as_printed(preset):
    printed = dict(re.findall(rf"^\| `(\w+)` \| `{preset}` \| (\S+%)", BACCARAT_PART, re.MULTILINE))
    edges = baccarat.house_edges(baccarat.PRESETS[preset])
    wagers = edges if preset in ("punto_banco", "dragon_tiger") else ["banker"]
    assert printed == {wager: f"{edges[wager]:.2%}" for wager in wagers}


def test_the_example_changes_a_home_game():
    (example,) = re.findall(r"```toml\n(.*?)```", GAMES_PAGE, re.DOTALL)
    assert parse_rules(example) == evolve(HOME_PONTOON, min_stand_total=16, natural_collects=1)


def test_the_api_page_lists_every_public_module():
    page = (DOCS / "api.md").read_text(encoding="utf-8")
    modules = runpy.run_path(str(DOCS / "_ext" / "api_pages.py"))["MODULES"]
    assert sorted(re.findall(r"^\| `([\w.]+)` \|", page, re.MULTILINE)) == sorted(modules)
