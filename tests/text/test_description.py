"""The rules card and the pay table."""

import re

import pytest
from attrs import evolve, fields_dict

from cardrules import BLACKJACK, PONTOON, CustomCard, HandClass, TableRules, describe, paytable
from cardrules.presets import BAN_LUCK, CASINO, EUROPEAN, HOME_PONTOON, PRESETS
from tests.text.random_rules import random_conditions, random_rules

# For each field, a change to the casino game, and what a player must then be told.
TOLD = {
    "name": ("Seaside", "Seaside"),
    "terms": ({"split": "part"}, "Part two cards"),
    "decks": (None, "An endless supply of decks"),
    "penetration": ("2/3", "once 2/3 of them are dealt"),
    "burn_cards": (5, "5 cards burnt"),
    "ranks": ("A A K 5", "4 cards (A x2, 5 x1, K x1)"),
    "points": ({"J": 2}, "J counts 2; Q and K count 10"),
    "custom_cards": ([CustomCard("JS:joker", 0)], '"joker" (JS, 1 in each deck) counts 0'),
    "max_hand_cards": (6, "A hand of 6 cards takes no more"),
    "target": (22, "without going over 22"),
    "dealer_stands_on": (16, "stand on 16 or more, soft 16 included"),
    "dealer_hits_soft_17": (True, "must hit on soft 17"),
    "hole_card": ("peek_ace", "only when showing an ace"),
    "dealer_pushes_on": (22, "A dealer's 22 pushes"),
    "min_stand_total": (12, "stand only on 12 or more"),
    "auto_stand": ("hard_21", "by itself on hard 21"),
    "max_doubles": (0, "You may not double"),
    "double_on": ([5, 9, 10, 11], "a total of 5 or 9 to 11"),
    "double_max_cards": (3, "Double on up to 3 cards"),
    "double_after_split": (False, "may hit but not double"),
    "hit_after_double": (True, "You may still hit"),
    "double_for_less": (True, "any amount up to your stake"),
    "free_double_on": ([10, 11], "free on a two-card hard 10 or 11"),
    "max_hands": (1, "You may not split"),
    "split_on": ("rank", "of the same rank"),
    "hit_after_split": (False, "may double but not hit"),
    "resplit_aces": (True, "Aces may split again"),
    "hit_split_aces": (True, "Aces may hit but not double"),
    "double_split_aces": (True, "Aces may double but not hit"),
    "natural_after_split": (True, "(21 in two cards) pays 3:2."),
    "free_split_on": ("A 2 3 4 K", "free on pairs of A, 2 to 4 or K"),
    "surrender": ("early", "takes only half"),
    "surrender_against_ace": (False, "may not surrender when the dealer shows an ace"),
    "surrender_max_cards": (None, "Surrender on any number of cards"),
    "surrender_after_split": (True, "may also surrender after you split"),
    "surrender_after_double": (True, "After you double, you may surrender"),
    "insurance_pays": ("5:2", "Insurance pays 5:2"),
    "win_pays": ("19:20", "Any other win pays 19:20"),
    "natural_pays": ("6:5", "pays 6:5"),
    "ranking": (["natural", "six_card_charlie"], "Six-card Charlie (6 or more cards) pays 1:1"),
    "bonuses": ([HandClass(name="sevens", ranks="7 7 7", pays=5)], "Sevens (7-7-7) pays 5:1"),
    "ties": ("player", "A tie goes to the player"),
    "natural_ties": ("dealer", "blackjack against blackjack goes to the dealer"),
    "min_bet": ("2.5", "Bet 2.50 or more"),
    "max_bet": (500, "Bet 1 to 500"),
    "chip": (5, "multiples of 5"),
    "max_boxes": (1, "has 1 box."),
    "max_boxes_per_player": (2, "one player may play 2"),
    "max_back_bets": (1, "1 other player may bet behind"),
    "half_points": (True, "without going over 10½"),
    "ace_points": ({3: (1, 10), 5: 1}, "1 or 10 in a hand of 3 or 4 cards; 1 in a hand of 5 or"),
    "two_aces_total": (21, "just two aces counts 21"),
    "cards_dealt": (1, "You are dealt one card."),
    "banker_chooses": (True, "holds the bank is the dealer, and may hit, or stand on any total"),
    "bank_passes": ("to_top_class", "first player whose blackjack wins, without splitting"),
    "max_double_bets": (3, "add from your bet up to 3 times your bet"),
    "natural_collects": (2, "Losing to the dealer's costs twice your stake"),
    "max_raise": (1, "you may raise: add up to your opening bet"),
    "side_bets": (["buster"], "(8 or more cards, bust) pays 250:1"),
}
CHANGES = [(CASINO, field, *told) for field, told in TOLD.items()] + [
    (BLACKJACK, "dealer_up_cards", 2, "both lie face up"),
    (BLACKJACK, "insurance", True, "Insure for up to half your bet"),
    (BLACKJACK, "face_down", True, "dealt face down"),
    (EUROPEAN, "dealer_natural_takes", "original", "takes only your opening bet"),
    (HOME_PONTOON, "banker_min_stand_total", 16, "may twist, or stick only on 16 or more"),
    (HOME_PONTOON, "banker_stops_on", 18, "The banker must stick on 18 or more"),
    (HOME_PONTOON, "banker_compares_early", True, "could stick may compare instead"),
    (HOME_PONTOON, "face_down_draws", "all", "The cards that you draw lie face down"),
    (PONTOON, "double_after_hit", False, "may not buy after you twist"),
    (BLACKJACK, "boxes_per_bet", 2, "One bet opens 2 boxes"),
    (evolve(BLACKJACK, boxes_per_bet=2), "switch_second_cards", True, "exchange their second"),
    (BLACKJACK, "redraw_on", [13, 14], "a hard 13 or 14, you may redraw, once"),
    (evolve(BLACKJACK, cards_dealt=1), "first_ace_gets_one_card", True, "take only one more"),
]


