"""The par sheet of a baccarat game, and the ``par`` and ``edge`` commands."""

import json
import pickle

import pytest
from attrs import evolve

from cardrules import BLACKJACK, InvalidRules
from cardrules.analysis import par_sheet
from cardrules.analysis._baccarat import tabulation
from cardrules.baccarat import DRAGON_TIGER, PUNTO_BANCO, CoupLine, PayTable
from tests.baccarat.test_odds import EIGHT_DECKS
from tests.cli.running import run, words
from tests.par.test_par_sheet import Page

# In millionths, for A to 10, from the exact count in the public notes "Counting the Dragon 7 and
# the Panda 8".
EFFECTS = {
    "dragon_7": [498, -896, -1076, -2680, -2635, -3242, -3584, 5378, 4785, 863],
    "panda_8": [1322, 1444, -2861, -2536, -2655, -892, -914, -2241, 4502, 1208],
    "player": [-45, -54, -67, -120, 84, 113, 82, 53, 25, -18],
}


def tie_edge(decks):
    """A tie in Dragon Tiger pays 8 to 1."""
    return 1 - 9 * (4 * decks - 1) / (52 * decks - 1)


@pytest.fixture(scope="module")
def sheet():
    return par_sheet(PUNTO_BANCO)


@pytest.fixture(scope="module")
def data(sheet):
    return json.loads(json.dumps(sheet.to_data()))


def test_every_wager_has_its_edge_and_lines_that_add_up_to_it(data):
    assert list(data["wagers"]) == list(EIGHT_DECKS)
    for name, wager in data["wagers"].items():
        payouts, edge = wager["payouts"], pytest.approx(EIGHT_DECKS[name] / 100, abs=1e-9)
        assert wager["house_edge"]["value"] == edge
        assert -sum(each["pays"] * each["chance"]["value"] for each in payouts) == edge
        assert sum(each["chance"]["value"] for each in payouts) == pytest.approx(1)


def test_dragon_7_has_eliot_jacobsons_figures_and_is_the_most_countable(data):
    wagers = data["wagers"]
    wins, variance = (wagers["dragon_7"][figure]["value"] for figure in ("wins", "variance"))
    assert wins == pytest.approx(112_633_011_329_024 / 4_998_398_275_503_360, abs=1e-15)
    assert variance**0.5 == pytest.approx(6.0849, abs=5e-5)
    assert max(wagers, key=lambda name: wagers[name]["countability"]["value"]) == "dragon_7"


@pytest.mark.parametrize("wager", EFFECTS)
def test_effects_of_removal_are_the_published_ones(data, wager):
    effects = [round(1e6 * each["value"]) for each in data["effects_of_removal"][wager].values()]
    assert effects == EFFECTS[wager] + EFFECTS[wager][-1:] * 3


def test_the_text_and_the_page_show_every_wager_and_the_rules(sheet):
    text, page = str(sheet), Page(sheet.to_html()).text
    assert max(map(len, text.splitlines())) <= 78
    for shown in "Wager: Lucky 6", "16.6836%", "A win by 9", "+0.5378%", "Side bet":
        assert shown in text
        assert shown in page


def test_a_suit_that_a_wager_names_has_its_own_effect():
    heart = CoupLine(name="a heart", pays=2, suit="H")
    wager = PayTable(name="heart", looks_at="dragon", lines=[heart])
    found = par_sheet(evolve(DRAGON_TIGER, side_bets=[wager])).to_data()
    effect = found["effects_of_removal_by_suit"]["heart"]["hearts"]["value"]
    assert effect == pytest.approx(3 * (103 / 415 - 1 / 4))


def test_names_stay_text_on_the_page():
    def page(odd):
        wager = PayTable(name=f"bet{odd}", lines=[CoupLine(name=f"line{odd}", pays=1, suit="H")])
        return Page(par_sheet(evolve(DRAGON_TIGER, name=f"game{odd}", wagers=[wager])).to_html())

    plain, named = page(""), page(odd := '"><i onload=x>&amp;')
    assert (named.tags, named.attributes) == (plain.tags, plain.attributes)
    assert all(f"{name}{odd}" in named.text for name in ("game", "Bet", "Line"))


def test_a_sheet_is_a_value(sheet):
    copy = pickle.loads(pickle.dumps(sheet))
    assert (copy, hash(copy), str(copy), copy.rules) == (
        sheet,
        hash(sheet),
        str(sheet),
        PUNTO_BANCO,
    )


@pytest.mark.parametrize(
    "shoe", [{"decks": None}, {"decks": 1, "ranks": ["A", "K"], "burn_by_first_card": False}]
)
def test_a_shoe_that_can_lose_no_card_has_no_effects(shoe):
    sheet = par_sheet(evolve(DRAGON_TIGER, **shoe))
    assert sheet.to_data()["effects_of_removal"] == {}
    assert "Effects of removal" not in str(sheet)


def test_a_wager_that_is_too_large_costs_no_other(monkeypatch):
    monkeypatch.setattr(tabulation, "MAX_COUP_STEPS", 2500)
    found = par_sheet(DRAGON_TIGER).to_data()
    assert list(found["wagers"]) == ["dragon", "tiger", "tie"]
    assert found["notes"][0].startswith("Suited tie is left out. There is no exact answer")
    said = words(run("edge", "dragon_tiger", "--set", "decks=3").stdout)
    assert f"Tie {tie_edge(3):.4%}" in said
    assert "Suited tie Not priced" in said


def test_the_preset_must_be_of_the_same_family():
    with pytest.raises(InvalidRules, match="TableRules"):
        par_sheet(DRAGON_TIGER, preset=BLACKJACK)
    assert "same family" in run("par", "dragon_tiger", "--preset", "blackjack", status=2).stderr


def test_par_writes_the_page_and_prices_a_change(tmp_path):
    page = tmp_path / "sheet.html"
    found = json.loads(run("par", "dragon_tiger", "--set", "decks=1", "-o", page, "--json").stdout)
    assert found["wagers"]["tie"]["change"]["value"] == pytest.approx(tie_edge(1) - tie_edge(8))
    assert f"{tie_edge(1) - tie_edge(8):+.4%}" in Page(page.read_text("utf-8")).text


def test_edge_shows_every_wager_and_what_a_change_is_worth():
    assert "Dragon 3.7349% Tiger 3.7349% Tie 32.7711%" in words(run("edge", "dragon_tiger").stdout)
    arguments, change = ("edge", "dragon_tiger", "--set", "decks=1"), tie_edge(1) - tie_edge(8)
    assert f"Tie {tie_edge(1):.4%} {100 * change:+.4f} points" in words(run(*arguments).stdout)
    found = json.loads(run(*arguments, "--json").stdout)
    figures = [found[part]["tie"] for part in ("before", "wagers", "change")]
    assert figures == pytest.approx([tie_edge(8), tie_edge(1), change])


def test_edge_takes_no_chart(tmp_path):
    assert "drop --chart" in run("edge", "punto_banco", "--chart", tmp_path / "c", status=2).stderr
