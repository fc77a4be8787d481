"""Figures worked out elsewhere. reference/README.md credits the files."""

import csv
from pathlib import Path

import numpy as np
import pytest
from attrs import evolve

from cardrules import NATURAL, Action, HandClass, Shoe, deal, new_table, presets, view_of
from cardrules._values.cards import CODES, to_cards
from cardrules.analysis import action_values, basic_strategy, house_edge
from cardrules.analysis._hints.position import Position
from cardrules.analysis._hints.turn_values import _split_values
from cardrules.analysis._model.game import StakedHand, game_of
from cardrules.analysis._model.shoe import ShoeComposition
from cardrules.analysis._play.resplits import ALWAYS_RESPLIT

BY_VALUE = evolve(presets.BLACKJACK, split_on="value")


def rows(name):
    with (Path(__file__).parent / "reference" / name).open() as file:
        return list(csv.DictReader(file))


def percent(rules, **changes):
    return 100 * house_edge(evolve(rules, **changes))


def card(number, suit):
    return {"1": "A"}.get(number, number) + suit


@pytest.mark.sampled(5)
@pytest.mark.parametrize("row", rows("house_edges.csv"), ids=lambda row: " ".join(row.values()))
def test_farmers_house_edges(row):
    edge = percent(
        BY_VALUE,
        decks=int(row["decks"]),
        dealer_hits_soft_17=row["dealer_hits_soft_17"] == "1",
        double_on={"any": None, "9-11": (9, 10, 11), "10-11": (10, 11)}[row["double_on"]],
        double_after_split=row["double_after_split"] == "1",
        max_hands=int(row["max_hands"]),
        resplit_aces=row["resplit_aces"] == "1",
        surrender="late" if row["late_surrender"] == "1" else "none",
        natural_pays=row["natural_pays"],
    )
    assert edge == pytest.approx(float(row["house_edge_percent"]), abs=1e-9)


@pytest.mark.slow
def test_farmers_hand_values():
    for row in rows("hand_values.csv"):
        cards = [card(row["card1"], "S"), card(row["up"], "H"), card(row["card2"], "D"), "5C"]
        table = deal(new_table(BY_VALUE, shoe=Shoe.stacked(cards)), 10)
        names = ("stand", "hit", "double", "split")
        expected = {Action(name): float(row[name]) for name in names if row[name]}
        view = view_of(table, "player")
        values = action_values(view)
        if Action.SPLIT in values and max(expected, key=expected.get) is not Action.SPLIT:
            # He resplits even a pair that should not have been split. A hint need not.
            assert values[Action.SPLIT] >= expected[Action.SPLIT] - 1e-9, row
            values[Action.SPLIT] = value_of_always_resplitting(view)
        assert values == pytest.approx(expected, abs=1e-9), row


def value_of_always_resplitting(view):
    position, codes = Position(view), bytes(map(CODES.get, view.hand.cards))
    pair = StakedHand(position.game.judge.empty_hand.after[codes[0]].after[codes[1]])
    _, first, later = _split_values(position, pair, codes, hands_in_box=1)
    return (first + later)[ALWAYS_RESPLIT] / position.chance


def test_farmers_dealer_odds():
    # No view has only the up card out of the shoe, so this asks what dealer_odds asks.
    for row in rows("dealer_odds.csv"):
        soft_17 = row["dealer_hits_soft_17"] == "1"
        game = game_of(evolve(BY_VALUE, decks=int(row["decks"]), dealer_hits_soft_17=soft_17))
        full = game.groups.count(game.judge.deck.cards)
        shoe = ShoeComposition(game, full, [bytes(map(CODES.get, to_cards(card(row["up"], "S"))))])
        odds = {name: 0 for name in row if name.startswith("p")}
        chances = shoe.dealer_odds(np.zeros_like(full)[None])[0, 0]
        for end, chance in zip(game.endings.all, chances, strict=True):
            odds["p_natural" if end.natural else "p_bust" if end.bust else f"p{end.total}"] += (
                chance
            )
        assert odds == pytest.approx({name: float(row[name]) for name in odds}, abs=1e-9)


def test_pontoon_against_a_separate_recursion():
    assert percent(presets.PONTOON, max_hands=1) == pytest.approx(0.89649227, abs=1e-8)
    assert percent(presets.PONTOON) == pytest.approx(0.4728, abs=0.001)


@pytest.mark.parametrize(("decks", "gain"), [(1, 27 / 140), (39, 220204549189 / 1580689046285)])
def test_snackjack_against_a_separate_recursion(decks, gain):
    assert house_edge(evolve(presets.SNACKJACK, decks=decks)) == pytest.approx(-gain, abs=1e-14)


@pytest.mark.parametrize(
    ("rules", "edge"),
    [
        (presets.BAN_LUCK, "0.4800830"),
        (presets.SEVEN_AND_A_HALF, "-24.1115208"),
        (evolve(presets.SEVEN_AND_A_HALF, max_raise=0), "10.4220975"),
        (presets.SEVENTEEN_AND_FOUR, "-3.1758751"),
        (evolve(presets.SEVENTEEN_AND_FOUR, max_raise=0), "8.9084371"),
        (presets.DOUBLE_DOWN_MADNESS, "0.88527"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_other_games_against_separate_recursions(rules, edge):
    assert f"{percent(rules):.{len(edge.split('.')[1])}f}" == edge


def test_hoppes_edges():
    """From github.com/hhoppe/blackjack."""
    shoe = evolve(BY_VALUE, decks=8, dealer_hits_soft_17=True)
    assert percent(shoe, hole_card="none") == pytest.approx(0.756, abs=0.002)
    assert percent(shoe, surrender="late", hit_split_aces=True) == pytest.approx(0.373, abs=0.002)
    assert 100 * house_edge(BY_VALUE, basic_strategy(BY_VALUE)) == pytest.approx(0.406, abs=0.0005)


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("rules", "published"),
    [
        (presets.SPANISH_21, 0.78),
        (evolve(presets.SPANISH_21, max_doubles=3), 0.42),
        (presets.DOUBLE_EXPOSURE, 0.96),
        (presets.FREE_BET, 1.04),
        (presets.ZAPPIT, 1.24),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_wizard_of_odds_edges(rules, published):
    assert percent(rules) == pytest.approx(published, abs=0.05)


@pytest.mark.parametrize(
    ("change", "published"),
    [({}, 0.94), ({"dealer_hits_soft_17": False}, 0.75), ({"decks": 2}, 1.16)],
)
def test_published_edges_of_super_fun_21(change, published):
    assert percent(presets.SUPER_FUN_21, **change) == pytest.approx(published, abs=0.005)


def charlie(cards):
    """The published figures leave out split hands."""
    charlie = HandClass(name="Charlie", min_cards=cards, ends_hand=True, after_split=False)
    return {"ranking": (NATURAL, charlie)}


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("change", "published"),
    [
        (charlie(5), -1.46),  # Ours is -1.50, and the gap is unexplained.
        (charlie(6), -0.16),
        (charlie(7), -0.01),
        ({"surrender": "early"}, -0.63),
        ({"surrender": "early", "surrender_against_ace": False}, -0.24),
    ],
)
def test_wizard_of_odds_rule_changes(change, published, eight_deck_edge):
    edge = percent(BY_VALUE, decks=8, **change)
    assert edge - eight_deck_edge == pytest.approx(published, abs=0.05)


@pytest.fixture(scope="module")
def eight_deck_edge():
    return percent(BY_VALUE, decks=8)
