"""A file spells totals as people say them, whether or not the rules count in halves."""

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    InvalidRules,
    Shoe,
    deal,
    describe,
    format_rules,
    new_table,
    parse_rules,
    play,
    review_rules,
)
from cardrules.presets import PRESETS, SEVEN_AND_A_HALF
from tests.cli.running import run

EXTENDS = 'extends = "seven_and_a_half"\n'


def problems(text):
    with pytest.raises(InvalidRules) as caught:
        parse_rules(text)
    return dict(caught.value.problems)


def net_of_seven_and_a_king_against_five(rules):
    table = deal(new_table(rules, shoe=Shoe.stacked("7S 2H KD 3C")), 10)
    assert table.turn is None
    return table.results[0].net


@pytest.mark.parametrize("typed", ["10.5", "10.50", '"10.5"', '"10½"', '"10 ½"', '"10 1/2"'])
def test_the_spellings_of_a_half(typed):
    rules = parse_rules(f"{EXTENDS}target = {typed}\ndealer_stands_on = 7")
    assert rules == evolve(SEVEN_AND_A_HALF, target=21, dealer_stands_on=14)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("target = 7.25", "a whole number or a half, from 1 to 50, not 7.25"),
        ("target = 51", "from 1 to 50"),
        ('target = "7,5"', "write 7.5"),
        ('points = { J = "1,5" }', "write 1.5"),
        ('points = { J = "1/2" }', "from ½ to 50"),
        ("dealer_stands_on = 8", "8 is above the target: use 7½ or less"),
        ("dealer_pushes_on = 7.5", "use 8 or more"),
        ('bonuses = [{ name = "x", ranks = "7 A" }]', "its ranks make 8;"),
        ("half_points = false", "remove this line"),
    ],
)
def test_a_mistake_is_told_in_the_files_own_units(line, words):
    (message,) = problems(EXTENDS + line).values()
    assert words in message


def test_a_span_takes_in_the_halves():
    assert parse_rules(f'{EXTENDS}double_on = "4½-6, 7"').double_on == (9, 10, 11, 12, 14)


@pytest.mark.parametrize("name", PRESETS)
def test_counting_in_halves_changes_nothing_for_players(name):
    preset = PRESETS[name]
    rules = parse_rules(f'extends = "{name}"\nhalf_points = true')
    assert rules.target == preset.target * (1 if preset.half_points else 2)
    runs = preset.double_on, preset.free_double_on, preset.redraw_on
    if not any(runs):  # They are worded apart.
        assert describe(rules) == describe(preset)


def test_a_half_deep_in_the_file_rescales_all_of_it():
    rules = parse_rules("""
        dealer_stands_on = 16
        points = { J = 0.5 }
        side_bets = ["lucky_ladies"]
    """)
    assert (rules.target, rules.dealer_stands_on) == (42, 32)
    assert (rules.points["J"], rules.points["A"], rules.points["9"]) == ((1,), (2, 22), (18,))
    assert {line.total for line in rules.side_bets[0].lines} - {None} == {40}
    assert 'side_bets = ["lucky_ladies"]' in format_rules(rules, brief=True)
    line = '[[side_bets]]\nname = "x"\nlines = [{ name = "y", total = 10.5, pays = 2 }]'
    assert "cannot make 10½" in problems(line)["side_bets"]


def test_the_errors_lead_from_a_target_to_a_game():
    told = problems("target = 7.5")
    assert "use 7½ or less" in told["dealer_stands_on"]
    assert "lower its points, or take it out of ranks" in told["points"]
    assert "no two cards make 7½" in told["ranking"]
    assert EXTENDS.strip() in told["target"]
    assert parse_rules(f"{EXTENDS}target = 7.5") == SEVEN_AND_A_HALF

    text = "target = 7.5\ndealer_stands_on = 5\npoints = { J = 0.5, Q = 0.5, K = 0.5 }\n"
    assert "one 8, 9 or 10 is over" in problems(text)["points"]
    rules = parse_rules(text + "ranks = { A = 4, 2 = 4, 3 = 4, 7 = 4, K = 4 }")
    assert review_rules(rules) == ()
    assert net_of_seven_and_a_king_against_five(rules) == 15  # It is a natural here.


def test_the_errors_lead_to_a_game_in_python():
    with pytest.raises(InvalidRules, match=r"half_points=True and double .* this is 15"):
        evolve(BLACKJACK, target=7.5)
    with pytest.raises(InvalidRules, match=r"use 7½ \(15 in Python\) or less"):
        evolve(BLACKJACK, half_points=True, target=15)
    undoubled = evolve(BLACKJACK, half_points=True, target=15, dealer_stands_on=10)
    assert "double them" in dict(review_rules(undoubled))["points"]
    rules = evolve(undoubled, ranks=SEVEN_AND_A_HALF.ranks, points=SEVEN_AND_A_HALF.points)
    assert net_of_seven_and_a_king_against_five(rules) == 15


def test_a_half_typed_into_the_long_file_is_enough():
    text = format_rules(BLACKJACK).replace("dealer_stands_on = 17", "dealer_stands_on = 16.5")
    assert (parse_rules(text).dealer_stands_on, parse_rules(text).target) == (33, 42)


def test_the_command_line_sets_halves_as_a_file_does():
    def with_settings(preset, *settings):
        flags = [f"--set={setting}" for setting in settings]
        return parse_rules(run("rules", preset, "--brief", *flags).stdout)

    assert with_settings("blackjack", "points.J=½") == parse_rules("points = { J = 0.5 }")
    rules = with_settings("seven_and_a_half", "target=10.5", "dealer_stands_on=7")
    assert (rules.target, rules.dealer_stands_on) == (21, 14)
    table = deal(new_table(rules, shoe=Shoe.stacked("7S 7H 3D")), 10)
    for action in ("decline", "hit", "stand"):
        table = play(table, action)
    assert table.results[0].net == 10


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("target = 7½", "write target = 7.5"),
        ("target = 7,5", "write 7.5"),
        ("goal = 7.5", "write target = 7.5"),
        ("rotate_bank = true", 'write bank_passes = "in_turn"'),
        ("buy_after_twist = false", "write double_after_hit = false"),
        ('extends = "siete y media"', "'seven_and_a_half'"),
    ],
)
def test_hints_know_halves_and_the_words_of_home_games(line, words):
    with pytest.raises(InvalidRules) as caught:
        parse_rules(line)
    assert words in str(caught.value)
