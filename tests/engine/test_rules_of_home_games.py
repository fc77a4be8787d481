"""The rules of the home games, each used alone on an ordinary table."""

import pytest
from attrs import evolve

from cardrules import (
    FIVE_CARD_TRICK,
    NATURAL,
    Action,
    Bet,
    Card,
    HandClass,
    IllegalAction,
    InvalidBet,
    InvalidRules,
    TurnKind,
    cost,
    events,
    format_total,
    legal_actions,
    options,
    play,
    score,
    view_of,
    why_not,
)
from cardrules.presets import BAN_LUCK, HOME_PONTOON, SEVEN_AND_A_HALF, SEVENTEEN_AND_FOUR
from tests.engine.helpers import blackjack, position, refused, spades

RAISING = blackjack(max_raise=2)


def nets(table):
    assert table.turn is None
    return [result.net for result in table.results]


def test_the_raise_comes_between_the_cards_and_ignores_the_tables_limit():
    table = position(evolve(RAISING, max_bet=10), "KS 9D QH 8C")
    assert (table.turn.kind, len(table.turn.hand.cards)) == (TurnKind.RAISE, 1)
    assert [(o.label, o.cost) for o in options(view_of(table, "ann"))] == [
        ("raise", 20),
        ("decline", 0),
    ]
    with refused(InvalidBet, "above_maximum", "cannot raise for 21"):
        play(table, "raise", amount=21)
    assert nets(play(play(table, "raise", amount="0.50"), "stand")) == [10.5]


def test_the_word_raise_answers_only_a_raise():
    rules, bets = evolve(RAISING, max_back_bets=1), [Bet("ann", 10, behind={"bob": 4})]
    table = position(rules, "KS 9D QH 8C", "raise:5", bets=bets)
    with refused(IllegalAction, "unknown_action", "only on the turn that offers it"):
        play(table, "raise")
    assert nets(play(play(table, "accept"), "stand")) == [15, 8]


def test_an_owner_who_can_add_nothing_is_not_asked():
    table = position(RAISING, "KS 9D QH 8C", bankrolls={"ann": 10})
    assert table.turn.kind is TurnKind.PLAY


def test_the_raised_stake_is_the_bet_for_insurance_doubles_and_the_cap():
    rules = evolve(RAISING, insurance=True, hole_card="none", dealer_natural_takes="original")
    table = position(rules, "5S AD 6H 2C KD", "raise")
    assert cost(table, "insure") == 15
    table = play(table, "decline")
    assert cost(table, "double") == 30
    assert nets(play(table, "double")) == [-30]


def test_a_box_is_seen_from_the_first_question_about_it():
    table = position(HOME_PONTOON, "5S 6S 9D 2H 3H 8C", bets=[Bet("ann", 10)] * 2)

    def seen():
        return [" ".join(map(str, box.hands[0].cards)) for box in view_of(table, "ann").boxes]

    assert seen() == ["5S", "None"]
    table = play(play(table, "decline"), "decline")
    assert seen() == ["5S 2H", "6S 3H"]


def test_a_buy_adds_one_bet_up_to_the_buy_before_it():
    table = position(HOME_PONTOON, "2S 9D 3H 8C 2D 2C", "raise:5")
    buy = options(view_of(table, "ann"))[2]
    assert (buy.label, buy.least, buy.cost) == ("buy", 15, 30)
    for amount, code in ((14, "below_minimum"), (31, "above_maximum")):
        with refused(InvalidBet, code):
            play(table, "buy", amount=amount)
    table = play(table, "buy", amount=20)
    assert cost(table, "buy") == 20
    assert why_not(play(table, "twist"), "buy").code == "double_after_hit"


def test_each_split_hand_starts_its_buying_afresh():
    table = position(HOME_PONTOON, "8S 9D 8H 7C 2D 7D 3C", "decline split double:10 stand")
    assert (table.turn.hand_index, cost(table, "buy")) == (1, 20)


def test_a_bought_card_lies_face_down_and_a_twisted_one_does_not():
    table = position(HOME_PONTOON, "2S 9D 3H 8C 4D 5C KS", "decline double hit")
    assert view_of(table).boxes[0].hands[0].cards == (None, None, None, Card.parse("5C"))
    assert view_of(table, "ann").hand.total == 14
    assert play(table, "twist").last_events[2:4] == (
        events.CardsTurnedOver(0, (Card.parse("2S"), Card.parse("3H")), indexes=(0, 1)),
        events.DrawsTurnedOver(0, 0, (Card.parse("4D"),), indexes=(2,)),
    )


@pytest.mark.parametrize(
    ("changes", "cards", "actions", "expected"),
    [
        ({}, "5S AD 6H KC", "", [-30]),
        ({"hole_card": "none"}, "KS AD 6H QC KD", "hit", [-10]),  # A bust loses only its stake.
        ({"hole_card": "none", "surrender": "late"}, "KS AD 6H KD", "surrender", [-30]),
        ({"hole_card": "none", "free_double_on": [11]}, "5S AD 6H 2C KD", "double", [-30]),
        ({"hole_card": "none"}, "5S AD 6H 2C KD", "double", [-60]),
        (
            {"hole_card": "none", "dealer_natural_takes": "original"},
            "5S AD 6H 2C KD",
            "double",
            [-30],
        ),
        ({}, "AS AD KH KC", "", [0]),
        ({"ties": "dealer"}, "AS AD KH KC", "", [-30]),
    ],
)
def test_a_natural_collects_its_multiple(changes, cards, actions, expected):
    assert nets(position(blackjack(natural_collects=3, **changes), cards, actions)) == expected


