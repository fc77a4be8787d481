"""Every action against every field that governs it."""

import pytest

from cardrules import (
    PONTOON,
    Action,
    IllegalAction,
    InvalidBet,
    cost,
    default_action,
    legal_actions,
    play,
    why_not,
)
from cardrules.presets import CASINO, FREE_BET
from cardrules.testing import check_round
from tests.engine.helpers import blackjack, position, refused, spades

LATE = {"surrender": "late"}
ACES = {"hit_split_aces": True}

# action, cards, actions so far, the rules that refuse it, the change that allows it, the code
GOVERNED = [
    ("hit", "5T482", "double", {"max_doubles": 2, "double_max_cards": 3}, "hit_after_double", True),
    ("hit", "8T888", "split", {"hit_after_split": False}, "hit_after_split", True),
    ("hit", "ATA8A", "split", {"resplit_aces": True}, "hit_split_aces", True),
    ("stand", "TT48", "", {"min_stand_total": 15}, "min_stand_total", 14),
    (
        "double",
        "5T482",
        "double",
        {"hit_after_double": True, "double_max_cards": 3},
        "max_doubles",
        2,
    ),
    ("double", "5T482", "hit", {}, "double_max_cards", 3),
    ("double", "2T28222", "hit hit hit", {"double_max_cards": 4}, "double_max_cards", None),
    ("double", "5T38", "", {"double_on": [9, 10, 11]}, "double_on", [8]),
    ("double", "AT88", "", {"double_on": [9, 10, 11]}, "double_on", [19]),
    ("double", "8T883", "split", {"double_after_split": False}, "double_after_split", True),
    ("double", "ATA85", "split", ACES, "double_split_aces", True),
    ("split", "8T888", "split", {"max_hands": 2}, "max_hands", 3),
    ("split", "ATA8A", "split", ACES, "resplit_aces", True),
    (
        "surrender",
        "TA68",
        "",
        LATE | {"surrender_against_ace": False},
        "surrender_against_ace",
        True,
    ),
    ("surrender", "5T482", "hit", LATE, "surrender_max_cards", 3),
    ("surrender", "8T887", "split", LATE, "surrender_after_split", True),
    (
        "surrender",
        "5T482",
        "double",
        LATE | {"hit_after_double": True},
        "surrender_after_double",
        True,
    ),
]


@pytest.mark.parametrize("action, cards, before, fields, field, allowing", GOVERNED)
def test_a_field_refuses_the_action_and_gives_its_name_as_the_code(
    action, cards, before, fields, field, allowing
):
    table = position(blackjack(**fields), spades(cards), before)
    assert action not in legal_actions(table)
    assert why_not(table, action).code == field
    with refused(IllegalAction, field):
        play(table, action)
    allowed = position(blackjack(**fields | {field: allowing}), spades(cards), before)
    assert action in legal_actions(allowed)
    assert why_not(allowed, action) is None


@pytest.mark.parametrize(
    "action, fields",
    [
        ("double", {"max_doubles": 0}),
        ("double", {"double_on": ()}),
        ("split", {"max_hands": 1}),
        ("surrender", {"surrender_after_double": True}),
    ],
)
def test_an_action_that_is_turned_off(action, fields):
    assert why_not(position(blackjack(**fields), spades("5T58")), action).code == "not_offered"


@pytest.mark.parametrize(
    "cards, by_rank, by_value",
    [("KTK8", True, True), ("KTJ8", False, True), ("9TT8", False, False)],
)
def test_what_makes_a_pair(cards, by_rank, by_value):
    for split_on, allowed in (("rank", by_rank), ("value", by_value)):
        error = why_not(position(blackjack(split_on=split_on), spades(cards)), "split")
        assert (error and error.code) == (None if allowed else "not_a_pair")


def test_three_cards_are_never_a_pair():
    assert why_not(position(blackjack(), spades("2T282"), "hit"), "split").code == "not_a_pair"


def test_an_ace_drawn_to_another_split_card_is_no_split_ace():
    assert Action.HIT in legal_actions(position(blackjack(), spades("5T58A"), "split"))


def test_the_hand_limit_is_for_each_box():
    rules, bets = blackjack(max_hands=3), {"ann": 10, "bob": 10}
    table = position(rules, spades("89T898 TT 9"), "split stand stand split", bets=bets)
    assert Action.SPLIT in legal_actions(table)


def test_a_hand_that_cannot_draw_may_stand_below_the_minimum():
    check_round(blackjack(min_stand_total=15), spades("2T382"), "!stand double", net=-20)


@pytest.mark.parametrize(
    "auto_stand, soft_ends, hard_ends",
    [("any_21", True, True), ("hard_21", False, True), ("never", False, False)],
)
def test_standing_by_itself_on_21(auto_stand, soft_ends, hard_ends):
    rules = blackjack(auto_stand=auto_stand)
    assert (position(rules, spades("AT486"), "hit").turn is None) == soft_ends
    assert (position(rules, spades("TT487"), "hit").turn is None) == hard_ends
    assert position(rules, spades("ATK8")).turn is None


def test_a_split_natural_needs_its_field():
    check_round(blackjack(), spades("ATA9KK"), "split", net=20)
    check_round(blackjack(natural_after_split=True), spades("ATA9KK"), "split", net=30)


def test_a_second_double_adds_twice_the_bet():
    rules = blackjack(max_doubles=2, double_max_cards=None)
    assert cost(position(rules, spades("2T384"), "double"), "double") == 20
    check_round(rules, spades("2T384T"), "double double", net=40)


