"""Buttons, scores and the details of refusals: what a host needs to draw and word a turn."""

import pickle
import re
from fractions import Fraction
from pathlib import Path

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    FIVE_CARD_TRICK,
    NATURAL,
    PONTOON,
    Action,
    Bet,
    CardRulesError,
    Score,
    Shoe,
    ShoeExhausted,
    TurnKind,
    View,
    buy_in,
    cost,
    deal,
    dumps,
    legal_actions,
    loads,
    new_table,
    options,
    pass_bank,
    play,
    rebet,
    score,
    stack,
    view_of,
    why_not,
    withdraw,
)
from cardrules.presets import CASINO, FREE_BET, SNACKJACK, SPANISH_21
from tests.saving.games import PLAYERS, random_game

ERRORS_PAGE = Path(__file__).parents[2] / "docs" / "reference" / "errors.md"


def dealt(rules, cards, bets=10, **bankrolls):
    table = new_table(rules, shoe=Shoe.stacked(cards), bankrolls=bankrolls or {"ann": 100})
    return deal(table, bets)


def buttons(table):
    return {option.label: option for option in options(view_of(table, table.turn.player))}


def test_a_stick_on_14_is_greyed_out_with_its_reason():
    shown = buttons(dealt(PONTOON, "KS 2H 4D 3C"))
    assert list(shown) == ["twist", "stick", "buy", "split"]
    assert [option.cost for option in shown.values()] == [0, 0, 10, 10]
    assert shown["twist"].refusal is None
    refusal = shown["stick"].refusal
    assert refusal.code == "min_stand_total"
    assert refusal.details == {"player": "ann", "action": Action.STAND, "total": 14, "limit": 15}


def test_a_double_that_cannot_be_afforded_shows_its_price():
    double = buttons(dealt(BLACKJACK, "5S 9H 6D 8C", ann=14))["double"]
    assert (double.cost, double.least, double.refusal.code) == (10, None, "insufficient_funds")
    assert (double.refusal.details["amount"], double.refusal.details["limit"]) == (10, 4)


@pytest.mark.parametrize(("chip", "most", "least"), [(2, 4, 2), (None, 5, Fraction(1, 100))])
def test_insurance_has_a_range(chip, most, least):
    shown = buttons(dealt(evolve(CASINO, chip=chip, min_bet=2), "5S AH 6D 8C"))
    assert [(o.action, o.cost, o.least) for o in shown.values()] == [
        (Action.INSURE, most, least),
        (Action.DECLINE, 0, None),
    ]


def test_following_a_free_double_costs_nothing():
    rules, bet = evolve(FREE_BET, max_back_bets=1), Bet("ann", 10, behind={"bob": 4})
    table = dealt(rules, "5S 9H 6D 8C", [bet], ann=10, bob=4)
    assert buttons(table)["double"].cost == 0
    assert buttons(play(table, "double"))["follow"].cost == 0


def test_options_say_what_play_would_do_from_a_view_alone():
    turns = [table for seed in range(50, 110) for table in random_game(seed) if table.turn]
    turns = turns[::3]
    assert {table.turn.kind for table in turns} == set(TurnKind)
    for table in turns:
        views = {player: view_of(table, player) for player in (None, *PLAYERS)}
        view = views.pop(table.turn.player)
        assert not any(map(options, views.values()))
        shown = options(view)
        assert shown == options(loads(dumps(view), View)) == pickle.loads(pickle.dumps(shown))
        assert len(set(shown)) == len(shown)
        assert (*{o.action: o for o in shown if not o.refusal},) == legal_actions(table)
        for option in shown:
            if error := why_not(table, option.action):
                refusal = option.refusal
                assert (refusal.code, refusal.message) == (error.code, error.message)
                assert refusal.details == error.details
                continue
            assert option.cost == cost(table, option.action)
            for amount in filter(None, [option.least]):
                try:
                    staked = play(table, option.action, amount=amount).last_events
                except ShoeExhausted:
                    continue
                assert amount in [getattr(event, "amount", None) for event in staked]


@pytest.mark.parametrize(
    ("rules", "cards", "expected"),
    [
        (BLACKJACK, "", Score(0, False, False, None)),
        (BLACKJACK, "AS 6H", Score(17, True, False, None)),
        (BLACKJACK, "AS 6H KD", Score(17, False, False, None)),
        (BLACKJACK, ["AS", "KH"], Score(21, True, False, NATURAL)),
        (BLACKJACK, "KS QH 2D", Score(22, False, True, None)),
        (PONTOON, "2S 3H 4D 5C AS", Score(15, False, False, FIVE_CARD_TRICK)),
        (SNACKJACK, "AS 3H", Score(7, True, False, NATURAL)),
    ],
)
def test_score(rules, cards, expected):
    assert score(rules, cards) == expected


def test_score_names_the_bonus_that_would_be_paid():
    assert score(SPANISH_21, "7S 7S 7S").hand_class.pays == 3


