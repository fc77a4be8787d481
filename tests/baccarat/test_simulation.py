"""``baccarat.simulate``, and ``cardrules simulate`` for these games."""

import json
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import hypot

import numpy as np
import pytest
from attrs import evolve

from cardrules import BLACKJACK, Also, CardRulesError, baccarat, simulation
from cardrules.baccarat import DRAGON_TIGER, PRESETS, PUNTO_BANCO, CoupLine, PayTable, simulate
from cardrules.simulation import HI_LO, MARTINGALE, Counting, Interrupted, _harness
from cardrules.simulation._baccarat import kernel
from cardrules.simulation._baccarat.job import checked_job
from cardrules.simulation._baccarat.lookup import tabulate
from cardrules.simulation._baccarat.on_engine import engine_rounds
from cardrules.simulation._kernel.game_state import new_betting_state
from cardrules.simulation._runs import ledger
from cardrules.simulation._runs.betting import Batch, in_sessions
from cardrules.simulation._slow_path.books import EngineLedger
from tests.cli.running import run, words

DRAGON_COUNT = Counting(tags={"4-7": -1, "8-9": 2}, side_bets_from={"dragon_7": 4})
RED_WIN = PayTable(
    name="main",
    looks_at="banker",
    lines=[
        CoupLine(name="red", pays="7:3", winner="banker", colour="red"),
        CoupLine(name="ace", pays="-1:4", also=[Also(looks_at="player", contains=["AS"])]),
    ],
)
ONE_DECK = evolve(PUNTO_BANCO, decks=1, penetration=1, chip=1, side_bets=["dragon_7", RED_WIN])
COUNTER = evolve(
    DRAGON_COUNT, ramp={1: 2, 2.5: 3}, side_bets_from={"dragon_7": 1.5, "banker": -3, "main": -1}
)
STAKES = {"dragon_7": 1, "banker": 7, "main": 2}
ODD_DRAWS = evolve(
    PUNTO_BANCO, decks=1, cards_dealt=1, player_draws_on=[1, 7], banker_draws_on=[], side_bets=[]
)


@pytest.mark.parametrize(
    ("rules", "bets", "systems", "bankroll"),
    [
        (PUNTO_BANCO, dict.fromkeys(["banker", "tie", "either_pair", "player_bonus"], 1), [], None),
        (ONE_DECK, STAKES, [COUNTER], None),
        (ONE_DECK, STAKES, [COUNTER, MARTINGALE], 40),
        (ONE_DECK, {"banker": 3}, [evolve(HI_LO, initial_running_count=0, play_from=-1)], None),
        (evolve(DRAGON_TIGER, decks=2), {"dragon": 1, "suited_tie": 1}, [HI_LO], None),
        (evolve(DRAGON_TIGER, penetration=0), {"tiger": 1}, [HI_LO], None),
        (evolve(DRAGON_TIGER, decks=1, burn_by_first_card=False), {"tie": 1}, [HI_LO], None),
        (evolve(DRAGON_TIGER, decks=None), {"tiger": 1}, [HI_LO], None),
        (ODD_DRAWS, {"player": 1}, [HI_LO], None),
    ],
)
def test_the_kernel_equals_the_engine_coup_for_coup(rules, bets, systems, bankroll):
    """With a key of zeros the kernel deals its cards as they lie. It burns and cuts by itself."""
    job = in_sessions(checked_job(rules, bets, *systems), 300, bankroll, bankroll and 20)
    ours, books = ledger.new_tally(job, 1), EngineLedger(job, ledger.new_tally(job, 1))
    shoe, game = kernel.new_shoe(job, bytes(32)), new_betting_state(job, ours.outcomes)
    shuffles = 0
    for played in engine_rounds(job, Batch(b"1", 300, 0)):
        left, size = played.table.shoe, len(shoe.cards)
        if played.shuffled:
            shuffles += 1
            shoe.cards[:] = shoe.unshuffled[:] = list(left._source.order(size)[:size])
        kernel.play_coups(tabulate(job), shoe, game, ours, 1)
        assert (shoe.state["shuffles"], shoe.state["dealt"]) == (shuffles, left._position)
        assert ours.round_nets[0] == pytest.approx(books.post(played)), played.table
    theirs = books.tally()
    assert shuffles > 3
    assert ours.outcomes.tolist() == theirs.outcomes.tolist()
    assert ours.totals.tolist() == theirs.totals.tolist()
    np.testing.assert_allclose(ours.accounts.tolist(), theirs.accounts.tolist(), 1e-9, 1e-9)


@pytest.mark.sampled(3)
@pytest.mark.parametrize("rules", [*PRESETS.values(), evolve(PUNTO_BANCO, decks=None)])
def test_every_wager_agrees_with_its_exact_edge(rules):
    report = simulate(rules, rounds=1_000_000, seed=1)
    assert report.ran_on == "kernel"
    for name, edge in baccarat.house_edges(rules).items():
        found = report.wagers[name]
        assert abs(found.house_edge - edge) < 4 * found.standard_error < 0.04, name


def test_a_counter_beats_dragon_7():
    """A separate simulation of this shoe bet in 8.7% of coups, for an edge of 7.2 ± 0.2%."""
    report = simulate(PUNTO_BANCO, {"dragon_7": 1}, rounds=10**7, seed=1, counting=DRAGON_COUNT)
    assert report.main.rounds / report.rounds == pytest.approx(0.087, abs=0.001)
    assert abs(report.house_edge + 0.072) < 3 * hypot(report.standard_error, 0.002) < 0.025
    assert min(report.by_count) == 4


