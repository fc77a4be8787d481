"""Refusals and questions, as a player is told them."""

import pickle
import re
from pathlib import Path

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    Bet,
    CardRulesError,
    IllegalAction,
    Shoe,
    SideBet,
    apply,
    baccarat,
    deal,
    new_table,
    options,
    play,
    prompt,
    tell,
    view_of,
    why_not,
)
from cardrules._narration.tell import _SENTENCES
from cardrules.effects import Pay
from cardrules.presets import (
    BAN_LUCK,
    CASINO,
    EUROPEAN,
    FREE_BET,
    HOME_PONTOON,
    SEVEN_AND_A_HALF,
    SWITCH,
    ZAPPIT,
)
from cardrules.side_bets import PERFECT_PAIRS
from tests.narration.rounds import played

PAIRS = SideBet(name="pairs", lines=PERFECT_PAIRS.lines, min_bet=2, max_bet=5)
HOUSE = evolve(CASINO, min_bet=5, max_bet=50, chip=1, side_bets=[PAIRS], terms={"pairs": "twins"})
HALVES = evolve(SEVEN_AND_A_HALF, min_stand_total="3½", max_raise=0)


def blackjack(**changes):
    return evolve(BLACKJACK, **changes)


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "sentence"),
    [
        (PONTOON, "KS 2H 4D 3C", "stick", "You cannot stick on 14: this table needs 15."),
        (HALVES, "KS 2H", "stand", "You cannot stand on ½: this table needs 3½."),
        (EUROPEAN, "KS 2H 4D", "double", "You cannot double on 14: this table needs 9, 10 or 11."),
        (BLACKJACK, "2S 2H 4D 3C 2C", "hit double", "You cannot double on more than 2 cards."),
        (PONTOON, "2S 2H 4D 3C 2C", "buy buy", "You can buy only once on a hand."),
        (
            HOME_PONTOON,
            "2S 2H 4D 3C 2C",
            "decline twist buy",
            "You cannot buy once you have chosen to twist.",
        ),
        (
            blackjack(max_doubles=2, double_max_cards=3),
            "2S 2H 4D 3C 2C",
            "double hit",
            "You cannot hit once you have chosen to double.",
        ),
        (BLACKJACK, "KS 2H 4D 3C", "split", "You need a pair to split."),
        (blackjack(max_hands=2), "8S 2H 8D 3C 8C", "split split", "A box can have only 2 hands."),
        (CASINO, "8S 2H 8D 3C 8C", "split surrender", "You cannot surrender after a split."),
        (
            blackjack(hit_split_aces=True),
            "AS 2H AD 3C AC",
            "split split",
            "You cannot split aces again.",
        ),
        (
            blackjack(resplit_aces=True),
            "AS 2H AD 3C AC",
            "split hit",
            "You cannot hit on split aces.",
        ),
        (
            blackjack(surrender="late", surrender_against_ace=False),
            "KS AH 6D 3C",
            "surrender",
            "You cannot surrender against an ace.",
        ),
        (
            evolve(ZAPPIT, face_down=True),
            "KS 2H 4D 3C",
            "redraw",
            "You need a hard 15, 16, 17 or 18 to redraw.",
        ),
        (BLACKJACK, "KS 2H 4D 3C", "surrender", "This table does not allow that."),
        (CASINO, "KS AH 4D 3C", "hit", "That is not one of your choices now."),
        (BLACKJACK, "KS 2H 4D 3C", "fold", "That is not one of your choices."),
        (BLACKJACK, "AS 2H KD 3C", "hit", "Wait for the cards to be dealt."),
    ],
)
def test_a_refused_action(rules, cards, actions, sentence):
    *before, last = actions.split()
    error = why_not(table := played(rules, cards, " ".join(before)), last)
    assert tell(error) == tell(pickle.loads(pickle.dumps(error))) == sentence
    for option in options(view_of(table, "ann")):
        if option.refusal:
            assert tell(option.refusal, "de") == tell(why_not(table, option.action), "de")


def test_a_banker_is_told_that_it_is_the_comparison_that_must_wait():
    table = played(BAN_LUCK, "KS 2H 9D 3C", "stand", banker="bo")
    assert tell(why_not(table, "compare")) == "You cannot compare on 5: this table needs 16."


@pytest.mark.parametrize(
    ("rules", "bets", "sentence"),
    [
        (HOUSE, {"ann": 4}, "The least that you can stake is 5."),
        (HOUSE, {"ann": "7.50"}, "A stake must be a multiple of 1."),
        (HOUSE, {"ann": 41}, "You cannot cover 41: the most is 40."),
        (
            HOUSE,
            {"ann": "ten"},
            "Give an amount above 0, such as 10 or 7.50, with no thousands separator.",
        ),
        (HOUSE, {"{cy}\n": 5}, "{cy}\\n is not at this table."),
        (HOUSE, {}, "Nobody has placed a bet."),
        (HOUSE, [Bet("ann", 5)] * 4, "There is room for only 3 boxes."),
        (HOUSE, Bet("ann", 5, side={"pairs": 6}), "The most that you can stake on twins is 5."),
        (HOUSE, Bet("ann", 5, side={"buster": 1}), "This table does not offer that bet."),
        (HOUSE, Bet("ann", 5, behind={"ann": 5}), "You cannot bet behind your own box."),
        (BLACKJACK, Bet("ann", 5, behind={"bo": 5}), "There is no room for a bet behind ann."),
        (SWITCH, {"ann": 30}, "You cannot cover 30 on each of 2 boxes: the most is 20."),
        (
            HOME_PONTOON,
            {"ann": 30},
            "You cannot cover 30, as the bank can collect 2 times a stake: the most is 20.",
        ),
    ],
)
def test_a_refused_bet(rules, bets, sentence):
    with pytest.raises(CardRulesError) as refusal:
        deal(new_table(rules, bankrolls={"ann": 40, "bo": 40}), bets)
    assert tell(refusal.value) == sentence


