"""``simulate``'s options for counting and betting."""

import json

import pytest
from attrs import evolve

from cardrules.presets import CASINO
from cardrules.simulation import MARTINGALE, Counting, simulate
from tests.cli.running import run, words

SMALL = "snackjack --set decks=6 --set penetration=3/4 --seed 1 --rounds 200k"


def figures(arguments):
    return json.loads(run("simulate", *arguments.split(), "--json").stdout)


def test_the_options_give_the_run_that_python_does():
    found = figures(
        "casino --set side_bets=buster --rounds 20k --seed 1 --tags 2-7:1,10-A:-1 "
        "--initial-running-count -20 --ramp -4:2,0.5:4 --play-from -12 --insure-from 2.5 "
        "--side buster=1 --side-from Buster=-3 --martingale --bankroll 99 --session-rounds 100"
    )
    ko = Counting(
        tags={"2-7": 1, "10-A": -1},
        initial_running_count=-20,
        ramp={-4: 2, 0.5: 4},
        play_from=-12,
        insure_from=2.5,
        side_bets_from={"buster": -3},
    )
    options = {"progression": MARTINGALE, "bankroll": 99, "session_rounds": 100, "counting": ko}
    rules = evolve(CASINO, side_bets=["buster"])
    report = simulate(rules, rounds=20_000, seed=1, side_bets={"buster": 1}, **options)
    assert found == {**report.to_data(), "seed": 1, "seed_text": "1"}


def test_the_best_ramp_is_printed_as_options_that_work():
    arguments = f"{SMALL} --tags A:-1,2:1 --indices --decks-to-nearest 0.5"
    shown = run("simulate", *arguments.split(), "--spread", 4, "--bankroll", 500).stdout
    [line] = [line for line in shown.splitlines() if line.startswith("Best ramp")]
    flat, ramped = figures(arguments), figures(f"{arguments} {line.partition(': ')[2]}")
    assert ramped["score"] > flat["score"]
    first = flat["indices"]["deviations"][0]
    assert f"{first['hand']} against {first['dealer']}: {first['actions'][0]}" in shown


def test_a_game_that_no_ramp_beats_still_gets_its_report():
    found = figures(f"{SMALL} --set ties=dealer --set ranking=[] --spread 1 --bankroll 5")
    assert (found["best_ramp"], found["rounds"]) == (None, 200_000)


def test_a_tag_for_the_ten_covers_the_pictures():
    short = "casino --rounds 20k --seed 1"
    assert figures(f"{short} --tags 2-6:1,T:-1,A:-1") == figures(f"{short} --count")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--tags hi-lo", "2-6:1,10-A:-1"),
        ("--play-from one", "not a number"),
        ("--side-from buster", "NAME=COUNT"),
        ("--set side_bets=buster --side-from buster=1", "--side buster=AMOUNT"),
        ("--spread 8", "add --bankroll"),
        ("--session-rounds 8", "add --bankroll"),
        ("--martingale --bankroll 9", "add --session-rounds"),
        ("--martingale --bankroll 9 --spread 8", "leave out --martingale"),
        ("--session-rounds 9 --bankroll 9 --spread 8", "leave out --session-rounds"),
    ],
)
def test_a_bad_option_names_a_way_out(arguments, complaint):
    assert complaint in words(run("simulate", "snackjack", *arguments.split(), status=2).stderr)