@pytest.mark.parametrize(
    ("bets", "counting", "main"),
    [
        ({"banker": 1, "player": 1}, None, "banker"),
        ({"dragon_7": 1, "tie": 1}, None, "tie"),
        ({"dragon_7": 1, "panda_8": 1}, DRAGON_COUNT, "panda_8"),
    ],
)
def test_the_main_wager_is_the_first_that_is_always_bet(bets, counting, main):
    report = simulate(PUNTO_BANCO, bets, rounds=1000, seed=1, counting=counting)
    assert (report.main_wager, report.main.rounds, set(report.wagers)) == (main, 1000, set(bets))


def test_a_default_stake_is_paid_whole():
    report = simulate(ONE_DECK, {"banker": None, "main": None}, rounds=1, seed=1)
    assert [found.staked for found in report.wagers.values()] == [20, 12]


def test_the_report_speaks_only_of_baccarat(tmp_path):
    bets = {"banker": 1, "dragon_7": 1}
    report = simulate(PUNTO_BANCO, bets, rounds=50_000, seed=1, counting=DRAGON_COUNT)
    text = f"{report}{report!r}{json.dumps(report.to_data(), allow_nan=False)}".lower()
    assert not any(word in text for word in ("box", "strategy", "hand", "host"))
    dragon = report.wagers["dragon_7"]
    assert f"on dragon_7: {dragon}, bet in {dragon.rounds / 50_000:.2%} of rounds" in text


def test_a_wager_that_is_too_large_to_tabulate_is_played_by_the_engine(monkeypatch):
    monkeypatch.setattr("cardrules.analysis._baccarat.tabulation.MAX_COUP_STEPS", 2500)
    report = simulate(evolve(DRAGON_TIGER, name="Small"), {"suited_tie": 1}, rounds=50, seed=1)
    assert (report.ran_on, report.main.staked) == ("engine", 50)
    assert report.engine_reason == "'suited_tie' tells too many coups apart"


@pytest.mark.parametrize(("stake", "ran_on"), [(1, "kernel"), (10**30 + Fraction(1, 3), "engine")])
def test_a_seed_gives_one_report_on_any_executor_and_stops_on_ctrl_c(monkeypatch, stake, ran_on):
    monkeypatch.setattr(_harness, f"{ran_on.upper()}_BATCH", 40)

    def played(rounds=120, **how):
        return simulate(DRAGON_TIGER, {"tiger": stake, "tie": 1}, rounds=rounds, seed=1, **how)

    def interrupt(rounds):
        if rounds == 120:
            raise KeyboardInterrupt

    with ThreadPoolExecutor(2) as executor, pytest.raises(Interrupted) as stopped:
        played(400, executor=executor, progress=interrupt)
    assert stopped.value.report == played()
    assert stopped.value.report.ran_on == ran_on


@pytest.mark.parametrize(
    ("bets", "how", "code"),
    [
        ({}, {}, "invalid_bets"),
        (10, {}, "invalid_bets"),
        ({"bankr": None}, {}, "unknown_wager"),
        ({"ann": {"banker": 1}}, {}, "unknown_wager"),
        ({"banker": 1, "tie": "1/2"}, {}, "below_minimum"),
        ({"banker": 1}, {"counting": DRAGON_COUNT}, "invalid_counting"),
        ({"banker": 1}, {"counting": evolve(HI_LO, insure_from=3)}, "invalid_counting"),
        ({"banker": 1}, {"progression": "martingale"}, "invalid_progression"),
        ({"banker": 5}, {"bankroll": 4}, "invalid_bankroll"),
    ],
)
def test_bad_arguments_are_refused(bets, how, code):
    with pytest.raises(CardRulesError) as refusal:
        simulate(PUNTO_BANCO, bets, rounds=10, seed=1, **how)
    assert refusal.value.code == code


def test_the_other_familys_rules_are_sent_to_its_function():
    with pytest.raises(CardRulesError, match=r"simulation\.simulate"):
        simulate(BLACKJACK, rounds=1, seed=1)
    with pytest.raises(CardRulesError, match=r"cardrules\.baccarat.* simulate"):
        simulation.simulate(PUNTO_BANCO, rounds=1, seed=1)


def test_the_command_gives_the_librarys_report():
    options = "--bet Banker=20 --side dragon-7 --side-from dragon_7=4 --tags 4-7:-1,8-9:2"
    printed = run("simulate", "punto_banco", *options.split(), "--rounds", 9000, "--seed", 1)
    bets = {"banker": 20, "dragon_7": 1}
    report = simulate(PUNTO_BANCO, bets, rounds=9000, seed=1, counting=DRAGON_COUNT)
    assert str(report) in printed.stdout


def test_the_command_bets_on_everything_by_default():
    found = json.loads(run("simulate", "dragon_tiger", "--rounds", 10, "--json").stdout)
    assert list(found["wagers"]) == list(DRAGON_TIGER.pay_tables)


@pytest.mark.parametrize(
    ("options", "way_out"),
    [
        ("--bet 7", "--bet player=7"),
        ("--martingale", "--bet player"),
        ("--boxes 0", "leave out --boxes"),
        ("--indices", "leave out --indices"),
        ("--bet tie --side tie", "twice"),
    ],
)
def test_the_command_refuses_what_has_no_meaning(options, way_out):
    assert way_out in words(run("simulate", "punto_banco", *options.split(), status=2).stderr)
