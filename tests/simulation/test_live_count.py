"""The count at a table is the simulator's, from the cards that the viewer has seen."""

import random
from fractions import Fraction
from math import floor

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    IllegalAction,
    Shoe,
    apply,
    baccarat,
    deal,
    new_table,
    play,
    view_of,
)
from cardrules.effects import Discard, Reveal, ShoeCard
from cardrules.presets import CASINO, HAND_HELD, PRESETS
from cardrules.simulation import HI_LO, Counting
from cardrules.simulation._counts.counting import whole_counts
from cardrules.simulation._runs.betting import Batch
from cardrules.simulation._runs.job import checked_job
from cardrules.simulation._slow_path.on_engine import engine_rounds

KO = Counting(tags={"2-7": 1, "10-A": -1}, initial_running_count=-20)
HALVES = Counting(tags={"2": 0.5, "3-4": 1, "5": 1.5, "6": 1, "7": 0.5, "9": -0.5, "10-A": -1})
SYSTEMS = [HI_LO, KO, evolve(KO, initial_running_count=None), evolve(HALVES, decks_to_nearest=0.5)]
ONE_DECK = evolve(CASINO, decks=1, penetration="1/2", burn_cards=3)
GAMES = {
    "burnt cards": ONE_DECK,
    "face down": HAND_HELD,
    "runs out": evolve(ONE_DECK, penetration=1),
    "no tens": evolve(PRESETS["spanish_21"], decks=2, penetration="1/2"),
    "shuffled every round": BLACKJACK,
    "infinite": evolve(BLACKJACK, decks=None),
}


def any_action(view):
    return random.Random(view.step).choice(view.legal_actions)


@pytest.mark.parametrize("counting", SYSTEMS)
@pytest.mark.parametrize("game", GAMES)
def test_each_bet_of_a_simulation_is_made_at_the_views_count(game, counting):
    job = checked_job(GAMES[game], strategy=any_action, counting=counting, boxes=2)
    table, shuffles = new_table(job.rules), 0
    for played in engine_rounds(job, Batch(b"key", 60, 0)):
        count = counting.true_count(view_of(table, "player"))
        assert floor(count) == whole_counts(counting)[played.whole_count]
        table, shuffles = played.table, shuffles + played.shuffled
    assert shuffles > 2


def test_the_hole_card_counts_only_once_it_is_turned_over():
    table = deal(new_table(BLACKJACK, shoe=Shoe.stacked("5S 4S 6S KS 3S")), 1)
    view = view_of(table, "player")
    assert (HI_LO.running_count(view), KO.running_count(view)) == (3, -17)
    assert (HI_LO.true_count(view), KO.true_count(view)) == (3 * 52 / 309, -17)
    assert HALVES.running_count(view) == Fraction(7, 2)
    assert HI_LO.running_count(view_of(play(table, "stand"))) == 3 - 1 + 1


def test_face_down_cards_count_only_for_their_owner():
    shoe = Shoe.stacked("5S 8S 6S KS")
    table = deal(new_table(HAND_HELD, shoe=shoe), 10)
    assert [HI_LO.running_count(view_of(table, each)) for each in ("player", None)] == [2, 0]


def test_the_count_starts_again_just_when_a_shuffle_is_due_whatever_effects_did():
    cards_seen, chance = Counting(tags={"A-K": 1}), random.Random(1)

    def meddle(table):
        place = ShoeCard(chance.randrange(3))
        effect = chance.choice([Discard(place), Reveal(place, to="player"), None, None])
        return apply(table, effect) if effect else table

    table, shuffles = new_table(ONE_DECK, seed=1), 0
    for _ in range(200):
        table = deal(table, 10)
        while table.turn:
            table = play(meddle(table), any_action(view_of(table, "player")))
        assert (cards_seen.running_count(view_of(table)) == 0) == table.shoe.shuffle_due
        shuffles += table.shoe.shuffle_due
        view = view_of(table := meddle(table), "player")
        seen = 0 if table.shoe.shuffle_due else 52 - sum(view.unseen.values())
        assert cards_seen.running_count(view) == seen
    assert shuffles > 20


def test_a_baccarat_table_is_counted_too():
    cards_seen = Counting(tags={"A-K": 1})
    table = baccarat.deal(baccarat.new_table(baccarat.PUNTO_BANCO, seed=1), {})
    view = baccarat.view_of(table)
    assert 5 <= cards_seen.running_count(view) <= 7  # A coup, and the card turned up for the burn.
    assert cards_seen.true_count(view) == -20


@pytest.mark.parametrize("count", [HI_LO.running_count, HI_LO.true_count])
def test_a_table_is_refused_since_it_knows_hidden_cards(count):
    with pytest.raises(IllegalAction, match="view_of"):
        count(new_table(CASINO))
