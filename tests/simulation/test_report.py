"""The figures of a report, worked by hand, and its other forms."""

import json
import pickle
from math import exp, inf, log, sqrt
from pathlib import Path

import numpy as np
import pytest
from attrs import evolve

from cardrules import InvalidBet, InvalidRules, Outcome, PayLine, SideBet
from cardrules.analysis import Chart
from cardrules.presets import CASINO, SNACKJACK
from cardrules.simulation import HI_LO, Report, simulate
from cardrules.simulation._results.estimate import estimate_of
from cardrules.simulation._results.risk import risk_of_ruin
from cardrules.simulation._runs import ledger as _ledger
from cardrules.simulation._runs.job import checked_job

RULES = evolve(SNACKJACK, name="$2 ^ $", decks=6, penetration="1/2", side_bets=["perfect_pairs"])


@pytest.fixture(scope="module")
def report() -> Report:
    return simulate(RULES, rounds=40_000, seed=1, counting=HI_LO, side_bets={"perfect_pairs": 1})


def test_the_standard_error_goes_by_shoes() -> None:
    tally = _ledger.new_tally(checked_job(SNACKJACK), 0)
    two_shoes = [(1, 1, 1), (1, 1, 1), (2, 2, -2), (2, 4, -4)]
    for number in range(0, 30, 2):
        for shoe, staked, net in two_shoes:
            _ledger.post(tally.accounts[0], number + shoe, staked, net)
    found = estimate_of(_ledger.close(tally).accounts[0])
    assert (found.rounds, found.staked, found.net, found.house_edge) == (60, 120, -60, 0.5)
    # The shoes made 2 and -6 in turn, where that edge expects -1 and -3.
    assert found.standard_error == pytest.approx(sqrt(30 * 3**2 * 30 / 29) / 120)
    assert found.deviation == pytest.approx(np.std([1, 1, -2, -4]) / 2)


def test_a_game_with_one_outcome() -> None:
    threes = evolve(SNACKJACK, ranks="3 3 3 3", ranking=(), ties="dealer")
    always_stand = Chart(rules=threes, cells={})
    found = simulate(threes, rounds=1000, seed=0, strategy=always_stand, bet="2.50")
    # The error allows for one win in the thousand rounds.
    assert (found.house_edge, found.standard_error, found.deviation) == (1, 0.001, 0)
    assert (found.main.net, found.outcomes[Outcome.LOSE]) == (-2500, 1)
    assert (found.risk_of_ruin(100, rounds=39), found.risk_of_ruin(100, rounds=41)) == (0, 1)
    paths = [line.get_xydata() for line in found.plot().axes[0].lines[:-1]]
    assert [path[-1].tolist() for path in paths] == [[200, -500]] * 5


def test_risk_of_ruin_against_coin_tossing() -> None:
    mean, deviation = 0.02, sqrt(1 - 0.02**2)
    assert risk_of_ruin(50, mean, deviation, None) == pytest.approx((49 / 51) ** 50, rel=1e-3)
    assert risk_of_ruin(50, -mean, deviation, None) == 1
    alive = np.zeros(2100)
    alive[50] = 1
    for _ in range(2000):
        alive = 0.51 * np.roll(alive, 1) + 0.49 * np.roll(alive, -1)
        alive[0] = 0
    assert risk_of_ruin(50, mean, deviation, 2000) == pytest.approx(1 - alive.sum(), rel=2e-3)
    assert risk_of_ruin(10**6, -mean, deviation, 10**9) == 1
    assert risk_of_ruin(10**6, -mean, deviation, 10**3) == 0


def test_risk_of_ruin_is_in_the_money_of_the_bets() -> None:
    found = simulate(SNACKJACK, rounds=100_000, seed=1, bet=25)
    assert found.risk_of_ruin(250) == pytest.approx(exp(20 * found.house_edge / found.deviation**2))
    with pytest.raises(InvalidBet):
        found.risk_of_ruin(0)


@pytest.mark.parametrize("bet", [25, "0.01", 10**40])
def test_the_bankroll_for_a_risk_is_the_inverse_of_the_risk_of_ruin(bet) -> None:
    found = simulate(evolve(SNACKJACK, min_bet="0.01"), rounds=100_000, seed=1, bet=bet)
    bets = log(0.05) * found.deviation**2 / (2 * found.house_edge)
    unit = min(found.bet, 1)
    assert found.bankroll_for(0.05) == pytest.approx(bets * found.bet, rel=1e-9, abs=float(unit))
    for rounds in (None, 50):
        least = found.bankroll_for("1/20", rounds)
        assert found.risk_of_ruin(least, rounds) <= 0.05 < found.risk_of_ruin(least - unit, rounds)


def test_a_loser_has_a_bankroll_only_for_so_many_rounds() -> None:
    found = simulate(evolve(SNACKJACK, ties="dealer", ranking=()), rounds=100_000, seed=1)
    with pytest.raises(InvalidRules, match="rounds=10_000") as refusal:
        found.bankroll_for(0.05)
    assert refusal.value.code == "certain_ruin"
    assert found.bankroll_for(0.05, rounds=500) > 500 * found.house_edge


