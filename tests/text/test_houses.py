"""The example houses play as their files say, and every preset can be typed as a file."""

from fractions import Fraction
from pathlib import Path

import pytest

from cardrules import (
    Bet,
    IllegalAction,
    Shoe,
    deal,
    load_rules,
    new_table,
    play,
    view_of,
)
from cardrules.presets import PRESETS

HOUSES = Path(__file__).parents[2] / "examples" / "houses"
PRESET_FILES = Path(__file__).parent / "presets"


def nets(house, cards, actions, side=None):
    table = new_table(load_rules(HOUSES / house), shoe=Shoe.stacked(cards))
    table = deal(table, [Bet("ann", 10, side=side or {})])
    for action in actions.split():
        table = play(table, action)
    assert table.turn is None
    return {result.wager: result.net for result in table.results}


def test_three_sevens_at_the_kitchen_table():
    assert nets("kitchen_pontoon.toml", "7S KH 7D QH 7C", "twist") == {"main": 30}


def test_six_to_five():
    assert nets("six_to_five.toml", "AS 9H KD 9C", "") == {"main": 12}


def test_an_invented_side_bet_and_a_changed_one():
    side = {"beacon": 5, "perfect_pairs": 2}
    assert nets("lighthouse.toml", "7D 9D 7D 7S KC", "hit", side) == {
        "beacon": 5 * 12,
        "perfect_pairs": 2 * 30,
        "main": 10 * 5,
    }


def test_redoubling():
    house = "redoubling_spanish.json"
    assert load_rules(HOUSES / house).min_bet == Fraction(5, 2)
    assert nets(house, "2S 9H 3D 9C 5H KS", "double double stand") == {"main": 40}


@pytest.mark.parametrize(("added", "net"), [(10, 20), (20, 30), (None, 40)])
def test_a_power_double_adds_up_to_three_bets(added, net):
    rules = load_rules(HOUSES / "power_blackjack.toml")
    assert (rules.decks * len(rules.ranks), {"9", "10"} & set(rules.ranks)) == (352, set())
    table = deal(new_table(rules, shoe=Shoe.stacked("6S KH 5D 7C QS")), 10)
    assert [result.net for result in play(table, "double", amount=added).results] == [net]


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_typed_from_scratch(name):
    assert load_rules(PRESET_FILES / f"{name}.toml") == PRESETS[name]


BANKED_ROUNDS = [
    # The house, the cards, the answers, what Ann wins on 10, and who banks next.
    ("vingt_un", "AS 9H KD 9C", "decline", 20, "ann"),
    ("vingt_un", "9S AH 9D KC", "decline", -20, "bob"),
    ("vingt_un", "5S 9H 7D 4C KS", "decline stand hit", 10, "bob"),
    ("vingt_un", "2S KH 3D 9C 2H 4S 5D", "decline hit hit hit stand stand", -10, "bob"),
    ("pontoon_with_burning", "9S KH 5D 8C TS 9D", "decline redraw stick stick", 10, "bob"),
    # A burnt hand's ace and king is no pontoon: it wins 1:1, and does not take the bank.
    ("pontoon_with_burning", "9S KH 4D 8C AS KD", "decline redraw stick stick", 10, "bob"),
    ("pontoon_with_burning", "AS 9H KD 9C", "decline decline", 20, "ann"),
    ("pontoon_with_burning", "9S KH 5D 8C KS", "decline decline twist", -10, "bob"),
    ("xi_dach", "AS 9H AD 9C", "", 10, "bob"),
    ("xi_dach", "9S AH 9D KC", "", -10, "bob"),
    ("xi_dach", "4S KH 6D QC AS", "hit stand", 10, "bob"),  # The ace is 11 in three cards.
    ("xi_dach", "KS KH 6D 5C", "stand stand", 10, "bob"),  # The bank stands on 15.
    ("xi_dach", "7S KH 7D QC 7H", "hit stand", 10, "bob"),
    ("xi_dach", "KS 2H QD 3C 2S 4D 5H", "stand hit hit hit", -10, "bob"),
    ("oczko", "JS 9H JD QC QS KH", "decline hit hit hit hit", 10, "ann"),
    ("oczko", "TS 6H 8D AC", "decline hit stand hit", 10, "ann"),  # The bank stops on 17.
    ("oczko", "TS 6H 6D TC", "decline hit stand hit stand", -10, "ann"),
    ("eenentwintigen", "AS 9H 9D TC JS", "decline hit hit hit", 10, "ann"),  # 1 + 9 + 10 + 1
    ("eenentwintigen", "KS QH JD", "decline stand hit stand", -10, "ann"),  # 3 against 2 + 1
    # The wild king is 7 beside a court card, and a half beside a seven.
    ("sette_e_mezzo", "KC:matta 6H JD", "decline hit stand", 20, "ann"),
    ("sette_e_mezzo", "7S 6H KC:matta", "decline hit stand", 20, "ann"),
    ("sette_e_mezzo", "3S 7H KC:matta", "decline hit stand stand", -10, "bob"),  # 3 + 4 ties 7.
    ("sette_e_mezzo", "3S 6H 4D JC", "decline hit hit stand", 10, "bob"),
    ("sette_e_mezzo", "7S 3H JD 4C QS", "decline hit hit hit", 20, "ann"),  # Two cards beat three.
    ("sette_e_mezzo", "3S 7H 4D JC QS", "decline hit hit hit", -10, "bob"),
    ("ten_and_a_half", "TS 9H JS:joker", "decline hit stand", 20, "ann"),
    ("ten_and_a_half", "TS TH JS:joker JS:joker", "decline hit hit", -10, "bob"),
    ("ten_and_a_half", "AS 9H JS:joker KD 2C 3S", "decline hit hit hit hit", 30, "bob"),
    ("ten_and_a_half", "8S AH JD QD KD 2C", "decline stand hit hit hit hit stand", 10, "bob"),
]


