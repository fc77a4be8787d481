"""Rounds of the presets with known results, each worked out from the game's rules."""

import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

from cardrules import (
    IllegalAction,
    Record,
    Shoe,
    Table,
    deal,
    dumps,
    loads,
    new_table,
    play,
    record_of,
    replay,
)
from cardrules.presets import PRESETS

ROUNDS = tomllib.loads(Path(__file__).with_name("preset_rounds.toml").read_text())["round"]


def acted(table, word):
    """After "hit", "double:15" or "accept@1". With "!double", that is refused."""
    if word.startswith("!"):
        with pytest.raises(IllegalAction):
            play(table, word[1:])
        return table
    word, _, box = word.partition("@")
    action, _, amount = word.partition(":")
    return play(table, action, amount=amount or None, box=int(box) if box else None)


@pytest.mark.parametrize("known", ROUNDS, ids=lambda known: known["name"])
def test_a_known_round(known):
    bets, banker = dict(known.get("bets", [["ann", 10]])), known.get("banker")
    bankrolls = dict.fromkeys([*bets, *filter(None, [banker])], 1000)
    shoe = Shoe.stacked(known["cards"])
    table = new_table(PRESETS[known["game"]], shoe=shoe, bankrolls=bankrolls, banker=banker)
    table = deal(table, bets)
    for word in known.get("actions", "").split():
        table = acted(loads(dumps(table), Table), word)
    assert (table.turn, table.shoe.remaining) == (None, 0)
    nets = {player: Fraction(net) for player, net in known["net"].items()}
    assert {player: has - 1000 for player, has in table.bankrolls.items()} == nets
    assert table.banker == known.get("next_banker", banker)
    *_, replayed = replay(loads(dumps(record_of(table)), Record))
    assert replayed.bankrolls == table.bankrolls