@pytest.mark.parametrize(("rounds", "seed"), [(5, 1), (100_000, 26)])
def test_a_short_or_lucky_run_gives_no_bankroll(rounds, seed) -> None:
    with pytest.raises(InvalidRules, match="more rounds"):
        simulate(CASINO, rounds=rounds, seed=seed).bankroll_for(0.05)


def test_no_bankroll_is_given_whose_risk_would_be_refused(report: Report) -> None:
    with pytest.raises(InvalidRules, match="few bets"):
        report.bankroll_for(0.3, rounds=1)


@pytest.mark.parametrize("risk", [0, 1, 5, -0.1, "5%", None, float("nan"), True])
def test_a_risk_is_a_chance(report: Report, risk) -> None:
    with pytest.raises(InvalidRules, match=r"0\.05 for 5%"):
        report.bankroll_for(risk)


def test_a_report_is_a_value(report: Report) -> None:
    assert {pickle.loads(pickle.dumps(report))} == {report}


def test_as_json(report: Report) -> None:
    data = json.loads(json.dumps(report.to_data(), allow_nan=False))
    assert (data["rounds"], data["house_edge"]) == (40_000, report.house_edge)
    assert data["side_bets"]["perfect_pairs"]["staked"] == 40_000
    assert sum(row["rounds"] for row in data["by_count"].values()) == 40_000
    assert sum(data["outcomes"].values()) == pytest.approx(1)


@pytest.mark.parametrize("rounds", [1, 2, 29])
def test_a_tiny_run_has_no_error_and_no_figure_that_needs_one(rounds) -> None:
    found = simulate(SNACKJACK, rounds=rounds, seed=0, counting=HI_LO)
    assert (found.standard_error, found.score, found.n0) == (inf, None, None)
    assert (found.to_data()["standard_error"], found.to_data()["deviation"]) == (None, None)
    assert found.risk_of_ruin_range(100, rounds=10) == (0, 1)
    assert found == pickle.loads(pickle.dumps(found))
    assert "± ?" in str(found)
    assert "Deviation" not in str(found)
    assert len(found.plot().axes) == 1


def test_a_lucky_run_of_a_losing_game_gives_no_risk_and_no_score() -> None:
    lucky = simulate(CASINO, rounds=100_000, seed=26)
    assert lucky.house_edge < 0
    assert (lucky.score, lucky.n0, lucky.risk_of_ruin_range(1000)[1]) == (None, None, 1)
    with pytest.raises(InvalidRules, match="more rounds") as refusal:
        lucky.risk_of_ruin(1000)
    assert refusal.value.code == "uncertain_risk"
    assert lucky.risk_of_ruin(1000, rounds=100) < 1e-9  # That holds whoever has the edge.


def test_a_clear_loser_is_sure_to_be_ruined() -> None:
    found = simulate(evolve(SNACKJACK, ties="dealer", ranking=()), rounds=20_000, seed=1)
    assert (found.score, found.n0, found.risk_of_ruin(1000)) == (0, inf, 1)


def test_the_risk_formula_is_not_used_for_a_bankroll_of_one_bet(report: Report) -> None:
    with pytest.raises(InvalidRules, match="few bets"):
        report.risk_of_ruin(2, rounds=1)


def test_a_prize_that_was_never_won_is_in_the_error() -> None:
    jackpot = PayLine(name="ladies", pays=5000, ranks=["Q", "Q"], suit="H")
    rules = evolve(CASINO, side_bets=[SideBet(name="jackpot", lines=[jackpot])])
    found = simulate(rules, rounds=2000, seed=0, side_bets={"jackpot": 1})
    exact = 1 - 5001 * (6 / 312) * (5 / 311)
    assert found.side_bets["jackpot"].house_edge == 1
    assert 1 - exact < found.side_bets["jackpot"].standard_error
    assert found.score is None


def test_as_text(report: Report) -> None:
    assert str(report).startswith("$2 ^ $: 40,000 rounds on the kernel\nHouse edge: ")
    assert f"Side bet perfect_pairs: {report.side_bets['perfect_pairs']}" in str(report)


def test_the_plot(report: Report, tmp_path: Path) -> None:
    counts, _, paths = report.plot(tmp_path / "run.png").axes
    assert (tmp_path / "run.png").read_bytes().startswith(b"\x89PNG")
    assert all(report.by_count[x].house_edge == y for x, y in counts.lines[0].get_xydata())
    assert sum(line.get_ydata()[-1] for line in paths.lines) == report.overall.net
    with pytest.raises(InvalidRules, match=r"\.png"):
        report.plot(tmp_path / "run.txt")


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_the_largest_stakes_at_the_largest_odds() -> None:
    rules = evolve(RULES, natural_pays=10**99)
    small, large = (
        simulate(
            rules,
            rounds=400,
            seed=1,
            strategy=Chart(rules=rules, cells={}),
            bet=bet,
            side_bets={"perfect_pairs": bet},
        )
        for bet in (1, 10**99)
    )
    assert (large.main.staked, large.overall.staked) == pytest.approx((400e99, 800e99))
    assert large.main.net == pytest.approx(small.main.net * 1e99)
    for figure in ("house_edge", "standard_error", "deviation"):
        assert getattr(large, figure) == pytest.approx(getattr(small, figure))
    risks = large.risk_of_ruin_range(10**99, 50)
    assert risks == pytest.approx(small.risk_of_ruin_range(1, 50))