def test_a_host_can_feed_each_side_from_its_own_deck():
    decks = {"box": ["8S", "8H", "3D", "KC", "QC"], "dealer": ["6S", "KH", "9D"]}
    table, asked = new_table(BLACKJACK, shoe=Shoe.stacked()), []
    for call in [lambda t: deal(t, 10), *(lambda t, a=a: play(t, a) for a in HOW_IT_IS_PLAYED)]:
        while True:
            try:
                table = call(table)
                break
            except ShoeExhausted as short:
                asked.append(tuple(short.details.values()))
                table = stack(table, decks[short.details["to"]].pop(0))
    first, second, dealer = ("box", 0, 0), ("box", 0, 1), ("dealer", None, None)
    assert asked == [first, dealer, first, dealer, first, first, second, dealer]
    assert [result.net for result in table.results] == [20, 10]


HOW_IT_IS_PLAYED = ("split", "double", "stand")

HOUSE = evolve(CASINO, min_bet=4, max_bet=50, chip=2, max_boxes=2, max_boxes_per_player=1)
HOUSE = evolve(HOUSE, max_back_bets=1, side_bets=["perfect_pairs"])
IDLE = new_table(HOUSE, shoe=Shoe.stacked("5S AH 6D 8C"), bankrolls={"ann": 40, "bob": 13})
INSURING = deal(IDLE, {"bob": 10})
PLAYING = play(INSURING, "decline")
BOB = {"player": "bob"}


@pytest.mark.parametrize(
    ("call", "code", "details"),
    [
        (lambda: deal(IDLE, {"ann": 4, "bob": "x"}), "invalid_amount", {}),
        (lambda: Bet("ann", 4, behind={"bob": 0}), "invalid_amount", {}),
        (lambda: Bet("bob", 4, side={"perfect_pairs": 1.5}), "invalid_amount", {}),
        (lambda: buy_in(IDLE, "bob", -1), "invalid_amount", {}),
        (lambda: deal(new_table(HOUSE, bankrolls={}), {"bob": 4}), "unknown_player", {}),
        (lambda: deal(IDLE, {"bob": 14}), "insufficient_funds", {"amount": 14, "limit": 12}),
        (lambda: withdraw(IDLE, "bob", 14), "insufficient_funds", {"amount": 14, "limit": 13}),
        (lambda: deal(IDLE, {"ann": 4, "bob": 2}), "below_minimum", {"amount": 2, "limit": 4}),
        (lambda: deal(IDLE, [Bet("ann", 4, {"bob": 52})]), "above_maximum", {"limit": 50}),
        (lambda: deal(IDLE, {"bob": 5}), "not_in_chips", {"wager": "main", "limit": 2}),
        (lambda: deal(IDLE, {"ann": 4, "cy": 4, "bob": 4}), "too_many_boxes", {"per": "table"}),
        (lambda: deal(IDLE, [Bet("bob", 4)] * 2), "too_many_boxes", {"limit": 1, "per": "player"}),
        (lambda: deal(IDLE, [Bet("ann", 4, {"cy": 4, "bob": 4})]), "too_many_back_bets", {}),
        (lambda: deal(IDLE, [Bet("bob", 4, {"bob": 4})]), "behind_own_box", {}),
        (lambda: deal(IDLE, [Bet("bob", 4, side={"x": 2})]), "unknown_side_bet", {"wager": "x"}),
        (lambda: play(INSURING, "insure", amount=1), "not_in_chips", {"wager": "insurance"}),
        (lambda: play(INSURING, "insure", amount=4), "insufficient_funds", {"limit": 2}),
        (lambda: play(PLAYING, "hit", amount=2), "amount_not_open", {"amount": 2, "limit": 0}),
        (lambda: play(INSURING, "hit"), "wrong_turn_kind", {"kind": "insurance"}),
        (lambda: play(PLAYING, "double"), "insufficient_funds", {"amount": 10, "limit": 2}),
        (lambda: play(PLAYING, "split"), "not_a_pair", {"total": 11}),
        (lambda: play(IDLE, "hit", player="bob"), "no_round", {}),
        (lambda: play(PLAYING, "hit", player="bob", step=1), "stale_step", {"table_step": 2}),
        (lambda: play(deal(IDLE, {"ann": 4}), "hit", player="bob"), "out_of_turn", {}),
        (lambda: buy_in(deal(IDLE, {"ann": 4}), "bob", 2), "round_in_progress", {}),
        (lambda: deal(pass_bank(IDLE, "bob"), {"bob": 4}), "banker_bets", {}),
        (lambda: deal(pass_bank(IDLE, "bob"), {"ann": 10}), "bank_too_small", {"limit": 8}),
        (lambda: play(PLAYING, "hit", box=0), "box_not_open", {"open_boxes": ()}),
        (lambda: rebet(PLAYING), "round_in_progress", {"waiting_for": "bob"}),
    ],
)
def test_a_refusal_names_whom_it_is_about_and_has_the_documented_details(call, code, details):
    with pytest.raises(CardRulesError) as caught:
        call()
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.code == code
    assert "'bob'" in error.message
    assert error.details.items() >= (BOB | details).items()
    assert set(error.details) == documented_details()[code]
    with pytest.raises(TypeError):
        error.details["player"] = "ann"


def documented_details():
    rows = (line.split("|") for line in ERRORS_PAGE.read_text(encoding="utf-8").splitlines())
    names = re.compile(r"`(\w+)`").findall
    return {code: set(names(row[2])) for row in rows if len(row) == 5 for code in names(row[1])}
