"""Short ways to set up a position."""

from contextlib import contextmanager

import pytest
from attrs import evolve

from cardrules import BLACKJACK, Shoe, deal, legal_actions, new_table, play


def blackjack(**changes):
    return evolve(BLACKJACK, **changes)


def position(rules, cards, actions="", *, bets=10, bankrolls=None):
    """The table after dealing these cards and taking these actions. An amount is ann's bet."""
    if not isinstance(bets, list | dict):
        bets = {"ann": bets}
    table = deal(new_table(rules, shoe=Shoe.stacked(cards), bankrolls=bankrolls), bets)
    for word in actions.split():
        action, _, amount = word.partition(":")
        table = play(table, action, amount=amount or None)
    return table


def spades(ranks):
    """Cards whose suit does not matter: "T6A" is 10S 6S AS."""
    return " ".join(f"{rank}S" for rank in ranks if rank != " ")


def play_at_random(table, chance):
    """Each table of the round, from this one to the last."""
    yield table
    while table.turn:
        table = play(table, chance.choice(legal_actions(table)))
        yield table


@contextmanager
def refused(error, code, saying=None):
    with pytest.raises(error, match=saying) as caught:
        yield
    assert caught.value.code == code
    assert caught.value.message
