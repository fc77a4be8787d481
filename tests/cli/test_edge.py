"""The ``edge`` command."""

import json
from math import hypot

import pytest
from attrs import evolve

from cardrules import PayLine, SideBet, TableRules, format_rules
from cardrules.analysis import basic_strategy
from cardrules.presets import SNACKJACK
from tests.cli.running import run, words

SNACKJACK_EDGE = -27 / 140  # Ethier and Lee, arXiv 1906.01220.
LONG_GAME = "--set", "target=60", "--set", "dealer_stands_on=56", "--set", "ranking=[]"


def figures(*arguments, **how):
    return json.loads(run(*arguments, "--json", **how).stdout)


def test_edge_as_text_and_as_json():
    assert "-19.2857% (the player has the edge)" in run("edge", "snackjack").stdout
    assert figures("edge", "snackjack")["house_edge"] == pytest.approx(SNACKJACK_EDGE)


def test_edge_says_how_the_hand_is_played_for_a_side_bet_that_depends_on_it(tmp_path):
    lines = [PayLine(name="three cards", pays=1, min_cards=3)]
    groups = {"third": "first_three", "long": "final_hand"}
    bets = [SideBet(name=name, looks_at=group, lines=lines) for name, group in groups.items()]
    house = tmp_path / "house.toml"
    house.write_text(format_rules(evolve(SNACKJACK, decks=6, side_bets=bets)), encoding="utf-8")
    found = figures("edge", house, "--rounds", "1k")
    assert found["side_bet_strategies"] == {"third": "basic strategy", "long": "basic strategy"}
    assert list(found["simulated"]["side_bets"]) == ["long"]

    chart = tmp_path / "mine.json"
    basic_strategy(SNACKJACK).with_cell("pair 3", 3, "hit").save(chart)
    arguments = "edge", house, "--rounds", "1k", "--chart", chart
    assert figures(*arguments)["side_bets"]["third"] != found["side_bets"]["third"]
    assert "Third depends on the play, and is priced for" in words(run(*arguments).stdout)


def test_edge_simulates_where_there_is_no_exact_answer_and_says_so():
    arguments = "edge", "blackjack", *LONG_GAME, "--rounds", "100k"
    shown, found = words(run(*arguments).stdout), figures(*arguments)
    how = found["simulated"]["house_edge"]
    assert list(found["simulated"]) == ["house_edge"]
    assert (how["rounds"], how["strategy"]) == (100_000, "basic strategy for an infinite deck")
    assert f"{found['house_edge']:.4%} ± {how['standard_error']:.4%}" in shown
    assert f"{how['reason']}. Simulated for 100,000 rounds" in shown
    assert how["reason"].startswith("no exact answer, because")
    assert how["strategy"] in shown


def test_edge_gives_no_change_between_the_best_play_and_a_weaker_strategy():
    arguments = "edge", "snackjack", "--set", "double_after_split=true", "--rounds", "10k"
    found = figures(*arguments)
    assert (found["before"], found["change"]) == (pytest.approx(SNACKJACK_EDGE), None)
    assert "Change Not given, since the two edges are for different" in words(
        run(*arguments).stdout
    )


def test_edge_gives_the_change_between_two_runs_of_one_strategy(tmp_path):
    (house := tmp_path / "house.toml").write_text(
        'extends = "snackjack"\ndouble_after_split = true'
    )
    arguments = "edge", house, "--set", "natural_pays=1", "--rounds", "50k"
    found = figures(*arguments)
    error = hypot(*(each["standard_error"] for each in found["simulated"].values()))
    assert found["change"] == pytest.approx(2 / 7 * 4 / 5 / 2, abs=4 * error)
    assert f"± {100 * error:.4f} points" in words(run(*arguments).stdout)


@pytest.mark.parametrize("simulated", ["false", "true"])
def test_edge_is_for_a_bet_that_is_paid_whole(simulated):
    arguments = "edge", "snackjack", "--set", f"double_after_split={simulated}", "--rounds", "10k"
    in_chips = figures(*arguments, "--set", "chip=1")
    assert in_chips["house_edge"] == figures(*arguments)["house_edge"]


def test_edge_prices_a_change():
    # A natural is dealt 2 * 2/8 * 4/7 of the time, is unmatched 4/5 of that, and loses half a bet.
    change = 2 / 7 * 4 / 5 / 2
    arguments = "edge", "snackjack", "--set", "natural_pays=1"
    found = figures(*arguments)
    assert (found["before"], found["change"]) == pytest.approx((SNACKJACK_EDGE, change))
    assert "Change +11.4286 points" in words(run(*arguments).stdout)


def test_edge_prices_side_bets():
    # Of 311 cards, 5 pay 25, 6 pay 12 and 12 pay 6.
    found = figures("edge", "blackjack", "--set", "side_bets=perfect_pairs", "--set", "max_hands=1")
    assert found["side_bets"] == {"perfect_pairs": pytest.approx(1 - (130 + 78 + 84) / 311)}


def test_edge_simulates_a_side_bet_that_has_no_exact_edge():
    bet = '{name="bust", looks_at="dealer_hand", lines=[{name="any", bust=true, pays=2}]}'
    found = figures("edge", "snackjack", "--set", f"side_bets=[{bet}]", "--rounds", "50k")
    assert found["house_edge"] == pytest.approx(SNACKJACK_EDGE)
    assert list(found["simulated"]) == ["side_bets"]
    same_run = "--set", f"side_bets=[{bet}]", "--side", "bust=1", "--rounds", "50k", "--seed", 0
    side_bet = figures("simulate", "snackjack", *same_run)["side_bets"]["bust"]
    assert found["side_bets"] == {"bust": side_bet["house_edge"]}


def test_edge_goes_on_without_the_rules_before_a_change(tmp_path):
    basic_strategy(SNACKJACK).save(chart := tmp_path / "chart.json")
    house = tmp_path / "house.toml"
    house.write_text('extends = "snackjack"\ndealer_up_cards = 0')
    arguments = "edge", house, "--set", "dealer_up_cards=1", "--chart", chart
    shown = words(run(*arguments).stdout)
    assert "House edge Not priced" in shown
    assert "Change" not in shown
    found = figures(*arguments)
    assert (found["before"], found["change"]) == (None, None)
    assert found["house_edge"] == figures("edge", "snackjack", "--chart", chart)["house_edge"]


def test_a_chart_is_read_for_the_rules_both_before_and_after_a_change(tmp_path):
    rules = TableRules(decks=None, max_hands=2)
    rows = basic_strategy(rules).to_csv().splitlines()
    hedged = "pair 8" + ",Ph" * 10  # Split only where a split hand may double.
    (path := tmp_path / "chart.csv").write_text(
        "\n".join(hedged if row.startswith("pair 8,") else row for row in rows)
    )
    edges = {}
    for doubles in "true", "false":
        house = tmp_path / f"{doubles}.toml"
        house.write_text(f'decks = "infinite"\nmax_hands = 2\ndouble_after_split = {doubles}')
        edges[doubles] = figures("edge", house, "--chart", path)["house_edge"]
    both = figures("edge", house, "--set", "double_after_split=true", "--chart", path)
    assert (both["before"], both["house_edge"]) == (edges["false"], edges["true"])


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("edge snackjack --chart missing.csv", "cannot read missing.csv"),
        ("replay missing.json", "cannot read missing.json"),
    ],
)
def test_a_bad_file_or_bet_is_one_message(arguments, complaint):
    result = run(*arguments.split(), status=1)
    assert complaint in result.stderr
    assert result.stdout == ""
