"""The par sheet's figures, and its text, page and data."""

import json
import pickle
import subprocess
import sys
from collections import Counter
from html.parser import HTMLParser

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    CustomCard,
    HandClass,
    InvalidRules,
    PayLine,
    SideBet,
    UnsupportedRules,
    deal,
    format_rules,
    new_table,
    paytable,
    play,
    view_of,
)
from cardrules._par import builder, simulated
from cardrules._par.differences import nearest_preset
from cardrules._par.exposure import exposure_of
from cardrules.analysis import house_edge, par_sheet, side_bet_edge
from cardrules.analysis._model.game import game_of
from cardrules.presets import CASINO, FREE_BET, PRESETS, SEVEN_AND_A_HALF, SNACKJACK
from cardrules.simulation._strategy.default_strategy import default_strategy
from tests.analysis.small_games import small_variant
from tests.analysis.test_outcome_odds import every_round
from tests.cli.running import run, words

PAIR = SideBet(name="pair", lines=[PayLine(name="twos", pays=10, ranks="2 2")])
THREE_CARDS = HandClass(name="three cards", pays=2, min_cards=3)
HOUSE = evolve(SNACKJACK, decks=6, natural_pays=1, bonuses=[THREE_CARDS], side_bets=[PAIR])


@pytest.fixture(scope="module")
def sheet():
    return par_sheet(HOUSE)


@pytest.fixture
def short_runs(monkeypatch):
    monkeypatch.setattr(simulated, "ROUNDS_ON_THE_KERNEL", 100_000)
    monkeypatch.setattr(simulated, "ROUNDS_ON_THE_ENGINE", 2_000)


def figures_in(data, path=""):
    if isinstance(data, dict) and "exact" in data:
        yield path, data
    elif isinstance(data, dict | list):
        for key, part in data.items() if isinstance(data, dict) else enumerate(data):
            yield from figures_in(part, f"{path}/{key}")


def test_the_figures_follow_from_the_rules(sheet):
    figures = dict(figures_in(json.loads(json.dumps(sheet.to_data()))))
    assert all(figure["exact"] for figure in figures.values())
    value = {path: figure["value"] for path, figure in figures.items()}
    edge = house_edge(HOUSE)
    assert value["/house_edge"] == edge < value["/house_edge_by_chart"] + 1e-12
    assert value["/element_of_risk"] == pytest.approx(edge / value["/average_staked"])
    assert sum(value[f"/rounds_{end}"] for end in ("won", "level", "lost")) == pytest.approx(1)
    # Of 48 cards 12 are aces and 24 are threes. A natural is paid unless the dealer has one too.
    natural = 2 * 12 * 24 / (48 * 47) * (1 - 2 * 11 * 23 / (46 * 45))
    assert value["/classes_paid/natural"] == pytest.approx(natural)
    twos = 12 * 11 / (48 * 47)
    assert value["/side_bets/pair/payouts/0/chance"] == pytest.approx(twos)
    assert value["/side_bets/pair/payouts/0/return"] == pytest.approx(10 * twos)
    assert value["/side_bets/pair/variance"] == pytest.approx(121 * twos * (1 - twos))
    assert value["/side_bets/pair/house_edge"] == pytest.approx(side_bet_edge(HOUSE, "pair"))
    assert value["/effects_of_removal/pair/2"] == pytest.approx(11 * (110 / (47 * 46) - twos))


def test_a_push_or_a_part_loss_is_no_win_and_a_bet_on_the_play_names_its_strategy():
    lines = [
        PayLine(name="twos", pays=10, first=2, ranks="2 2"),
        PayLine(name="aces", pays="push", first=2, ranks="A A"),
        PayLine(name="threes", pays="-1:2", first=2, ranks="3 3"),
    ]
    pairs = SideBet(name="pairs", looks_at="first_three", lines=lines)
    sheet = par_sheet(evolve(SNACKJACK, decks=6, side_bets=[pairs]))
    found, twos, threes = sheet.to_data()["side_bets"]["pairs"], 132 / 2256, 552 / 2256
    assert [found[key]["value"] for key in ("wins", "pushes")] == pytest.approx([twos, twos])
    assert found["house_edge"]["value"] == pytest.approx(1 - 12 * twos - threes / 2)
    for shown in "Aces push 5.8511%", "Threes -1:2 24.4681%", "figures are for basic strategy":
        assert shown in words(str(sheet))


