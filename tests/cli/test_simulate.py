"""The ``simulate`` command."""

import json
import sys

import pytest

from cardrules import simulation
from tests.cli.running import run, words

SNACKJACK_EDGE = -27 / 140  # Ethier and Lee, arXiv 1906.01220.
LONG_GAME = "--set", "target=60", "--set", "dealer_stands_on=56", "--set", "ranking=[]"


def figures(*arguments, **how):
    return json.loads(run(*arguments, "--json", **how).stdout)


@pytest.mark.parametrize(
    "rules", [("european", "--set", "max_hands=24"), ("blackjack", *LONG_GAME)]
)
def test_simulate_needs_no_strategy(rules):
    assert "Strategy: basic strategy" in run("simulate", *rules, "--rounds", 1000).stdout


def test_a_run_on_the_engine_is_shorter_by_default(monkeypatch):
    monkeypatch.setattr("cardrules._cli.common.long_runs._ROUNDS_ON_THE_ENGINE", 7)
    assert figures("simulate", "snackjack", "--set", f"natural_pays=1.{'3' * 30}")["rounds"] == 7


def test_a_simulation_agrees_with_the_exact_edge_on_any_number_of_cores():
    arguments = "simulate", "snackjack", "--rounds", "0.3m"
    found = figures(*arguments, "--seed", 1, "--jobs", 1)
    assert found["rounds"] == 300_000
    assert abs(found["house_edge"] - SNACKJACK_EDGE) < 4 * found["standard_error"]
    assert figures(*arguments, "--seed", 1, "--jobs", 2) == found


def test_the_printed_seed_repeats_a_run():
    first = run("simulate", "snackjack", "--rounds", "1,000").stdout
    seed = first.split("Seed: ")[1].strip()
    assert run("simulate", "snackjack", "--rounds", "1e3", "--seed", seed).stdout == first


def test_a_long_seed_survives_a_reader_whose_numbers_are_floats():
    command = "simulate", "snackjack", "--rounds", 1000
    first = run(*command, "--seed", 2**53 + 1, "--json").stdout
    assert json.loads(first)["seed"] == 2**53 + 1
    seed = json.loads(first, parse_int=float)["seed_text"]
    assert run(*command, "--seed", seed, "--json").stdout == first


def test_counting_side_bets_risk_and_plot(tmp_path):
    arguments = "simulate", "casino", "--rounds", "20k", "--seed", 1, "--boxes", 2, "--bet", 5
    side = "--set", "side_bets=buster", "--side", "buster=1"
    counting = "--ramp", "2:4, 4:8", "--insure-from", 3
    found = figures(*arguments, *side, *counting, "--bankroll", 500, "--plot", tmp_path / "run.png")
    assert (found["boxes"], found["bet"], list(found["side_bets"])) == (2, "5", ["buster"])
    for count, multiple in (("0", 1), ("2", 4), ("4", 8)):
        at_count = found["by_count"][count]
        assert at_count["staked"] == at_count["rounds"] * 10 * multiple
    assert (found["risk_of_ruin"], found["risk_of_ruin_range"][1]) == (None, 1)
    assert (tmp_path / "run.png").read_bytes().startswith(b"\x89PNG")


def test_a_risk_is_printed_only_if_the_run_supports_it():
    lucky = run("simulate", "casino", "--rounds", "100k", "--seed", 26, "--bankroll", 1000).stdout
    assert "only puts it between 0.00% and 100.00%; play more --rounds" in lucky
    found = figures("simulate", "snackjack", "--rounds", "100k", "--seed", 1, "--bankroll", 20)
    low, high = found["risk_of_ruin_range"]
    assert 0 < low < found["risk_of_ruin"] < high < 0.01


def test_stakes_that_are_left_out_are_paid_in_whole_chips():
    rules = "casino", "--set", "chip=5", "--set", "side_bets=buster"
    found = figures("simulate", *rules, "--side", "buster", "--rounds", 10)
    assert (found["bet"], found["side_bets"]["buster"]["staked"]) == ("10", 50)


def test_ctrl_c_reports_what_was_played(monkeypatch):
    def press_ctrl_c(played):
        raise KeyboardInterrupt

    real = simulation.simulate
    monkeypatch.setattr(
        simulation, "simulate", lambda rules, **how: real(rules, **how | {"progress": press_ctrl_c})
    )
    assert 0 < figures("simulate", "snackjack", "--rounds", "1b", status=130)["rounds"] < 10**9


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--rounds 0", "1 or more"),
        ("--rounds -5", "1 or more"),
        ("--rounds 1,5", "1 or more"),
        ("--rounds 2.5", "1 or more"),
        ("--ramp 2:4,2:8", "each count once"),
        ("--rounds 10.000", "type 10000 or 10"),
        ("--bet 1.000", "type 1000 or 1"),
        ("--bankroll 1.000", "type 1000 or 1"),
        ("--side buster=1.000", "type 1000 or 1"),
        ("--set side_bets=buster --side buster=1 --side Buster=2", "twice"),
        ("--bankroll 0", "above 0"),
        ("--bankroll lots", "above 0"),
    ],
)
def test_a_bad_option_is_refused_before_any_play(arguments, complaint):
    assert complaint in run("simulate", "snackjack", *arguments.split(), status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("simulate snackjack --plot run.doc", ".png, .svg or .pdf"),
        ("simulate snackjack --plot missing/run.png", "folder does not exist"),
        ("simulate snackjack --side buster=1", "buster"),
    ],
)
def test_a_bad_file_or_bet_is_one_message(arguments, complaint):
    result = run(*arguments.split(), status=1)
    assert complaint in result.stderr
    assert result.stdout == ""


RAKE = """
from cardrules.effects import Pay
from cardrules.events import RoundStarted

class Rake:
    def __init__(self, random): ...

    def on_event(self, event, table):
        if isinstance(event, RoundStarted):
            yield Pay(table.boxes[0].owner, -1, "rake")
"""


@pytest.fixture
def beside_a_host(tmp_path, monkeypatch):
    (tmp_path / "house_rake.py").write_text(RAKE)
    (tmp_path / "house_typo.py").write_text("class Rake(:")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [*sys.path])


def test_a_host_is_found_in_the_current_folder(beside_a_host):
    how = "simulate", "snackjack", "--rounds", 60, "--bet", 10, "--seed", 1, "--host"
    assert "House edge from rake: 10.0000% ± ?" in run(*how, "house_rake:Rake").stdout
    lives = *how, "./house_rake.py:Rake", "--session-rounds", 2, "--jobs"
    found = figures(*lives, 2)
    assert (found["host"], found["payments"]["rake"]["net"]) == ("Rake", -60)
    assert found["overall"]["standard_error"] > 0
    assert found == figures(*lives, 1)


@pytest.mark.parametrize(
    ("host", "cause"),
    [
        ("house_rake", "is not MODULE:CLASS"),
        ("house_fake:Rake", "No module named 'house_fake'"),
        ("house_rake:Fake", "has no attribute 'Fake'"),
        ("house_typo:Rake", "SyntaxError"),
    ],
)
def test_a_host_that_cannot_be_loaded(beside_a_host, host, cause):
    assert cause in words(run("simulate", "snackjack", "--host", host, status=2).stderr)