def test_refusals_that_name_another_player():
    banked = new_table(BLACKJACK, bankrolls={"ann": 40, "bo": 30}, banker="bo")
    with pytest.raises(CardRulesError) as refusal:
        deal(banked, {"ann": 25})
    assert tell(refusal.value) == "bo's bank cannot cover 25: the most is 20."
    with pytest.raises(CardRulesError) as refusal:
        play(played(BLACKJACK, "KS 2H 4D 3C"), "hit", player="bo")
    assert tell(refusal.value, "de") == "ann ist am Zug."


def test_a_fee_that_cannot_be_paid_is_named():
    table = deal(new_table(BLACKJACK, shoe=Shoe.stacked("KS 2H 4D 3C"), bankrolls={"ann": 50}), 50)
    with pytest.raises(CardRulesError) as refusal:
        apply(table, Pay("ann", -1, "jackpot_ticket"))
    assert tell(refusal.value) == "You cannot pay 1 for jackpot ticket: you have 0 to spare."


def test_a_refused_baccarat_bet():
    table = baccarat.new_table(evolve(baccarat.PUNTO_BANCO, max_bet=50))
    with pytest.raises(CardRulesError) as refusal:
        baccarat.deal(table, {"player_pair": 60})
    assert tell(refusal.value, "de") == "Auf Spieler-Paar kannst du höchstens 50 setzen."


@pytest.mark.parametrize("code", ["not_a_table", "a_hosts_own", "double_on", "bank_too_small"])
def test_an_error_that_no_player_caused_tells_nothing_of_the_program(code):
    assert tell(CardRulesError(code, "/srv/secret")) == "The table cannot do that."


@pytest.mark.parametrize("given", [None, "stale_step", ValueError("no")])
def test_only_a_refusal_is_told(given):
    with pytest.raises(IllegalAction, match="option's refusal") as refusal:
        tell(given)
    assert refusal.value.code == "not_an_error"


def test_every_code_that_a_player_can_meet_has_a_sentence():
    page = (Path(__file__).parents[2] / "docs/reference/errors.md").read_text(encoding="utf-8")
    part = page[page.index("## `InvalidBet`") : page.index("## `InvalidCard`")]
    codes = set(re.findall(r"\w+", " ".join(re.findall(r"^\| (`[^|]+)", part, re.MULTILINE))))
    the_hosts = {"invalid_bets", "funds_not_checked", "invalid_step", "unknown_result"}
    the_hosts |= {"not_a_table", "not_a_view", "not_an_error", "shoe_not_stacked"}
    the_hosts |= {"invalid_effect", "no_such_place", "hand_settled", "card_needed"}
    the_hosts |= {"invalid_host", "host_failed", "host_never_stops"}
    assert codes - set(_SENTENCES) == the_hosts


BACKED = [Bet("ann", 10, behind={"bo": 4})]


@pytest.mark.parametrize(
    ("table", "question"),
    [
        (new_table(BLACKJACK), "Place your bets."),
        (played(BLACKJACK, "KS 2H 4D 3C"), "It is your turn."),
        (played(HOME_PONTOON, "KS 2H 4D 3C"), "Will you add to your stake, on this card?"),
        (played(ZAPPIT, "KS 2H 6D 3C"), "Will you give up both cards, for two more?"),
        (
            played(SWITCH, "AS TH 6D 5C KH TD"),
            "Will you exchange the second cards of your two boxes?",
        ),
        (
            played(BAN_LUCK, "KS 2H 9D 3C", "stand", banker="bo"),
            "It is your turn to play the bank's hand.",
        ),
        (
            played(CASINO, "KS AH 9D 3C", banker="bo"),
            "Will you take insurance? It pays 2:1 if bo has blackjack.",
        ),
        (
            played(blackjack(surrender="early"), "KS AH 6D 3C"),
            "Will you give up half your stake, before the dealer checks for blackjack?",
        ),
        (
            played(CASINO, "8S 2H 8D 3C", "split", BACKED),
            "ann has chosen to split. Will you follow, for 4?",
        ),
        (
            played(evolve(FREE_BET, max_back_bets=1), "5S 2H 6D 3C", "double", BACKED),
            "ann has chosen to double. Will you follow, for free?",
        ),
    ],
)
def test_the_question_of_each_kind_of_turn(table, question):
    assert prompt(view_of(table, table.turn and table.turn.player)) == question


def test_the_others_are_told_whom_they_wait_for():
    assert prompt(view_of(played(BLACKJACK, "KS 2H 4D 3C"), "bo")) == "It is ann's turn."
    assert prompt(view_of(new_table(BLACKJACK, banker="bo"), "bo")) == "You hold the bank."