@pytest.mark.parametrize("action", ["double", "split"])
def test_the_owner_must_be_able_to_pay(action):
    short = position(blackjack(), spades("5T58"), bankrolls={"ann": "19.99"})
    assert why_not(short, action).code == "insufficient_funds"
    assert cost(position(blackjack(), spades("5T58"), bankrolls={"ann": 20}), action) == 10


def test_a_hand_ends_when_funds_leave_it_only_standing():
    rules = blackjack(resplit_aces=True)
    check_round(rules, spades("ATA8A9"), "split", bankrolls={"ann": 20}, net=0)


def test_doubling_for_less():
    rules, cards = blackjack(double_for_less=True, chip=2), spades("5T68T")
    check_round(rules, cards, "!double:12 !double:3 !double:0 double:4", net=14)
    check_round(rules, cards, "double", net=20)
    check_round(rules, cards, "double", bankrolls={"ann": 17}, net=16)
    check_round(rules, cards, "!double hit", bankrolls={"ann": 11}, net=10)
    check_round(rules, spades("5T58T"), "!split double", bankrolls={"ann": 12}, net=12)


@pytest.mark.parametrize("action, amount", [("double", 4), ("split", 4), ("hit", 10)])
def test_an_amount_where_there_is_no_choice(action, amount):
    with refused(InvalidBet, "amount_not_open"):
        play(position(blackjack(), spades("5T58T")), action, amount=amount)


def test_costs():
    table = position(blackjack(surrender="late"), spades("5T58"))
    costs = {action: cost(table, action) for action in legal_actions(table)}
    assert costs == {"hit": 0, "stand": 0, "double": 10, "split": 10, "surrender": 0}
    with refused(IllegalAction, "wrong_turn_kind"):
        cost(table, "insure")


def test_the_default_action():
    assert default_action(position(blackjack(), spades("5T58"))) is Action.STAND
    assert default_action(position(PONTOON, spades("5T58"))) is Action.HIT
    assert default_action(position(blackjack(insurance=True), spades("5A58"))) is Action.DECLINE
    with refused(IllegalAction, "no_round"):
        default_action(position(blackjack(), spades("A9K9")))


def test_a_refusal_speaks_in_the_tables_own_terms():
    message = str(why_not(position(PONTOON, spades("TT48")), Action.STICK))
    assert message == "cannot stick on 14: this table needs 15; 'ann' may twist or buy"


@pytest.mark.parametrize("spelling", ["hit", "HIT", " Twist ", Action.TWIST])
def test_an_action_by_any_of_its_names(spelling):
    assert play(position(blackjack(), spades("5T582")), spelling).turn.hand.total == 12


@pytest.mark.parametrize("action, cards, before, fields", [row[:4] for row in GOVERNED])
def test_a_refusal_gives_a_cause_and_what_is_open_instead(action, cards, before, fields):
    table = position(blackjack(**fields), spades(cards), before)
    cause, way_out = str(why_not(table, action)).split("; 'ann' may ")
    assert cause.startswith(f"cannot {action} ")
    assert "None" not in cause
    assert tuple(way_out.replace(" or ", ", ").split(", ")) == legal_actions(table)


def test_an_action_for_another_kind_of_turn():
    early = position(blackjack(surrender="early"), spades("TT68"))
    with refused(IllegalAction, "wrong_turn_kind", "the early surrender question comes first"):
        play(early, "hit")
    with refused(IllegalAction, "wrong_turn_kind", "not being asked"):
        play(play(early, "decline"), "insure")
    with refused(IllegalAction, "no_round", "cannot twist between rounds"):
        play(position(PONTOON, spades("ATK8")), "hit")
    with refused(IllegalAction, "not_a_pair", "two cards of one rank"):
        play(play(early, "decline"), "split")


@pytest.mark.parametrize(
    "bankroll, amount, code, most",
    [(100, 6, "above_maximum", 5), (16, 6, "above_maximum", 5), (13, 4, "insufficient_funds", 3)],
)
def test_too_much_insurance_says_which_limit_was_met(bankroll, amount, code, most):
    table = position(CASINO, spades("TA98"), bankrolls={"ann": bankroll})
    with refused(InvalidBet, code, f"cannot insure for {amount}: stake at most {most}"):
        play(table, "insure", amount=amount)


def test_the_last_chip_is_enough_to_double_for_less():
    rules = blackjack(double_for_less=True)
    check_round(rules, spades("5T68T"), "double", bankrolls={"ann": 11}, net=11)


def test_two_hands_a_box_allow_one_split():
    check_round(blackjack(max_hands=2), spades("8T87 8 T"), "split !split stand stand", net=0)


@pytest.mark.parametrize("bankroll, can_double", [(19, False), (20, True)])
def test_a_paid_double_of_a_free_hand_needs_the_money(bankroll, can_double):
    table = position(FREE_BET, spades("8T87 T 4"), "split stand", bankrolls={"ann": bankroll})
    assert (table.turn.hand.stake, table.turn.hand.free_stake) == (0, 10)
    assert ("double" in legal_actions(table)) == can_double


def test_a_stand_total_is_itself_enough():
    check_round(PONTOON, spades("TT58"), "stick", net=-10)


@pytest.mark.parametrize("nothing", [0, "0"])
def test_an_amount_of_nothing_suits_only_an_action_that_is_free(nothing):
    table = position(blackjack(double_for_less=True), spades("5T48 2"))
    assert play(table, "hit", amount=nothing) == play(table, "hit")
    with refused(InvalidBet, "invalid_amount", "the amount to double must be more than 0"):
        play(table, "double", amount=nothing)
