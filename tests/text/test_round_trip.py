"""Whatever is written reads back as the same rules."""

import json
import tomllib

import pytest
from attrs import evolve, fields_dict

from cardrules import (
    BLACKJACK,
    PONTOON,
    Also,
    HandClass,
    PayLine,
    SideBet,
    TableRules,
    format_rules,
    parse_rules,
)
from cardrules._rules.fields import changed_fields
from cardrules._rules.side_bet import conditions_in
from cardrules._text.rules_data import rules_from_data, rules_to_data
from cardrules.presets import PRESETS
from cardrules.side_bets import PERFECT_PAIRS, SIDE_BETS
from tests.text.random_rules import random_conditions, random_rules


def assert_survives(rules):
    as_json = json.dumps(rules_to_data(rules))
    assert parse_rules(format_rules(rules)) == rules
    assert parse_rules(format_rules(rules, brief=True).encode("utf-16")) == rules
    assert parse_rules(as_json) == rules
    assert rules_from_data(json.loads(as_json)) == rules


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_presets(rules):
    assert_survives(rules)


@pytest.mark.sampled(4)
@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_random_rules(first_seed):
    changed = set()
    for seed in range(first_seed, first_seed + 50):
        rules = random_rules(seed)
        assert_survives(rules)
        changed.update(rules_to_data(rules))
    assert changed == set(fields_dict(TableRules))


def test_random_conditions():
    asked, signs = set(), set()
    for seed in range(60):
        rules = random_conditions(seed)
        assert_survives(rules)
        for line, _, wanted in conditions_in(rules.side_bets[0]):
            asked.update((type(wanted), name) for name in changed_fields(wanted))
            signs.add((line.pays > 0) - (line.pays < 0))
    assert asked == {(cls, name) for cls in (PayLine, Also) for name in fields_dict(cls)}
    assert signs == {-1, 0, 1}


def test_ready_made_side_bets_are_written_by_name():
    rules = evolve(BLACKJACK, side_bets=SIDE_BETS.values())
    assert rules_to_data(rules) == {"side_bets": list(SIDE_BETS)}
    assert_survives(rules)


@pytest.mark.parametrize("name", ["five_card_trick", "Five card trick"])
def test_a_class_without_conditions_that_borrows_a_ready_made_name(name):
    assert_survives(evolve(BLACKJACK, bonuses=[HandClass(name=name, pays=2)]))


@pytest.mark.parametrize("same_rank", [True, False])
def test_a_pay_line_that_borrows_a_ready_made_name(same_rank):
    line = PayLine(name="mixed pair", pays=5, same_rank=same_rank)
    assert_survives(evolve(BLACKJACK, side_bets=[evolve(PERFECT_PAIRS, lines=[line])]))


@pytest.mark.slow
def test_very_large_rules_fit_the_limits_of_a_file():
    line = PayLine(
        name='"' * 200,
        pays=f"{10**100 - 1}:{10**100 - 2}",
        min_cards=3,
        max_cards=3,
        total=30,
        ranks="10 10 10",
        suit="diamonds",
        same_rank=True,
        same_colour=True,
        bust=True,
        dealer_natural=True,
    )
    bets = [SideBet(name=f"{n:200}", looks_at="dealer_hand", lines=[line] * 64) for n in range(64)]
    rules = evolve(BLACKJACK, side_bets=bets)
    assert (
        parse_rules(format_rules(rules)) == parse_rules(json.dumps(rules_to_data(rules))) == rules
    )


def test_the_long_file_shows_every_field_under_a_comment():
    text = format_rules(PONTOON)
    assert list(tomllib.loads(text)) == [f for f in fields_dict(TableRules) if f != "half_points"]
    assert "\n# half_points = false\n" in text
    assert '# What a natural pays.\nnatural_pays = "2:1"\n' in text
    assert '# For no limit, write "unlimited".\nmax_bet = "unlimited"\n' in text


def test_the_brief_file_shows_only_what_differs():
    rules = evolve(BLACKJACK, decks=None, penetration="3/4", min_bet="2.5")
    assert format_rules(rules, brief=True).splitlines() == [
        'name = "Blackjack"',
        'decks = "infinite"',
        'penetration = "75%"',
        'min_bet = "2.50"',
    ]


def test_a_key_can_be_added_below_a_list_of_classes():
    spanish = PRESETS["spanish_21"]
    text = format_rules(spanish, brief=True) + "decks = 8\n"
    assert parse_rules(text) == evolve(spanish, decks=8)