@pytest.mark.parametrize(("house", "size"), [("sette_e_mezzo", 40), ("ten_and_a_half", 54)])
def test_a_deck_with_custom_cards(house, size):
    assert sum(view_of(new_table(load_rules(HOUSES / f"{house}.toml"))).unseen.values()) == size


@pytest.mark.parametrize(("cards", "net"), [("8S 7H", 10), ("8S 6H 2D", -10)])
def test_the_house_stands_on_seven_at_ten_and_a_half(cards, net):
    assert nets("ten_and_a_half.toml", cards, "decline stand") == {"main": net}


def banked(house, cards, actions):
    rules, bankrolls = load_rules(HOUSES / f"{house}.toml"), {"ann": 1000, "bob": 1000}
    table = new_table(rules, shoe=Shoe.stacked(cards), bankrolls=bankrolls, banker="bob")
    table = deal(table, {"ann": 10})
    for action in actions.split():
        table = play(table, action)
    return table


@pytest.mark.parametrize(("house", "cards", "actions", "net", "next_banker"), BANKED_ROUNDS)
def test_a_known_round_with_a_banker(house, cards, actions, net, next_banker):
    table = banked(house, cards, actions)
    assert (table.turn, table.shoe.remaining, table.banker) == (None, 0, next_banker)
    assert table.bankrolls == {"ann": 1000 + net, "bob": 1000 - net}


@pytest.mark.parametrize(
    ("house", "cards", "actions", "refused"),
    [
        ("vingt_un", "5S 9H 6D 9C", "decline", "double"),
        ("pontoon_with_burning", "9S KH 6D 8C", "decline", "redraw"),
        ("pontoon_with_burning", "AS KH 3D 8C", "decline", "redraw"),
        ("xi_dach", "KS KH 6D 4C 2S", "stand", "stand"),
        ("oczko", "TS 6H 9C JS", "decline stand hit", "stand"),
    ],
)
def test_what_a_house_does_not_allow(house, cards, actions, refused):
    table = banked(house, cards, actions)
    assert table.turn
    with pytest.raises(IllegalAction):
        play(table, refused)


@pytest.mark.parametrize(
    ("cards", "actions", "net"),
    [
        ("KS 9H QD 9C", "stand", Fraction(19, 2)),
        ("AS 9H KD 9C", "", 15),
        ("5H 9H 6D 9C 9D", "hit stand", 20),
        ("AS 9H 2D 8C 3C 4H 5S 3D", "hit hit hit hit stand", Fraction(19, 2)),
        ("AS KH 2D 6C 3C 4H 5S KD", "hit hit hit stand", 100),
        ("AH:golden 9H 9S 9C", "stand", 30),
        ("AH 9H 9S 9C", "stand", Fraction(19, 2)),
    ],
)
def test_riverboat(cards, actions, net):
    assert nets("riverboat.toml", cards, actions) == {"main": net}


@pytest.mark.parametrize(
    ("second", "draws", "ratio"),
    [
        ("KD", "2S 2D 2H 5C KC", 800),
        ("KD", "2S 2D 2H 2C 3C KC", 2000),
        ("9D", "2S 2D 2H 5C KC", 50),
        ("KD", "2S 2D 6C KC", 18),
        ("KD", "5S KC", -1),
    ],
)
def test_buster_bonus(second, draws, ratio):
    cards, actions = f"AS 2H {second} 2C {draws}", "" if second == "KD" else "stand"
    assert nets("buster_bonus.toml", cards, actions, {"buster_bonus": 1})["buster_bonus"] == ratio