def test_lines_that_share_a_name_and_a_pay_add_up():
    lines = [PayLine(name="pair", pays=5, ranks=ranks) for ranks in ("2 2", "A A")]
    rules = evolve(SNACKJACK, decks=6, side_bets=[SideBet(name="low", lines=lines)])
    found = par_sheet(rules).to_data()["side_bets"]["low"]
    assert found["house_edge"]["value"] == pytest.approx(1 - 6 * 2 * 132 / 2256)
    assert [row for row in paytable(rules) if "low" in row.hand] == [("low: pair", "5:1")]


def test_each_rule_is_worth_what_undoing_it_changes(sheet):
    undone = {
        "decks": {"decks": 1},
        "natural_pays": {"natural_pays": "3:2"},
        "bonuses: three cards": {"bonuses": []},
    }
    worths = {each["rule"]: each["worth"]["value"] for each in sheet.to_data()["rule_worths"]}
    assert worths == {
        rule: house_edge(HOUSE) - house_edge(evolve(HOUSE, **change))
        for rule, change in undone.items()
    }


def test_a_rule_that_the_others_need_is_not_priced_alone():
    rules = evolve(SNACKJACK, decks=6, target=9, points={"A": (1, 6)})
    sheet = par_sheet(rules)
    unpriced = [each["rule"] for each in sheet.to_data()["rule_worths"] if not each["worth"]]
    assert unpriced == ["points"]
    assert "the other rules need it" in str(sheet)


def test_the_nearest_preset():
    assert all(nearest_preset(rules) == rules for rules in PRESETS.values())
    assert nearest_preset(evolve(CASINO, name="Mine", decks=2, natural_pays="6:5")) == CASINO


@pytest.mark.parametrize(
    ("rules", "won", "lost"),
    [
        (BLACKJACK, 8, 8),  # Four doubled hands.
        (evolve(BLACKJACK, max_hands=1, natural_pays=3), 3, 2),
        (PONTOON, 12, 6),  # Three doubled five-card tricks.
        (evolve(FREE_BET, double_on=(9, 10, 11), max_hands=1), 2, 1),  # Every double is free.
        (SEVEN_AND_A_HALF, 10, 5),  # Raised by four bets, and paid 2:1.
    ],
)
def test_the_most_that_a_box_can_win_and_lose(rules, won, lost):
    assert exposure_of(game_of(rules)) == (won, lost)


@pytest.mark.parametrize("seed", [1, 2, 4])
def test_some_way_of_playing_reaches_the_most_and_none_passes_it(seed):
    rules = evolve(small_variant(seed, max_hands=2), decks=None, insurance=False)
    nets = [table.bankrolls["player"] for _, table in every_round(rules, strategy=None)]
    assert exposure_of(game_of(rules)) == (max(nets), -min(nets))


def test_simulated_figures_say_so_and_agree_with_the_exact_ones(sheet, monkeypatch, short_runs):
    def refuse(*_):
        raise UnsupportedRules("too_large", "no exact answer, because of a test. Simulate it")

    for name in "house_edge", "RoundOdds", "exact_side_bet", "effects_by_card":
        monkeypatch.setattr(builder, name, refuse)
    monkeypatch.setattr(simulated, "ROUNDS_ON_THE_ENGINE", 5_000)
    rough = par_sheet(HOUSE)
    exact = dict(figures_in(sheet.to_data()))
    for path, figure in figures_in(rough.to_data()):
        assert figure["exact"] == path.startswith("/most_"), path
        assert abs(figure["value"] - exact[path]["value"]) <= 4 * figure["standard_error"], path
    text = words(str(rough))
    assert "Simulated for 5,000 rounds, played by basic strategy: the net results" in text
    assert "removal on pair. There is no exact answer, because of a test." in text
    assert "% ± " in rough.to_html()


@pytest.mark.parametrize(
    "changes",
    [
        {"switch_second_cards": True, "boxes_per_bet": 2, "bonuses": [THREE_CARDS]},
        {"max_raise": 2, "surrender": "early", "redraw_on": [4]},
        {"custom_cards": [CustomCard("2S:joker", points=0)], "max_hand_cards": 5},
    ],
    ids=["a switch", "other offers", "no chart"],
)
def test_a_sample_plays_the_rounds_that_a_table_would(changes, short_runs):
    rules = evolve(SNACKJACK, decks=6, penetration=0, **changes)
    strategy, table, nets = default_strategy(rules)[0], new_table(rules, seed=0), Counter()
    for number in range(2_000):
        table = deal(table, 1)
        while table.turn:
            table = play(table, strategy(view_of(table, "player")))
        box = number % rules.boxes_per_bet
        nets[sum(result.net for result in table.results if result.box == box)] += 1
    assert simulated.Sample(rules, [], iter)._nets == nets


