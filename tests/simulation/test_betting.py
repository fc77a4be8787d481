"""Sitting out, side bets from a count, progressions and bankrolls."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from math import sqrt

import pytest
from attrs import evolve

from cardrules import Action, CardRulesError, IllegalAction, InvalidRules
from cardrules.analysis import Cell, Chart
from cardrules.analysis._chart.cells import columns_of, rows_of
from cardrules.presets import CASINO, SNACKJACK
from cardrules.simulation import HI_LO, MARTINGALE, Progression, Sessions, _harness, simulate

ALWAYS_LOSES = evolve(SNACKJACK, ranks="3 3 3 3", decks=None, ranking=(), ties="dealer")
ALWAYS_WINS = evolve(ALWAYS_LOSES, ties="player")
ALWAYS_PUSHES = evolve(ALWAYS_LOSES, ties="push")
SIDE = evolve(CASINO, side_bets=["lucky_ladies"])


@pytest.fixture(params=["kernel", "engine"])
def run(request):
    def run(rules, action="stand", **options):
        cells = {Cell(row, up): [action] for row in rows_of(rules) for up in columns_of(rules)}
        chart = Chart(rules=rules, cells=cells)
        strategy = chart if request.param == "kernel" else lambda view: chart(view)
        report = simulate(rules, seed=1, strategy=strategy, **options)
        assert report.ran_on == request.param
        return report

    return run


def test_sitting_out_leaves_the_same_cards_to_the_rounds_that_are_played():
    counting = evolve(HI_LO, ramp={2: 4}, insure_from=3)
    plays, watches = (
        simulate(CASINO, rounds=50_000, seed=1, counting=evolve(counting, play_from=least))
        for least in (None, 1)
    )
    assert watches.by_count == {n: found for n, found in plays.by_count.items() if n >= 1}
    assert watches.main.rounds == sum(found.rounds for found in watches.by_count.values())
    assert watches.rounds == watches.main.rounds + watches.rounds_sat_out == 50_000
    assert watches.win_rate == pytest.approx(watches.main.net / 500)


def test_a_side_bet_from_a_count():
    always, counted = (
        simulate(SIDE, rounds=50_000, seed=1, side_bets={"lucky_ladies": 2}, counting=counting)
        for counting in (HI_LO, evolve(HI_LO, side_bets_from={"lucky_ladies": 3}))
    )
    high = {n: found for n, found in always.side_bets_by_count["lucky_ladies"].items() if n >= 3}
    assert counted.side_bets_by_count["lucky_ladies"] == high
    assert counted.side_bets["lucky_ladies"].staked == 2 * sum(f.rounds for f in high.values())
    assert counted.main == always.main
    assert counted.overall.net == counted.main.net + sum(found.net for found in high.values())


def test_a_run_in_which_nothing_is_bet(run, tmp_path):
    report = run(evolve(SNACKJACK, decks=None), rounds=9, counting=evolve(HI_LO, play_from=20))
    assert (report.rounds, report.main.rounds, report.score, report.n0) == (9, 0, None, None)
    assert "House edge: never placed" in str(report)
    assert json.loads(json.dumps(report.to_data(), allow_nan=False))["rounds_sat_out"] == 9
    assert (report.risk_of_ruin_range(1), report.to_data()["house_edge"]) == ((0, 1), None)
    report.plot(tmp_path / "run.svg")


@pytest.mark.parametrize(
    ("rules", "progression", "bets"),
    [
        (ALWAYS_LOSES, MARTINGALE, [1, 2, 4, 8, 16, 32]),
        (evolve(ALWAYS_LOSES, max_bet=10), MARTINGALE, [1, 2, 4, 8, 10, 10]),
        (ALWAYS_WINS, MARTINGALE, [1] * 6),
        (ALWAYS_WINS, Progression(steps=[1, 3, 2, 6], after_win=1, after_loss=0), [1, 3, 2, 6, 1]),
        (ALWAYS_WINS, Progression(steps=[1, 2, 3], after_win=-1, after_loss=1), [1, 1, 1]),
        (ALWAYS_PUSHES, Progression(steps=[1, 2], after_win=1, after_loss=1), [1, 1]),
    ],
)
def test_the_bets_of_a_progression(run, rules, progression, bets):
    assert run(rules, rounds=len(bets), progression=progression).main.staked == sum(bets)


def test_a_bankroll_runs_out_and_each_session_starts_afresh(run):
    # Bets of 1, 2 and 4 leave 3, which covers 2 and then 1.
    report = run(ALWAYS_LOSES, rounds=24, progression=MARTINGALE, bankroll=10, session_rounds=8)
    assert report.sessions == Sessions(count=3, rounds=8, ruined=1, ahead=0, mean_net=-10)
    assert (report.main.rounds, report.rounds_sat_out) == (15, 9)
    path = report.plot().axes[0].lines[0].get_ydata()
    assert list(path) == [0, -1, -3, -7, -9, -10, -10, -10, -10]


def test_a_hand_splits_only_as_far_as_the_bankroll_goes(run):
    rules = evolve(ALWAYS_LOSES, max_hands=4)
    nets = [run(rules, "split", rounds=1, bankroll=funds).main.net for funds in (1, "2.5", 3, 9)]
    assert nets == [-1, -2, -3, -4]


def test_a_strategy_may_not_stake_what_is_not_there():
    with pytest.raises(IllegalAction, match=r"view\.legal_actions") as refusal:
        simulate(ALWAYS_LOSES, rounds=1, seed=1, strategy=lambda _: Action.DOUBLE, bankroll=1)
    assert refusal.value.code == "insufficient_funds"


def test_a_martingale_is_ruined_as_often_as_three_losses_in_a_row():
    # Each side holds 4, 5 or 6, once, twice and once in four, so the player wins 5 rounds in 16.
    rules = evolve(ALWAYS_LOSES, ranks="2 3", dealer_stands_on=4)
    chart, loses = Chart(rules=rules, cells={}), 11 / 16
    options = {"progression": MARTINGALE, "bankroll": 7, "session_rounds": 3}
    found = simulate(rules, rounds=300_000, seed=1, strategy=chart, **options).sessions
    error = 4 * sqrt(0.25 / 100_000)
    assert found.ruined == pytest.approx(loses**3, abs=error)
    # It ends ahead after a last win, or two wins and a loss.
    assert found.ahead == pytest.approx(1 - loses + (1 - loses) ** 2 * loses, abs=error)


def test_sessions_are_whole_and_alike_on_any_executor(monkeypatch):
    monkeypatch.setattr(_harness, "KERNEL_BATCH", 1000)
    options = {"rounds": 7000, "seed": 1, "bankroll": 40, "session_rounds": 70}
    options |= {"progression": MARTINGALE, "counting": evolve(HI_LO, play_from=0)}
    told = []
    with ThreadPoolExecutor(3) as threads:
        report = simulate(CASINO, **options, executor=threads, progress=told.append)
    assert {report, pickle.loads(pickle.dumps(report))} == {simulate(CASINO, **options)}
    assert (report.sessions.count, told[-1]) == (100, 7000)
    with pytest.raises(InvalidRules, match=r"report\.sessions"):
        report.risk_of_ruin(40)


def test_a_run_with_a_bankroll_gives_no_figures_for_unlimited_play():
    report = simulate(SNACKJACK, rounds=20_000, seed=1, bankroll=2, session_rounds=100)
    assert report.sessions.ruined > 0
    data = report.to_data()
    assert (data["win_rate"], data["score"], data["n0"]) == (None, None, None)
    with pytest.raises(InvalidRules, match="simulate without a bankroll"):
        report.risk_of_ruin(20, 1000)


def test_one_session_says_nothing_of_the_chance_of_ruin():
    assert "ruined 0.00% ± ?" in str(simulate(CASINO, rounds=100, seed=1, bankroll=1000))


@pytest.mark.parametrize("seed", [2, 5, 6])
def test_a_martingale_does_not_seem_to_beat_a_losing_game(seed):
    report = simulate(CASINO, rounds=1_000_000, seed=seed, progression=MARTINGALE)
    assert report.main.net > 0
    assert abs(report.house_edge) < 3 * report.standard_error
    assert (report.win_rate, report.score, report.n0) == (None, None, None)


@pytest.mark.parametrize(
    ("arguments", "code", "way_out"),
    [
        ({"progression": "martingale"}, "invalid_progression", "MARTINGALE"),
        ({"session_rounds": 5}, "invalid_session", "pass bankroll"),
        ({"bankroll": 9, "session_rounds": 3}, "invalid_session", "play 12"),
        ({"bankroll": 9, "session_rounds": 0}, "invalid_session", "like 1000"),
        ({"bankroll": 9, "rounds": 10**8}, "invalid_session", "pass session_rounds"),
        ({"bankroll": 9, "bet": 5, "boxes": 2}, "invalid_bankroll", "at least 10"),
        ({"bankroll": 9.5}, "invalid_amount", "float"),
        ({"counting": evolve(HI_LO, side_bets_from={"x": 1})}, "invalid_counting", "side_bets="),
        ({"progression": MARTINGALE, "bet": 99}, "above_maximum", "50"),
    ],
)
def test_bad_arguments(arguments, code, way_out):
    with pytest.raises(CardRulesError, match=way_out) as refusal:
        simulate(evolve(SNACKJACK, max_bet=50), **{"rounds": 10, "seed": 1, **arguments})
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "fields",
    [{"steps": bad} for bad in ([], [1, 0], "124", {1, 2}, 3, ["x"], range(1, 10**9))]
    + [{"after_win": bad} for bad in ("reset", 0.5, None)],
)
def test_bad_progressions(fields):
    with pytest.raises(InvalidRules) as refusal:
        evolve(MARTINGALE, **fields)
    assert refusal.value.code == "invalid_progression"
