"""``edge``, ``chart`` and ``simulate``."""

import json

import pytest
from rich.text import Text

from cardrules import TableRules, simulation
from cardrules.analysis import Chart, basic_strategy
from cardrules.presets import SNACKJACK
from tests.cli.running import run, words

SNACKJACK_EDGE = -27 / 140  # Ethier and Lee, arXiv 1906.01220.
LONG_GAME = "--set", "target=60", "--set", "dealer_stands_on=56", "--set", "ranking=[]"


def figures(*arguments, **how):
    return json.loads(run(*arguments, "--json", **how).stdout)


def test_edge_as_text_and_as_json():
    assert "-19.2857% (the player has the edge)" in run("edge", "snackjack").stdout
    assert figures("edge", "snackjack")["house_edge"] == pytest.approx(SNACKJACK_EDGE)


def test_edge_simulates_where_there_is_no_exact_answer_and_says_so():
    arguments = "edge", "blackjack", *LONG_GAME, "--rounds", "100k"
    shown, found = words(run(*arguments).stdout), figures(*arguments)
    how = found["simulated"]["house_edge"]
    assert list(found["simulated"]) == ["house_edge"]
    assert (how["rounds"], how["strategy"]) == (100_000, "basic strategy for an infinite deck")
    assert f"{found['house_edge']:.4%} ± {how['standard_error']:.4%}" in shown
    assert f"± {100 * how['standard_error']:.4f} points" in shown
    assert f"{how['reason']}. Simulated for 100,000 rounds" in shown
    assert how["reason"].startswith("no exact answer, because")
    assert how["strategy"] in shown
    assert "The change includes what that strategy loses to the best play" in shown


@pytest.mark.parametrize(
    "rules", [("european", "--set", "max_hands=24"), ("blackjack", *LONG_GAME)]
)
def test_simulate_needs_no_strategy(rules):
    assert "Strategy: basic strategy" in run("simulate", *rules, "--rounds", 1000).stdout


def test_a_run_on_the_engine_is_shorter_by_default(monkeypatch):
    monkeypatch.setattr("cardrules._cli.common.long_runs._ROUNDS_ON_THE_ENGINE", 7)
    assert figures("simulate", "snackjack", "--set", f"natural_pays=1.{'3' * 30}")["rounds"] == 7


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


def test_the_chart_is_the_librarys_with_each_cell_coloured():
    text = str(basic_strategy(SNACKJACK))
    assert run("chart", "snackjack").stdout == text + "\n"
    coloured = run("chart", "snackjack", env={"FORCE_COLOR": "1", "TERM": "xterm-256color"}).stdout
    shown = Text.from_ansi(coloured)
    rows = [row.split() for row in text.splitlines() if row.startswith(("hard", "soft", "pair"))]
    cells = [cell for row in rows for cell in row[2:] if cell[0].isupper()]
    assert cells
    assert [shown.plain[span.start : span.end].strip() for span in shown.spans] == cells


def test_the_tables_of_offers_are_coloured_and_cut_too():
    offers = "chart", "snackjack", "--set", "boxes_per_bet=2", "--set", "switch_second_cards=true"
    offers += "--set", "decks=infinite", "--set", "redraw_on=5"
    narrow = run(*offers, env={"COLUMNS": "22", "FORCE_COLOR": "1", "TERM": "xterm-256color"})
    shown = Text.from_ansi(narrow.stdout)
    assert "Y" in {shown.plain[span.start : span.end].strip() for span in shown.spans}
    panels = [block for block in shown.plain.split("\n\n") if block.startswith("switch values")]
    columns = [up for panel in panels for up in panel.splitlines()[0].split()[2:]]
    assert columns == ["2", "3", "A"] and len(panels) > 1
    assert max(len(row) for panel in panels for row in panel.splitlines()) <= 22


def test_a_chart_that_is_too_wide_is_cut_between_columns():
    def cells(width):
        output = run(
            "chart", "snackjack", "--set", "dealer_up_cards=2", env={"COLUMNS": str(width)}
        )
        assert max(map(len, output.stdout.splitlines())) <= width
        found = {}
        for block in output.stdout.split("\n\n"):
            heading, *rows = (row.split() for row in block.splitlines())
            for row in (row for row in rows if row[0] in ("hard", "soft", "pair")):
                found |= {(*row[:2], up): cell for up, cell in zip(heading, row[2:], strict=True)}
        return found

    assert cells(20) == cells(80) != {}


@pytest.mark.parametrize("name", ["chart.csv", "chart.json"])
def test_a_chart_is_written_edited_and_priced(tmp_path, name):
    path = tmp_path / name
    run("chart", "snackjack", "-o", path)
    chart = Chart.load(path, SNACKJACK)
    assert str(chart) == str(basic_strategy(SNACKJACK))
    best = figures("edge", "snackjack", "--chart", path)["house_edge"]
    chart.with_cell("pair 3", 3, "hit").save(path)
    assert figures("edge", "snackjack", "--chart", path)["house_edge"] > best + 0.01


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


def test_a_chart_never_replaces_its_rules(tmp_path):
    path = tmp_path / "house.json"
    path.write_text('{"extends": "snackjack"}')
    assert "holds the rules" in run("chart", path, "-o", path, status=1).stderr
    assert path.read_text() == '{"extends": "snackjack"}'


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
    assert 0 < found["risk_of_ruin"] <= 1
    assert (tmp_path / "run.png").read_bytes().startswith(b"\x89PNG")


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
        ("--side buster", "NAME=AMOUNT"),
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
        ("edge snackjack --chart missing.csv", "cannot read missing.csv"),
        ("chart snackjack -o missing/chart.csv", "cannot write"),
        ("chart snackjack -o chart.doc", ".csv"),
        ("replay missing.json", "cannot read missing.json"),
    ],
)
def test_a_bad_file_or_bet_is_one_message(arguments, complaint):
    result = run(*arguments.split(), status=1)
    assert complaint in result.stderr
    assert result.stdout == ""
