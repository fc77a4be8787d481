"""The shoe, the money, views, saves and sentences of a baccarat table."""

import json
import pickle
from collections import Counter
from itertools import pairwise

import pytest
from attrs import evolve

import cardrules
from cardrules import (
    BLACKJACK,
    CardRulesError,
    IllegalAction,
    InvalidBet,
    InvalidRecord,
    Shoe,
    ShoeExhausted,
    baccarat,
    dumps,
    loads,
)
from cardrules.baccarat import (
    PRESETS,
    PUNTO_BANCO,
    Record,
    Table,
    View,
    buy_in,
    cash_out,
    deal,
    narrate,
    new_table,
    rebet,
    record_of,
    replay,
    reseed,
    view_of,
    withdraw,
)
from tests.baccarat.coups import coup
from tests.engine.helpers import refused
from tests.saving.editing import edited, refusal, sealed


def coups(rules, count, seed=1):
    table = new_table(rules, seed=seed)
    for _ in range(count):
        yield (table := deal(table, {"ann": {rules.hands[1]: 20, "tie": 1}}))


@pytest.mark.parametrize("seed", range(8))
def test_the_first_card_says_how_many_are_burnt(seed):
    order = Shoe.shuffled(8, seed=seed).draw(20)[0]
    burnt = 1 + int({"A": 1, "J": 10, "Q": 10, "K": 10}.get(order[0].rank, order[0].rank))
    table = deal(new_table(PUNTO_BANCO, seed=seed))
    cards = table.coup.cards
    assert (table.coup.burn_card, cards) == (order[0], order[burnt : burnt + len(cards)])
    assert table == deal(new_table(PUNTO_BANCO, shoe=Shoe.shuffled(8, seed=seed)))
    unseen = Counter(Shoe.shuffled(8).draw(416)[0]) - Counter([order[0], *cards])
    assert view_of(table).unseen == unseen


def test_the_shoe_is_reshuffled_once_16_cards_or_fewer_are_left():
    tables = list(coups(PUNTO_BANCO, 200))
    assert sum(table.coup.shuffled for table in tables) == 3
    for before, after in pairwise(tables):
        assert after.coup.shuffled == view_of(before).shuffle_due == (before.shoe.remaining <= 16)
        assert after.winners == (*(() if after.coup.shuffled else before.winners), after.winner)
        if after.coup.shuffled:
            assert sum(view_of(before).unseen.values()) == 416


@pytest.mark.parametrize(
    "changes", [{"decks": 1, "penetration": 1}, {"decks": None}, {"penetration": 0}]
)
def test_no_coup_runs_out_of_cards(changes):
    *_, last = coups(evolve(PUNTO_BANCO, **changes), 300)
    assert last.step == 300


def test_a_stacked_shoe_burns_nothing_and_can_run_out():
    assert coup("97KK").coup.burn_card is None
    with refused(ShoeExhausted, "shoe_exhausted"):
        coup("22KK")


def test_a_view_holds_no_card_to_come_and_no_burnt_card():
    table = deal(new_table(PUNTO_BANCO, seed=1), {"ann": {"tie": 1}})
    data = json.loads(dumps(view_of(table, "ann")))
    assert "shoe" not in data
    assert data["seen"].split() == [str(card) for card in (table.coup.burn_card, *table.coup.cards)]


@pytest.mark.parametrize(
    ("bets", "code", "saying"),
    [
        ({"ann": {"bankr": 5}}, "unknown_wager", "did you mean 'banker'"),
        ({"ann": {"tie": 4}}, "below_minimum", "a tie bet of 4"),
        ({"ann": {"tie": 55}}, "above_maximum", "at most 50"),
        ({"ann": {"tie": 7}}, "not_in_chips", "multiple of 5"),
        ({"ann": {"tie": 50, "player": 50, "big": 5}}, "insufficient_funds", "bets 105 in all"),
        ({"eve": {"tie": 5}}, "unknown_player", "'eve'"),
        ({"ann": {"tie": 5.0}}, "invalid_amount", "float"),
        ({"ann": 5}, "invalid_bets", "does not say what is bet on"),
        (5, "invalid_bets", "player"),
    ],
)
def test_a_bad_bet_is_refused_by_name(bets, code, saying):
    rules = evolve(PUNTO_BANCO, min_bet=5, max_bet=50, chip=5)
    table = new_table(rules, seed=1, bankrolls={"ann": 100})
    with refused(InvalidBet, code, saying):
        deal(table, bets)
    assert table == new_table(rules, seed=1, bankrolls={"ann": 100})


