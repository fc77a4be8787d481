"""Custom cards and a limit on a hand's cards, in the testing kit."""

import pytest
from attrs import evolve

from cardrules import BLACKJACK, Card, CustomCard, HandClass
from cardrules.testing import check_round, check_rules, coverage, table_rules

JOKERS = evolve(
    BLACKJACK,
    custom_cards=[
        CustomCard("JS:joker", 0, copies=2),
        CustomCard("3H:curse", -3),
        CustomCard("7D:a|b", (1, 7)),
        CustomCard('KC:"The | King"'),
    ],
    max_hand_cards=4,
)
ALL_CUSTOM = evolve(
    BLACKJACK,
    decks=1,
    ranks=(),
    custom_cards=[
        CustomCard("AS:sun", (1, 11), copies=4),
        CustomCard("KS:moon", 10, copies=8),
        CustomCard("2H:debt", -2, copies=4),
        CustomCard("7C:prize", 7, copies=0),
    ],
    bonuses=[HandClass(name="sevens", ranks="7 7 7", pays=5)],
)


def test_a_full_hand_ends_for_the_player_and_the_dealer():
    check_round(
        JOKERS, player="JS:joker 9S 3H:curse 5D", dealer="2S 2H 2D 4C", actions="hit hit", net=10
    )


def test_boxes_that_start_with_a_label_are_not_one_card_each():
    boxes = ["JS:joker 9S", "JS:joker 8S"]
    check_round(JOKERS, player=boxes, dealer="TS 7H", actions="stand stand", net=-20)


def test_a_bar_in_a_label_splits_no_hand():
    hands = '7D:a|b KC:"The | King"|7D:a|b 9S'
    check_round(JOKERS, player=hands, dealer="TS 7H", actions="split stand stand", net=-10)


def test_a_face_with_other_points_is_no_pair():
    check_round(JOKERS, player="JS:joker JH", dealer="TS 7H", actions="!split stand", net=-10)


def test_a_deck_of_only_custom_cards_is_checked_and_its_prizes_are_won():
    reached = coverage(ALL_CUSTOM, transitions=100, rounds=1)
    assert reached.hand_classes["natural"] and reached.hand_classes["sevens"]


def test_a_dealer_does_not_draw_for_ever_from_a_loaded_deck():
    debts = evolve(BLACKJACK, custom_cards=[CustomCard("2H:debt", -100, copies=3)])
    assert check_rules(debts, transitions=100, rounds=1) >= 100


def test_random_custom_cards_hold():
    assert check_rules(table_rules(including="custom_cards"), transitions=200, rounds=1) >= 200


def test_a_failure_prints_labels_as_code_that_runs(monkeypatch):
    awkward = Card("A", "S", label='it\'s "wild"\n')
    cards = [CustomCard(awkward, (1, 11), copies=9), CustomCard("KS:moon", copies=9)]
    house = evolve(BLACKJACK, name="Uncached", ranks=(), custom_cards=cards)
    with monkeypatch.context() as patched, pytest.raises(AssertionError) as failure:
        patched.setattr(type(house), "pay_for", lambda rules, hand_class: 1)
        check_rules(house)
    code = str(failure.value).partition("To repeat it:\n")[2]
    assert code.startswith("check_round(") and "wild" in code
    imports = "from cardrules import *\nfrom cardrules.testing import *\n"
    exec(imports + code.replace("Uncached", "Mended"), {})