def test_rules_share_the_dealers_odds_only_where_the_dealer_plays_alike():
    changes = {"dealer_stands_on": 5, "decks": 4, "ties": "dealer", "surrender": "late"}
    rules = evolve(HOUSE, **changes)
    worths = par_sheet(rules, preset=HOUSE).to_data()["rule_worths"]
    alone = {
        name: house_edge(rules) - house_edge(evolve(rules, **{name: getattr(HOUSE, name)}))
        for name in changes
    }
    assert {each["rule"]: each["worth"]["value"] for each in worths} == pytest.approx(alone)


def test_no_worth_is_given_between_the_best_play_and_a_weaker_strategy(short_runs):
    sheet = par_sheet(evolve(SNACKJACK, double_after_split=True))
    assert [each["worth"] for each in sheet.to_data()["rule_worths"]] == [None]
    assert words(str(sheet)).count("not given: the strategies differ") == 2  # One is the total.


@pytest.mark.parametrize("simulates", [False, True])
def test_the_figures_are_for_a_bet_that_is_paid_whole(simulates, short_runs):
    rules = evolve(SNACKJACK, double_after_split=simulates)
    plain, in_chips = (par_sheet(evolve(rules, chip=chip)).to_data() for chip in (None, 1))
    assert dict(figures_in(in_chips)) == dict(figures_in(plain))
    assert "1.50" in in_chips["net_results"]


@pytest.mark.parametrize("module", ["analysis", "_par.findings"])
def test_an_exact_sheet_needs_no_simulator_whatever_is_imported_first(module):
    program = f"""
import sys, cardrules.{module}
from cardrules.analysis import par_sheet
from cardrules.presets import SNACKJACK
par_sheet(SNACKJACK)
assert not {{"numba", "cardrules.simulation"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def test_the_page_stands_alone_and_names_stay_text(sheet):
    odd = '"><i onload=x>&amp;'
    rules = evolve(
        HOUSE,
        name=f"game{odd}",
        terms={"hit": f"hit{odd}"},
        bonuses=[evolve(THREE_CARDS, name=f"class{odd}")],
        side_bets=[
            evolve(PAIR, name=f"bet{odd}", lines=[evolve(PAIR.lines[0], name=f"line{odd}")])
        ],
    )
    plain, named = Page(sheet.to_html()), Page(par_sheet(rules).to_html())
    assert (named.tags, named.attributes) == (plain.tags, plain.attributes)
    assert all(f"{name}{odd}" in named.text for name in ("game", "hit", "lass", "bet", "ine"))
    assert "svg" in plain.tags
    assert not {"script", "link", "img"} & plain.tags
    assert not {"src", "href"} & plain.attributes


def test_a_sheet_is_a_value(sheet):
    copy = pickle.loads(pickle.dumps(sheet))
    assert (copy, hash(copy), str(copy), copy.rules) == (sheet, hash(sheet), str(sheet), HOUSE)


def test_progress_rises_to_one():
    shares = []
    par_sheet(HOUSE, progress=shares.append)
    assert shares == sorted(set(shares))
    assert len(shares) > 10
    assert shares[-1] == 1
    with pytest.raises(InvalidRules, match="progress must be a function"):
        par_sheet(HOUSE, progress=1)


def test_slow_figures_wait_for_a_thorough_sheet(monkeypatch):
    monkeypatch.setattr(builder, "_FEW_VALUES", 2)
    rules = evolve(SNACKJACK, decks=6, redraw_on=[5])
    quick, thorough = (
        par_sheet(rules, preset=rules, thorough=flag).to_data() for flag in (False, True)
    )
    assert (quick["effects_of_removal"], len(quick["notes"])) == ({}, 1)
    assert (list(thorough["effects_of_removal"]), thorough["notes"]) == (["main"], [])


def test_the_command_prints_the_sheet_and_writes_its_page(tmp_path):
    page, sheet = tmp_path / "sheet.html", par_sheet(evolve(SNACKJACK, decks=2))
    assert run("par", "snackjack", "--set", "decks=2", "-o", page).stdout == f"{sheet}\n"
    assert page.read_text(encoding="utf-8") == sheet.to_html()
    (house := tmp_path / "house.toml").write_text(format_rules(evolve(HOUSE, name="House")))
    data = json.loads(run("par", "snackjack", "--preset", house, "--json").stdout)
    assert data["preset"]["name"] == "House"


@pytest.mark.parametrize(
    ("name", "why"), [("rules.toml", ".html"), ("no/a.html", "no such folder")]
)
def test_the_command_refuses_a_page_that_it_should_not_write(tmp_path, name, why):
    assert why in words(run("par", "blackjack", "-o", tmp_path / name, status=1).output)
    assert not list(tmp_path.iterdir())