def test_against_the_house_a_bettor_still_covers_what_it_can_collect():
    rules = blackjack(ranking=[NATURAL, evolve(FIVE_CARD_TRICK, collects=2)])
    assert Action.DOUBLE in legal_actions(position(rules, "5S 9D 6H 8C", bankrolls={"ann": 40}))
    error = why_not(position(rules, "5S 9D 6H 8C", bankrolls={"ann": 39}), "double")
    assert (error.code, error.details["limit"]) == ("insufficient_funds", 9.5)


@pytest.mark.parametrize(
    ("rules", "ranks", "total"),
    [
        (BAN_LUCK, "A5", 16),
        (BAN_LUCK, "AA", 21),
        (BAN_LUCK, "A56", 21),
        (BAN_LUCK, "A57", 13),
        (BAN_LUCK, "AAA", 21),
        (BAN_LUCK, "A222", 7),
        (BAN_LUCK, "222A", 7),
        (evolve(BAN_LUCK, ace_points={2: (1, 10, 11), 4: 1}), "A55", 21),
        (SEVENTEEN_AND_FOUR, "AA", 21),
        (SEVENTEEN_AND_FOUR, "AAJ", 24),
        (SEVENTEEN_AND_FOUR, "JQK7", 16),
        (SEVEN_AND_A_HALF, "A6K", 15),
    ],
)
def test_what_a_hand_counts(rules, ranks, total):
    assert score(rules, spades(ranks)).total == total


def test_halves_are_shown_as_people_write_them():
    assert [format_total(SEVEN_AND_A_HALF, total) for total in (0, 1, 14, 15)] == [
        "0",
        "½",
        "7",
        "7½",
    ]
    assert format_total(BAN_LUCK, 15) == "15"
    table = position(evolve(SEVEN_AND_A_HALF, min_stand_total=9), "3S 6D KH", "decline hit")
    assert str(table.turn.hand) == "3S KH (3½), stake 10"
    assert "on 3½: this table needs 4½" in str(why_not(table, "stand"))


def test_after_a_one_card_deal_the_house_may_stand_on_one_card():
    assert nets(position(SEVEN_AND_A_HALF, "6S 5D", "decline stand")) == [10]
    assert nets(position(blackjack(cards_dealt=1), "AS 9D 8C KS", "hit")) == [15]


@pytest.mark.parametrize(("cards_dealt", "actions"), [(1, "hit stand"), (2, "stand")])
def test_for_a_sure_win_that_lay_face_down_the_dealer_only_finishes_the_deal(cards_dealt, actions):
    courts = HandClass(name="courts", only_ranks="J Q K", pays=2)
    rules = blackjack(cards_dealt=cards_dealt, hole_card="none", face_down=True, ranking=[courts])
    table = position(rules, spades("J 5 Q 6"), actions)
    assert nets(table) == [20]
    assert len(table.dealer.cards) == cards_dealt


def test_a_class_can_ask_for_cards_of_some_ranks_only():
    courts = HandClass(name="five courts", min_cards=5, only_ranks="J Q K", ends_hand=True)
    rules = evolve(SEVENTEEN_AND_FOUR, ranking=[courts])
    assert nets(position(rules, "JS 9D QS KS JH JD", "decline hit hit hit hit")) == [10]
    assert score(rules, "JS QS 7S JH JD").hand_class is None


def test_ban_luck_pays_a_class_when_it_is_shown():
    table = position(BAN_LUCK, "7S 5H 9D 7H 4H 9C 7D", "hit", bets={"ann": 10, "bob": 10})
    assert (table.turn.player, [result.net for result in table.results]) == ("bob", [70])


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"cards_dealt": 1, "side_bets": ["perfect_pairs"]}, "side_bets"),
        ({"banker_chooses": True, "side_bets": ["buster"]}, "side_bets"),
        ({"face_down_draws": "all"}, "face_down_draws"),
        ({"face_down_draws": "all", "face_down": True, "free_double_on": [9]}, "face_down_draws"),
        ({"max_double_bets": 2, "free_double_on": [9]}, "max_double_bets"),
        ({"banker_min_stand_total": 22}, "banker_min_stand_total"),
        ({"banker_min_stand_total": 17, "banker_stops_on": 16}, "banker_stops_on"),
        ({"two_aces_total": 22}, "two_aces_total"),
        ({"bank_passes": "to_top_class", "ranking": []}, "bank_passes"),
        ({"bonuses": [evolve(FIVE_CARD_TRICK, collects=2)]}, "bonuses"),
        ({"max_raise": 1, "terms": {"double": "raise"}}, "terms"),
        ({"ace_points": {1: 11}}, "ace_points"),
    ],
)
def test_a_contradiction_names_its_field(changes, field):
    with pytest.raises(InvalidRules) as caught:
        blackjack(**changes)
    assert [problem.field for problem in caught.value.problems] == [field]


def test_a_table_without_a_raise_may_still_call_its_double_that():
    table = position(blackjack(terms={"double": "raise"}), "5S 9D 6H 8C")
    assert options(view_of(table, "ann"))[2].label == "raise"
