"""Decks with custom cards are priced if every card adds points, and simulated in any case."""

from pathlib import Path

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    Bet,
    Card,
    CustomCard,
    InvalidCard,
    InvalidRules,
    PayLine,
    Shoe,
    SideBet,
    UnsupportedRules,
    deal,
    load_rules,
    new_table,
    view_of,
)
from cardrules.analysis import (
    Chart,
    action_values,
    basic_strategy,
    dealer_odds,
    effects_of_removal,
    house_edge,
    outcome_odds,
    par_sheet,
    side_bet_edge,
)
from cardrules.simulation import simulate
from tests.analysis.search import Search
from tests.analysis.test_after_effects import ONE_CARD_EACH, TINY
from tests.analysis.test_against_the_engine import exactly

HOUSES = Path(__file__).parents[2] / "examples" / "houses"
COIN = CustomCard(Card("7", "D", label="=<b>coin</b>"), (2, 4))
WITH_COIN = evolve(ONE_CARD_EACH, custom_cards=[COIN, CustomCard("KS:heavy", 5)])


def with_card(points, copies=1, **fields):
    return evolve(TINY, custom_cards=[CustomCard("JS:odd", points, copies)], **fields)


def in_play(rules, cards="2S 2H 2D KS"):
    return view_of(deal(new_table(rules, shoe=Shoe.stacked(cards)), 1), "player")


def test_a_custom_card_that_counts_as_its_face_changes_nothing():
    labelled = evolve(TINY, ranks={"A": 2, "2": 2, "K": 2}, custom_cards=[CustomCard("KD:mine")])
    assert house_edge(labelled) == exactly(house_edge(TINY))


@pytest.mark.parametrize("name", ["sette_e_mezzo", "ten_and_a_half"])
def test_the_example_houses_are_priced_as_the_engine_plays_them(name):
    rules = evolve(load_rules(HOUSES / f"{name}.toml"), penetration=0)
    chart = basic_strategy(rules)
    report = simulate(rules, rounds=2_000, seed=1, strategy=chart)
    assert house_edge(rules) <= house_edge(rules, chart) + 1e-12
    assert abs(report.house_edge - house_edge(rules, chart)) < 4 * report.standard_error
    assert Chart.parse(chart.to_csv(), rules) == Chart.parse(chart.to_json()) == chart


def test_a_chart_goes_by_a_custom_cards_points():
    chart = basic_strategy(WITH_COIN)
    assert {cell.dealer for cell in chart.cells} == {"A", "2", "3", "5", "2 or 4"}
    assert Chart.parse(chart.to_csv(), WITH_COIN) == chart
    assert "coin" not in chart.to_csv() + chart.to_html() + str(chart)


def test_a_chart_plays_at_a_table_with_other_custom_cards_of_the_same_points():
    chart = basic_strategy(BLACKJACK)
    by_value = evolve(BLACKJACK, split_on="value")
    six = evolve(by_value, custom_cards=[CustomCard("KS:light", 6, 8)])
    plain = evolve(by_value, ranks=dict.fromkeys("A2345789TJQK", 4) | {"6": 12})
    edge = house_edge(six, chart)
    assert edge == exactly(house_edge(plain, chart))
    report = simulate(six, rounds=200_000, seed=1, strategy=chart)
    assert abs(report.house_edge - edge) < 4 * report.standard_error
    assert chart(in_play(six, "TS KS:light 3D 9S")) == "stand"
    assert chart(in_play(six, "KS:light 5S KS:light 9S")) == "split"


def test_the_order_of_the_custom_cards_does_not_change_a_charts_play():
    chart = basic_strategy(WITH_COIN)
    reordered = evolve(WITH_COIN, custom_cards=WITH_COIN.custom_cards[::-1])
    assert house_edge(reordered, chart) == exactly(house_edge(WITH_COIN, chart))


def test_a_chart_is_refused_where_it_has_no_column_for_a_custom_card():
    with pytest.raises(InvalidRules, match="differs from this table in custom_cards"):
        house_edge(with_card(5), basic_strategy(TINY))


def test_a_shoe_names_custom_cards_apart_from_their_rank():
    shoe = {"A": 8, "2": 8, "K": 12, "KS:heavy": 4}
    without_coins = evolve(WITH_COIN, custom_cards=WITH_COIN.custom_cards[1:])
    assert house_edge(WITH_COIN, shoe=shoe) == exactly(house_edge(without_coins))
    unseen = view_of(new_table(WITH_COIN, seed=1)).unseen
    assert house_edge(WITH_COIN, shoe=unseen) == exactly(house_edge(WITH_COIN))
    with pytest.raises(InvalidCard) as caught:
        house_edge(WITH_COIN, shoe=shoe | {"KS:light": 1})
    assert caught.value.code == "unknown_custom_card"


def test_the_odds_of_each_result_add_up_to_the_edge():
    odds = outcome_odds(WITH_COIN)
    assert sum(odds.values()) == exactly(1)
    assert sum(net * chance for net, chance in odds.items()) == exactly(-house_edge(WITH_COIN))


@pytest.mark.parametrize(
    ("looks_at", "line"),
    [
        ("first_two", {"total": 6}),
        ("first_two_and_up_card", {"same_rank": True}),
        ("dealer_hand", {"bust": True}),
    ],
)
def test_a_side_bet_equals_the_engine(looks_at, line):
    bet = SideBet(name="side", looks_at=looks_at, lines=[PayLine(name="it", pays=3, **line)])
    rules = evolve(WITH_COIN, side_bets=[bet], max_hands=1, max_hand_cards=3)
    search = Search(rules, lambda view: "stand")
    with_bet = search.expectation([Bet("player", 1, side={"side": 1})])
    assert -side_bet_edge(rules, "side") == exactly(with_bet - search.expectation())


def test_a_custom_card_has_an_effect_of_removal_apart_from_its_rank():
    full = dict(view_of(new_table(WITH_COIN, seed=1)).unseen)
    effects = effects_of_removal(WITH_COIN)
    king = next(card for card in full if card.rank == "K" and card.label is None)
    for key, card in {"KS:heavy": Card.parse("KS:heavy"), "K": king}.items():
        edge_without = house_edge(WITH_COIN, shoe=full | {card: full[card] - 1})
        assert effects[key] == exactly(house_edge(WITH_COIN) - edge_without)


def test_a_par_sheet_keeps_a_label_as_text():
    page = par_sheet(WITH_COIN).to_html()
    assert "<b>coin" not in page
    assert "&lt;b&gt;coin" in page.partition("Effects of removal")[2]


@pytest.mark.parametrize("points", [0, -2, (0, 3)])
@pytest.mark.parametrize(
    "ask",
    [
        house_edge,
        basic_strategy,
        outcome_odds,
        lambda rules: action_values(in_play(rules)),
        lambda rules: dealer_odds(in_play(rules)),
    ],
)
def test_a_card_that_adds_nothing_is_refused(ask, points):
    with pytest.raises(UnsupportedRules, match=r"JS:odd can count .*simulate") as caught:
        ask(with_card(points))
    assert caught.value.code == "card_adds_nothing"


def test_such_a_card_matters_only_once_it_is_in_play():
    rules = with_card(-2, copies=0)
    assert house_edge(rules) == exactly(house_edge(TINY))
    with pytest.raises(UnsupportedRules, match="JS:odd"):
        action_values(in_play(rules, "JS:odd 2H 2D KS"))


@pytest.mark.parametrize("points", [0, -2, (1, 4)])
def test_any_deck_is_simulated(points):
    assert simulate(with_card(points, max_hand_cards=5), rounds=200, seed=1).rounds == 200
