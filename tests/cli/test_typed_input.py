"""Amounts, names and settings as people type them, at a prompt or in an option."""

import json
from fractions import Fraction

import pytest
from attrs import evolve

from cardrules import BLACKJACK
from tests.cli.running import run, saved, stacked_save, words


def test_a_side_bet_goes_by_the_name_that_the_game_teaches():
    rules = "blackjack", "--set", "side_bets=perfect_pairs", "--set", "max_hands=1"
    report = run("simulate", *rules, "--side", "Pairs=5", "--rounds", "100", "--json").stdout
    assert list(json.loads(report)["side_bets"]) == ["perfect_pairs"]


def test_one_term_can_be_set_and_the_others_stay():
    card = words(run("rules", "pontoon", "--set", "terms.hit=draw").stdout)
    assert "You may draw to take a card, or stick" in card


def test_a_saved_game_is_not_a_record(tmp_path):
    assert "play --save" in run("replay", stacked_save(tmp_path, BLACKJACK, "AS"), status=1).stderr


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        (["1,000"], "type 1000 or 1"),
        (["1.000"], "type 1000 or 1"),
        (["1.125"], "type 1125 or 1.1250"),
        (["1.000.000"], "type 1000000"),
        (["2,50"], "type 2.5"),
        (["10 pairs=1.500"], "type 1500 or 1.5"),
        (["buy in 1.000"], "type 1000 or 1"),
        (["2000", "double 1.000"], "type 1000 or 1"),
    ],
)
def test_an_amount_that_could_be_misread_is_asked_again(tmp_path, typed, advice):
    rules = evolve(BLACKJACK, side_bets=["perfect_pairs"], double_for_less=True)
    path = stacked_save(tmp_path, rules, "5S 9H 6D 9C KS", bankroll=5000)
    assert f"could be misread: {advice} " in words(run("play", "--save", path, typed=typed).stdout)
    assert saved(path).step == len(typed) - 1


@pytest.mark.parametrize(
    "command",
    [
        "play --bankroll 1,000",
        "simulate snackjack --rounds 10 --bankroll 1,000",
        "simulate snackjack --rounds 10 --bet 1,000",
        "simulate blackjack --rounds 10 --set side_bets=perfect_pairs --side pairs=1,000",
    ],
)
@pytest.mark.parametrize("mark", ",.")
def test_an_option_that_could_be_misread_is_refused(command, mark):
    result = run(*command.replace(",", mark).split(), status=2)
    assert "could be misread: type 1000 or 1" in words(result.stderr)


@pytest.mark.parametrize("amount", ["1000", "1.5", "7.50", "0.125", "1.1250", "1000.125", "9/8"])
def test_an_amount_with_one_reading_is_taken(tmp_path, amount):
    run("play", "--bankroll", amount, "--save", tmp_path / "game.json")
    assert saved(tmp_path / "game.json").bankrolls == {"player": Fraction(amount)}


def test_a_preset_hides_no_file_in_silence(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "switch").write_text('name = "Mine"')
    assert "write './switch'" in run("rules", "switch").stderr
    assert run("rules", "./switch").stdout.startswith("Mine")
