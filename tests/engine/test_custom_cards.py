"""Labelled cards: how they are written, counted, shuffled and paired."""

import gc
from collections import Counter
from itertools import permutations

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    Action,
    Card,
    CustomCard,
    HandClass,
    InvalidCard,
    InvalidRules,
    Record,
    Shoe,
    Table,
    View,
    change_rules,
    deal,
    default_action,
    dumps,
    legal_actions,
    loads,
    new_table,
    options,
    play,
    record_of,
    score,
    view_of,
)
from tests.engine.helpers import blackjack, position, refused

JOKER = CustomCard("JS:joker", points=0, copies=2)
CURSE = CustomCard("3C:curse", points=-6)
LUCKY = CustomCard("7H:lucky", points=[1, 7])
ODD = blackjack(decks=1, custom_cards=[JOKER, CURSE, LUCKY, CustomCard("AD:relic", copies=0)])
LABELS = ["joker", "Lucky Seven", 'a "b", c', "x:y", "\\n", "two\nlines", "\u202eevil", "🃏", " "]


@pytest.mark.parametrize("label", LABELS)
def test_any_label_prints_safely_and_reads_back(label):
    card = Card("J", "S", label=label)
    assert Card.parse(str(card)) == card != Card("J", "S")
    assert not set(str(card)) & set("\n\u202e")
    rules = blackjack(custom_cards=[CustomCard(card, 5)])
    table = position(rules, f"{card}, 9D {card} 8C")
    assert table.turn.hand.cards == (card, card)
    assert loads(dumps(table), Table) == table


def test_a_label_follows_a_colon_however_the_face_is_written():
    assert str(Card("J", "S", label="joker")) == "JS:joker"
    for text in ("js:joker", "J♠: joker", "Jack of Spades:joker", "🂫:joker", 'JS:"joker"'):
        assert Card.parse(text) == JOKER.card
    assert Shoe.stacked("Jack of Spades:joker, 🂫:joker 5H").remaining == 3


@pytest.mark.parametrize("text", ["JS:", 'JS:"open', 'JS:"a"b', ":joker", "JS:" + "x" * 201])
def test_a_bad_label_is_refused(text):
    with refused(InvalidCard, "invalid_card"):
        Card.parse(text)


@pytest.mark.parametrize(
    ("cards", "total", "soft"),
    [
        ("JS:joker 9D", 9, False),
        ("3C:curse 2D", -4, False),
        ("7H:lucky KD", 17, True),
        ("7H:lucky KD 9D", 20, False),
        ("AS KD 5H 3C:curse", 20, True),
        ("AD:relic 6D", 17, True),
    ],
)
def test_a_total_is_the_same_in_any_order(cards, total, soft):
    for order in permutations(cards.split()):
        assert (score(ODD, order).total, score(ODD, order).soft) == (total, soft)


def test_a_total_below_zero_may_stand_where_any_total_may():
    assert Action.STAND in legal_actions(position(ODD, "3C:curse 9H 2S 8C"))


def test_the_dealer_peeks_for_a_natural_that_only_a_custom_card_can_make():
    rules = blackjack(ranks="A 2 3 4 5 6 7 8 9", custom_cards=[CustomCard("JS:joker", points=10)])
    table = position(rules, "9S AH 9D JS:joker")
    assert (table.turn, [result.net for result in table.results]) == (None, [-10])


def test_a_hand_waits_for_two_aces_that_a_custom_card_keeps_from_being_a_natural():
    aces = HandClass(name="aces", ranks="A A", dealer_too=True, ends_hand=True)
    ranking = ["natural", aces, HandClass(name="three", min_cards=3, ends_hand=True)]
    rules = blackjack(two_aces_total=21, ranking=ranking, custom_cards=[CustomCard("AS:low", 3)])
    assert position(rules, "2S AS:low 3S AH 4S", "hit").results[0].net == -10


def test_a_card_of_many_values_takes_the_best():
    rules = blackjack(custom_cards=[CustomCard("KC:wild", range(1, 12))])
    assert [score(rules, f"KC:wild {rest}").total for rest in ("2S", "KS 5S", "KS KS")] == [
        13,
        21,
        21,
    ]
    assert position(rules, "KC:wild 9D KS 8C").results[0].net == 15


def test_custom_cards_are_shuffled_in_and_counted_as_unseen():
    unseen = view_of(new_table(ODD, seed=1)).unseen
    assert (sum(unseen.values()), unseen[JOKER.card], unseen[Card("J", "S")]) == (56, 2, 1)
    table, dealt = new_table(evolve(ODD, penetration=1), seed=1), Counter()
    while table.shoe.remaining > 12:
        table = deal(table, 1)
        while table.turn:
            table = play(table, default_action(table))
        dealt.update(record_of(table).cards)
    assert any(card.label for card in dealt)
    assert dealt + Counter(view_of(table).unseen) == Counter(unseen)