def test_the_only_player_need_not_be_named_and_a_stale_deal_is_refused():
    table = new_table(PUNTO_BANCO, seed=1, bankrolls={"ann": 100})
    dealt = deal(table, {"player": 5}, step=0)
    assert dealt == deal(table, {"ann": {"player": 5}})
    with refused(IllegalAction, "stale_step"):
        rebet(dealt, step=0)


def test_players_come_and_go():
    table = withdraw(
        buy_in(new_table(PUNTO_BANCO, seed=1, bankrolls={"ann": 9}), "bob", 30), "bob", 5
    )
    assert (table.bankrolls, narrate(view_of(table))) == (
        {"ann": 9, "bob": 25},
        ("bob takes 5 off the table.",),
    )
    table = cash_out(deal(table, {"ann": {"tie": 1}, "bob": {"player": 2}}), "ann")
    assert rebet(table).coup.bets == {"bob": {"player": 2}}
    with refused(IllegalAction, "nothing_to_rebet"):
        rebet(cash_out(table, "bob"))
    with refused(InvalidBet, "insufficient_funds"):
        withdraw(table, "bob", 1000)
    with refused(IllegalAction, "funds_not_checked"):
        buy_in(new_table(PUNTO_BANCO), "ann", 5)


def test_a_new_seed_deals_as_a_new_table_would():
    *_, table = coups(PUNTO_BANCO, 3)
    again = deal(reseed(table, "x"))
    assert (again.step, len(again.winners)) == (4, 1)
    assert again.hands == deal(new_table(PUNTO_BANCO, seed="x")).hands


def test_a_coup_in_sentences():
    assert narrate(view_of(coup("2H 3S KD 2C 4D 2S", {"banker": 20, "tie": 1}), "ann")) == (
        "You stake 20 on banker.",
        "You stake 1 on tie.",
        "Player gets the two of hearts and the king of diamonds, making 2.",
        "Banker gets the three of spades and the two of clubs, making 5.",
        "Player draws the four of diamonds, making 6.",
        "Banker draws the two of spades, making 7.",
        "Banker wins, 7 to 6.",
        "You win 19 on banker: a banker win pays 19:20.",
        "You lose 1 on tie.",
    )


@pytest.mark.parametrize("name", PRESETS)
def test_everything_is_saved_whole_and_plays_on_alike(name):
    tables = [new_table(PRESETS[name], seed=1), *coups(evolve(PRESETS[name], decks=1), 30)]
    tables.append(cash_out(tables[-1], "ann"))
    for table in tables:
        loaded, view = loads(dumps(table), Table), view_of(table, "ann")
        assert (loaded, hash(loaded), deal(loaded)) == (table, hash(table), deal(table))
        assert loads(dumps(view), View) == view == pickle.loads(pickle.dumps(view))
        if table.coup:
            assert replay(loads(dumps(record_of(table)), Record)).results == table.results


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("results.0.net", "190"),
        ("cards.0", "9S"),
        ("hands.banker.total", 1),
        ("bankrolls.ann", "1"),
        ("bets.ann.banker", "10"),
    ],
)
def test_a_changed_record_is_refused(path, value):
    text = dumps(record_of(coup("79KK", {"banker": 20}, ann=50)))
    assert refusal(sealed(edited(text, path, value)), Record).code == "inconsistent_save"


def test_a_save_of_one_family_says_how_to_load_it():
    with refused(InvalidRecord, "wrong_kind", "load it as a baccarat.Table"):
        loads(dumps(new_table(PUNTO_BANCO)), cardrules.Table)


@pytest.mark.parametrize(
    ("call", "saying"),
    [
        (lambda: cardrules.new_table(PUNTO_BANCO), "functions of cardrules.baccarat"),
        (lambda: cardrules.deal(new_table(PUNTO_BANCO), 10), "functions of cardrules.baccarat"),
        (
            lambda: cardrules.narrate(view_of(new_table(PUNTO_BANCO))),
            "functions of cardrules.baccarat",
        ),
        (lambda: cardrules.record_of(coup("97KK")), "functions of cardrules.baccarat"),
        (lambda: cardrules.replay(record_of(coup("97KK"))), "functions of cardrules.baccarat"),
        (lambda: baccarat.new_table(BLACKJACK), "functions of cardrules,"),
        (lambda: baccarat.deal(cardrules.new_table(BLACKJACK)), "functions of cardrules,"),
        (lambda: baccarat.narrate(new_table(PUNTO_BANCO)), "pass view_of"),
        (lambda: cardrules.narrate(cardrules.new_table(BLACKJACK)), "pass view_of"),
        (lambda: cardrules.deal(BLACKJACK, 10), "new_table"),
    ],
)
def test_a_value_of_the_wrong_kind_is_told_where_it_belongs(call, saying):
    with pytest.raises(CardRulesError, match=saying):
        call()
