"""SCORE, N0 and the best ramp, on made-up results whose answers can be worked out."""

from itertools import product
from math import sqrt

import pytest
from attrs import evolve

from cardrules import CardRulesError
from cardrules.presets import CASINO, SNACKJACK
from cardrules.simulation import HI_LO, MARTINGALE, Counting, Estimate, simulate

# By count: its rounds in millions, and the player's edge.
COUNTS = {-1: (40, -0.01), 0: (30, -0.002), 1: (15, 0.004), 2: (10, 0.01), 3: (5, 0.02)}


def coin_tosses(millions, edge):
    rounds = int(millions * 10**6)
    return Estimate(
        rounds=rounds,
        staked=rounds,
        net=rounds * edge,
        house_edge=-edge,
        standard_error=0,
        deviation=sqrt(1 - edge**2),
    )


def report_of(counts=COUNTS, **changes):
    by_count = {count: coin_tosses(*found) for count, found in counts.items()}
    report = simulate(SNACKJACK, rounds=1, seed=0, counting=HI_LO)
    return evolve(report, by_count=by_count, **changes)


def growth(bet, multiples, bankroll):
    return sum(
        often * (bet * multiple * edge - (bet * multiple) ** 2 / (2 * bankroll))
        for (often, edge), multiple in zip(COUNTS.values(), multiples, strict=True)
    )


@pytest.mark.parametrize(("error", "words"), [(0.003, "SCORE 100.0"), (0.004, "too few rounds")])
def test_a_score_is_printed_only_for_a_win_of_three_standard_errors(error, words):
    playing = evolve(coin_tosses(1, 0.01), standard_error=error)
    assert words in str(report_of(main=playing, overall=playing))


def test_score_and_n0_count_the_rounds_that_are_sat_out():
    playing = coin_tosses(1, 0.01)
    report = report_of(main=playing, overall=playing)
    assert (report.win_rate, report.n0, report.score) == pytest.approx((1, 9999, 100.01), rel=1e-6)
    # A round now makes 0.0025 on average, and its square 0.25.
    watching = evolve(report, rounds_sat_out=3_000_000)
    assert (watching.win_rate, watching.n0) == pytest.approx((0.25, 39_999))


@pytest.mark.parametrize(("spread", "bankroll"), [(6, 1000), (8, 5000), (7, 600)])
def test_no_ramp_grows_faster(spread, bankroll):
    bet, counting = report_of().best_ramp(spread=spread, bankroll=bankroll)
    multiples = [max([1, *(m for n, m in counting.ramp.items() if n <= count)]) for count in COUNTS]
    ramps = [(1, 1, *rest) for rest in product(range(1, spread + 1), repeat=3)]
    best = max(growth(each, ramp, bankroll) for each in range(1, 20) for ramp in ramps)
    assert growth(bet, multiples, bankroll) == pytest.approx(best)
    assert max(multiples) <= spread


def test_one_who_may_sit_out_bets_the_edge_times_the_bankroll():
    bet, counting = report_of().best_ramp(spread=10, bankroll=5000, sit_out=True)
    bets = {count: bet * counting.ramp.get(count, 1) for count in (1, 2, 3)}
    assert (counting.play_from, bets) == (1, {1: 20, 2: 50, 3: 100})
    shared = report_of(boxes=2).best_ramp(spread=10, bankroll=10_000, sit_out=True)
    assert shared == (bet, counting)


def test_the_ramp_keeps_to_the_table():
    rules = evolve(SNACKJACK, min_bet=5, chip=5, max_bet=40, natural_pays=1)
    assert report_of(rules=rules).best_ramp(spread=50, bankroll=10**6) == (
        5,
        evolve(HI_LO, ramp={1: 8}),
    )


def test_the_ramp_is_paid_in_whole_chips():
    rules = evolve(SNACKJACK, chip=1, natural_pays="6:5")
    bets = [report_of(rules=rules).best_ramp(spread=8, bankroll=n)[0] for n in (5000, 7000, 9000)]
    assert [bet % 5 for bet in bets] == [0, 0, 0]


def test_no_ramp_is_made_from_luck():
    # With no tags the count is always 0, and the house has the edge.
    lucky = simulate(CASINO, rounds=100_000, seed=26, counting=Counting(tags={}))
    assert lucky.house_edge < 0
    with pytest.raises(CardRulesError, match="more rounds"):
        lucky.best_ramp(spread=8, bankroll=10_000)


def test_chance_at_a_rare_count_does_not_bend_the_ramp():
    noisy = COUNTS | {-2: (0.002, 0.05), 4: (0.002, -0.03), 5: (0.0001, 0.9)}
    found = report_of(dict(sorted(noisy.items()))).best_ramp(spread=6, bankroll=1000)
    assert found == report_of().best_ramp(spread=6, bankroll=1000)


@pytest.mark.parametrize(
    ("changes", "arguments", "code"),
    [
        ({}, {"spread": 1}, "no_winning_ramp"),
        ({}, {"bankroll": 20}, "no_winning_ramp"),
        ({"counts": {0: (0.0001, 0.5)}}, {}, "no_winning_ramp"),
        ({}, {"spread": "1-12"}, "invalid_spread"),
        ({}, {"bankroll": 0}, "invalid_amount"),
        ({"counting": None}, {}, "invalid_counting"),
        ({"progression": MARTINGALE}, {}, "invalid_progression"),
    ],
)
def test_refusals(changes, arguments, code):
    with pytest.raises(CardRulesError) as refusal:
        report_of(**changes).best_ramp(**{"spread": 8, "bankroll": 1000, **arguments})
    assert refusal.value.code == code
