"""``cardrules rules``, and the RULES and --set that every command shares."""

import json

import pytest
from attrs import evolve

from cardrules import PONTOON, describe, parse_rules
from cardrules.presets import PRESETS
from tests.cli.running import run, start, words


def test_the_list_has_every_preset():
    rows = run("rules").stdout.splitlines()
    assert set(PRESETS) <= {row.split()[0] for row in rows if row}
    assert "pontoon Pontoon 6 2:1" in map(words, rows)


@pytest.mark.sampled(5)
@pytest.mark.parametrize("form", ["--toml", "--brief"])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_printed_file_gives_the_same_rules(preset, form):
    printed = run("rules", preset.upper().replace("_", "-"), form, "--set", "min_bet=2").stdout
    assert parse_rules(printed) == evolve(PRESETS[preset], min_bet=2)


def test_a_file_is_described(tmp_path):
    (tmp_path / "house").write_text('extends = "pontoon"\ndecks = 2')
    output = run("rules", tmp_path / "house").stdout
    assert output.strip() == describe(evolve(PONTOON, decks=2))


@pytest.mark.parametrize(
    ("setting", "change"),
    [
        ("Natural-Pays=6 to 5", {"natural_pays": "6:5"}),
        ("penetration=75%", {"penetration": "3/4"}),
        ("decks=infinite", {"decks": None}),
        ("resplit_aces=no", {"resplit_aces": False}),
        ("double_on=[10, 11]", {"double_on": (10, 11)}),
        ("chip=0.1", {"chip": "0.1"}),
        ("name=A = B", {"name": "A = B"}),
        ("side_bets=buster, perfect_pairs", {"side_bets": ["buster", "perfect_pairs"]}),
    ],
)
def test_set_takes_the_spellings_of_a_file(setting, change):
    printed = run("rules", "pontoon", "--toml", "--set", setting).stdout
    assert parse_rules(printed) == evolve(PONTOON, **change)


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ("double_on=none", "max_doubles = 0"),
        ('ranking=["five_card_charlie"]', 'ranking = ["natural", "five_card_charlie"]'),
        ("max_bet=10.000", "write 10000 or 10"),
    ],
)
def test_set_refuses_what_would_silently_be_another_game(setting, advice):
    assert advice in run("rules", "blackjack", "--set", setting, status=1).stderr


def test_a_comparison_has_only_the_differences(tmp_path):
    output = run(
        "rules", "pontoon", "pontoon", "--set", "decks=2", "--set", "resplit_aces=no"
    ).stdout
    assert [words(row) for row in output.splitlines()[2:]] == ["decks 6 2", "resplit_aces yes no"]
    assert run("rules", "pontoon", "PONTOON").stdout == "The rules are the same.\n"


@pytest.mark.parametrize(
    ("other", "row"),
    [
        ('{ name = "7s", total = 21, pays = 3 }', "bonuses.7s.pays 2:1 3:1"),
        ('{ name = "8s", total = 21, pays = 2 }', "bonuses 7s 8s"),
    ],
)
def test_a_comparison_looks_inside_a_bonus(tmp_path, other, row):
    path = tmp_path / "house.toml"
    path.write_text('bonuses = [{ name = "7s", total = 21, pays = 2 }]')
    assert words(run("rules", path, path, "--set", f"bonuses=[{other}]").stdout).endswith(row)


@pytest.mark.parametrize("command", ["play", "rules", "edge", "chart", "simulate"])
@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        (["pontoom"], 1, "did you mean 'pontoon'?"),
        (["missing.toml"], 1, "missing.toml: cannot read"),
        (["."], 1, "cannot read"),
        (["pontoon", "--set", "dekcs=2"], 1, "did you mean 'decks'?"),
        (["pontoon", "--set", "insurance=yes"], 1, "insurance"),
        (["pontoon", "--set", "decks"], 2, "KEY=VALUE"),
        (["pontoon", "--set", "decks=1", "--set", "Decks=2"], 2, "twice"),
        (["pontoon", "--set", "extends=casino"], 2, "as RULES"),
        (["pontoon", "--set", "double_on=[9,"], 2, "as in TOML"),
    ],
)
def test_bad_rules_are_one_message_on_stderr(command, arguments, status, complaint):
    result = run(command, *arguments, status=status)
    assert complaint in result.stderr
    assert result.stdout == ""


def test_all_of_a_files_problems_are_named(tmp_path):
    (tmp_path / "house.toml").write_text('decks = 6.5\nties = "maybe"')
    message = run("rules", tmp_path / "house.toml", status=1).stderr
    assert all(part in message for part in ("house.toml", "decks:", "ties:"))


@pytest.mark.parametrize(("form", "title"), [([], "茶馆\n"), (["--brief"], 'name = "茶馆"\n')])
def test_a_name_in_any_script_survives_an_ascii_locale(tmp_path, form, title):
    (tmp_path / "house.toml").write_text('name = "茶馆"', encoding="utf-8")
    command = start("rules", tmp_path / "house.toml", *form, env={"PYTHONIOENCODING": "ascii"})
    output, errors = command.communicate()
    assert errors == ""
    assert output.startswith(title)


@pytest.mark.parametrize("form", [[], ["--brief"], ["--toml"], ["blackjack"]])
def test_a_name_prints_as_it_is_but_cannot_turn_the_text_round(tmp_path, form):
    path = tmp_path / "house.toml"
    path.write_text('name = "茶\u3000馆\u200c\u202e!"', encoding="utf-8")
    assert "茶\u3000馆\u200c\\u202e!" in run("rules", path, *form).stdout


def test_findings_follow_the_card_and_stay_out_of_a_printed_file():
    slip = "blackjack", "--set", "natural_pays=2:3"
    assert "Worth checking\n- natural_pays: 2:3 is less" in run("rules", *slip).stdout
    printed = run("rules", *slip, "--brief")
    assert printed.stdout == 'name = "Blackjack"\nnatural_pays = "2:3"\n'
    assert "natural_pays: 2:3 is less" in printed.stderr
    assert "natural_pays: 2:3 is less" in run("rules", "casino", *slip).stderr


def test_a_rule_below_the_terms_is_refused(tmp_path):
    (tmp_path / "house.toml").write_text('[terms]\nsurrender = "late"\n')
    assert "above [terms]" in run("rules", tmp_path / "house.toml", status=1).stderr


def test_the_schema():
    assert (
        json.loads(run("rules", "--schema").stdout)["else"]["properties"]["decks"]["default"] == 6
    )
    assert "--schema alone" in run("rules", "pontoon", "--schema", status=2).stderr
