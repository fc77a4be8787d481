"""A host that keeps the money itself, and a host that must not."""

from random import Random

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    Action,
    Bet,
    IllegalAction,
    InvalidBet,
    buy_in,
    deal,
    legal_actions,
    max_loss,
    new_table,
    play,
)
from cardrules.presets import BAN_LUCK, CASINO, FREE_BET, PRESETS, SWITCH
from tests.engine.helpers import position, refused, spades


def test_a_buy_in_needs_a_table_that_checks_funds():
    with refused(IllegalAction, "funds_not_checked", r"bankrolls=\{\}"):
        buy_in(new_table(BLACKJACK), "ann", 5)
    with refused(InvalidBet, "insufficient_funds"):
        deal(buy_in(new_table(BLACKJACK, bankrolls={}), "ann", 5), 100)


def test_a_bet_can_lose_its_stake_on_each_box_times_what_the_bank_collects():
    assert max_loss(new_table(BLACKJACK), 10) == 10
    assert max_loss(new_table(SWITCH), 10) == 20
    assert max_loss(new_table(BAN_LUCK), 10) == 10 * max(
        map(BAN_LUCK.collected_by, BAN_LUCK.ranking)
    )


def test_each_bettor_and_the_banker_have_their_own():
    table = new_table(evolve(CASINO, side_bets=["perfect_pairs"]), banker="bo")
    bet = Bet("ann", 10, behind={"cy": 4}, side={"perfect_pairs": 1})
    losses = [max_loss(table, bet, player=player) for player in ("ann", "cy", "bo", "eve")]
    assert losses == [11, 4, 14 * 1.5 + 25, 0]
    with refused(InvalidBet, "unknown_player", "player="):
        max_loss(table, bet)


def test_a_move_adds_to_what_the_open_stakes_can_still_take():
    table = position(evolve(BLACKJACK, natural_collects=3, hole_card="none"), spades("5T6"))
    # The 10 on the table can lose 20 more, and a double's 10 can lose 30.
    assert (max_loss(table, "stand"), max_loss(table, "double")) == (20, 50)
    assert max_loss(position(FREE_BET, spades("5967")), Action.DOUBLE) == 0
    with refused(IllegalAction, "not_a_pair"):
        max_loss(table, "split")
    with refused(IllegalAction, "no_round"):
        max_loss(new_table(BLACKJACK), Action.DOUBLE)


@pytest.mark.parametrize("name", PRESETS)
def test_a_purse_that_holds_the_max_loss_never_goes_below_zero(name):
    table, chance = new_table(PRESETS[name], seed=1), Random(1)
    for _ in range(60):
        # The table counts ann's balance from 0, and each round starts with a purse that is tight.
        offset = (
            max_loss(table, {"ann": 10})
            + chance.choice([0, 10, 30])
            - table.bankrolls.get("ann", 0)
        )
        table = deal(table, {"ann": 10})
        while (purse := offset + table.bankrolls["ann"]) >= 0 and table.turn:
            covered = [each for each in legal_actions(table) if max_loss(table, each) <= purse]
            table = play(table, chance.choice(covered))
        assert purse >= 0