def test_cards_pair_only_if_they_count_alike():
    def may_split(rules, first, second):
        return Action.SPLIT in legal_actions(position(rules, f"{first} 9D {second} 8C"))

    assert may_split(ODD, "JS:joker", "JS:joker") and may_split(ODD, "AD:relic", "AS")
    assert not may_split(ODD, "JS:joker", "JS")
    by_value = blackjack(split_on="value", custom_cards=[CustomCard("2S:big", 10)])
    assert may_split(by_value, "2S:big", "KH") and not may_split(by_value, "2S:big", "2H")


def test_a_label_that_the_rules_lack_is_refused():
    with refused(InvalidCard, "unknown_custom_card", "JS:joker.*custom_cards"):
        new_table(BLACKJACK, shoe=Shoe.stacked("JS:joker"))
    with refused(InvalidCard, "unknown_custom_card", "did you mean 'JS:joker'"):
        score(ODD, "JS:Joker")
    with refused(InvalidCard, "invalid_card", r"pass its \.card"):
        Shoe.stacked([JOKER])


def test_the_rules_say_what_any_card_counts():
    cards = "7H:lucky", "7H", "AD:relic", CURSE.card
    assert list(map(ODD.points_of, cards)) == [(1, 7), (7,), (1, 11), (-6,)]
    with refused(InvalidCard, "unknown_custom_card"):
        BLACKJACK.points_of(JOKER.card)


def test_a_finished_round_keeps_its_cards_when_the_deck_changes():
    table = position(ODD, "KS 7H:lucky QS JS:joker KD 3C:curse", "stand")
    after = change_rules(table, blackjack(custom_cards=[CURSE, CustomCard("9S:nine")]))
    assert after.dealer == table.dealer
    assert after.shoe.remaining == 1
    for value, kind in ((after, Table), (view_of(after), View), (record_of(after), Record)):
        assert loads(dumps(value), kind) == value


@pytest.mark.parametrize(
    "changes",
    [
        {"decks": None, "custom_cards": [JOKER]},
        {"decks": 1, "ranks": "A 5 K K", "custom_cards": [evolve(CURSE, copies=1)]},
    ],
)
def test_a_deck_in_which_a_hand_might_never_bust_needs_a_cap(changes):
    with refused(InvalidRules, "contradictory_rules", "set max_hand_cards"):
        blackjack(**changes)
    assert blackjack(**changes, max_hand_cards=8).max_hand_cards == 8


def test_a_full_hand_stands_and_so_does_the_dealers():
    rules = blackjack(decks=None, custom_cards=[JOKER], max_hand_cards=3)
    table = position(rules, "2S 2H 3S JS:joker JS:joker JS:joker", "hit")
    assert (table.turn, table.dealer.total, table.results[0].net) == (None, 2, 10)


def test_a_deck_may_be_all_custom_cards():
    rules = blackjack(ranks=[], custom_cards=[CustomCard("9S:nine", copies=8)])
    assert play(deal(new_table(rules, seed=1), 10), "stand").results[0].net == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("JS",), "needs a label"), (("JS:j", []), "at least one value"), (("JS:j", 0, -1), "copies")],
)
def test_a_malformed_custom_card_is_refused(arguments, cause):
    with refused(InvalidRules, "invalid_field", cause):
        CustomCard(*arguments)


@pytest.mark.parametrize(
    ("cards", "cause"),
    [([JOKER, JOKER], "twice"), ([CustomCard("KS:huge", 22)], "over the target")],
)
def test_custom_cards_that_cannot_be_played_are_refused(cards, cause):
    with refused(InvalidRules, "contradictory_rules", cause):
        blackjack(custom_cards=cards)


def test_ever_new_decks_do_not_grow_the_memory():
    def play_decks(table, numbers):
        for number in numbers:
            rules = blackjack(decks=1, custom_cards=[CustomCard(f"JS:{number}", number % 9, 9)])
            table = deal(change_rules(table, rules), 1)
            while table.turn:
                options(view_of(table, "player"))
                table = play(table, default_action(table))
        gc.collect()
        return table, len(gc.get_objects())

    table, before = play_decks(new_table(BLACKJACK, seed=1), range(300))
    _, after = play_decks(table, range(300, 600))
    assert after - before < 300 * 10  # One deck's judge alone is some hundreds of objects.