def prose(rules):
    return " ".join(describe(rules).split())


@pytest.mark.parametrize(("base", "field", "value", "words"), CHANGES, ids=[c[1] for c in CHANGES])
def test_each_field_is_told(base, field, value, words):
    assert words in prose(evolve(base, **{field: value}))
    assert words not in prose(base)


def test_no_field_is_left_out():
    assert {field for _, field, _, _ in CHANGES} == set(fields_dict(TableRules))


def test_pontoon_is_described_in_its_own_words():
    words = set(re.findall(r"\w+", describe(PONTOON).lower()))
    assert words >= {"twist", "stick", "buy", "pontoon"}
    assert not words & {"hit", "stand", "double", "blackjack", "natural"}


def test_idle_fields_are_left_out():
    plain = evolve(BLACKJACK, max_hands=1, max_doubles=0)
    idle = evolve(plain, resplit_aces=True, double_for_less=True, surrender_after_double=True)
    assert describe(idle) == describe(plain)


def test_any_rules_fit_a_terminal():
    for rules in [
        *PRESETS.values(),
        *map(random_rules, range(80)),
        *map(random_conditions, range(20)),
    ]:
        assert max(map(len, describe(rules).split("\n"))) <= 78
        assert all(re.fullmatch(r"-?\d+:\d+|push", ratio) for _, ratio in paytable(rules))


def test_pontoons_pay_table():
    assert paytable(PONTOON) == (
        ("pontoon", "2:1"),
        ("five-card trick", "2:1"),
        ("any other win", "1:1"),
    )


def test_insurance_and_side_bets_are_in_the_pay_table():
    assert paytable(evolve(CASINO, natural_pays=1.2, side_bets=["match_the_dealer"])) == (
        ("blackjack", "6:5"),
        ("any other win", "1:1"),
        ("insurance", "2:1"),
        ("match the dealer: suited match", "11:1"),
        ("match the dealer: match", "4:1"),
    )


def test_the_banks_own_classes_are_losses_in_the_pay_table():
    assert [row for row in paytable(BAN_LUCK) if "five-card 21" in row.hand] == [
        ("five-card 21", "3:1"),
        ("losing to five-card 21 of the bank", "-3:1"),
    ]
    assert ("losing to the dealer's ban-luck", "-2:1") in paytable(BAN_LUCK)


def test_players_are_not_promised_what_is_never_paid():
    idle = evolve(CASINO, ranking=[], bonuses=[HandClass(name="sevens", ranks="7 7 7")])
    assert paytable(idle) == (("any win", "1:1"),)
    assert not re.search("insur|sevens|bonus", prose(idle).lower())
    assert ("sevens", "1:1") in paytable(evolve(idle, ranking=["natural"], natural_pays="1:2"))


@pytest.mark.parametrize(
    ("preset", "when"),
    [
        ("hand_held", "when you split, double or surrender, when your hand busts"),
        ("home_pontoon", "when you split, when your hand busts"),
        ("ban_luck", "when your hand busts"),
    ],
)
def test_the_card_says_when_a_face_down_hand_is_turned_over(preset, when):
    assert f"are turned over {when}" in " ".join(describe(PRESETS[preset]).split())
    assert "turned over" not in describe(CASINO)


def test_the_card_says_that_pontoon_allows_one_buy():
    assert "You may buy only once on a hand." in " ".join(describe(PONTOON).split())
    assert "only once" not in describe(HOME_PONTOON) + describe(CASINO)
