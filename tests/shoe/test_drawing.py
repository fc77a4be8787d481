"""A shoe on its own: shuffling, drawing, saving, and handing it to a table."""

from collections import Counter

import pytest

from cardrules import (
    BLACKJACK,
    Card,
    CustomCard,
    InvalidRecord,
    InvalidRules,
    Shoe,
    ShoeExhausted,
    Table,
    apply,
    deal,
    dumps,
    loads,
    new_table,
    score,
    view_of,
)
from cardrules.effects import Insert, ShoeCard
from tests.engine.helpers import blackjack, refused
from tests.saving.editing import edited, refusal, sealed
from tests.saving.games import random_game

JOKERS = [CustomCard("JS:joker", 0, copies=2)]


def test_a_shoe_deals_each_card_once_and_then_runs_out():
    cards, empty = Shoe.shuffled(2, seed=1, custom_cards=JOKERS).draw(108)
    assert Counter(Counter(cards).values()) == {2: 52, 4: 1}
    assert empty.remaining == 0
    with refused(ShoeExhausted, "shoe_exhausted", "take a new shoe"):
        empty.draw()


def test_drawing_changes_no_shoe_and_goes_on_where_it_stopped():
    shoe = Shoe.shuffled(seed="a")
    (first,), rest = shoe.draw()
    assert (first, *rest.draw(4)[0]) == shoe.draw(5)[0]
    assert (shoe.remaining, rest.remaining, shoe.draw(0)) == (312, 311, ((), shoe))
    assert Shoe.shuffled().draw(20) != Shoe.shuffled().draw(20)


@pytest.mark.parametrize(
    "cards", [{}, {"decks": None}, {"decks": 2, "ranks": "A A 5 5 K K"}, {"custom_cards": JOKERS}]
)
def test_it_has_the_order_of_a_table_with_that_seed_and_any_such_table_takes_it(cards):
    rules, shoe = blackjack(**cards, burn_cards=1), Shoe.shuffled(**cards, seed=7)
    table = deal(new_table(rules, seed=7), 10)
    drawn = shoe.draw(5)[0][-4:] if rules.decks else shoe.draw(4)[0]
    assert (drawn[0::2], drawn[1::2]) == (table.boxes[0].hands[0].cards, table.dealer.cards[:2])
    assert deal(new_table(rules, shoe=shoe), 10) == table
    assert score(rules, drawn[0::2]).total == table.boxes[0].hands[0].total


def test_a_table_deals_on_from_a_shoe_and_shows_nobody_what_was_drawn():
    shoe = Shoe.shuffled(seed=7)
    table = new_table(blackjack(penetration="3/4"), shoe=shoe.draw(3)[1].draw(7)[1])
    assert sum(view_of(table).unseen.values()) == 312
    assert (dealt := deal(table, 10)).boxes[0].hands[0].cards[0] == shoe.draw(11)[0][-1]
    assert loads(dumps(dealt), Table) == dealt
    with refused(InvalidRules, "invalid_shoe", "other cards"):
        new_table(blackjack(decks=8), shoe=shoe)


def test_a_stacked_shoe_and_a_tables_can_be_drawn_from():
    assert Shoe.stacked("AS JS:joker").draw(2)[0] == (Card("AS"), Card("JS:joker"))
    table = apply(new_table(BLACKJACK, shoe=Shoe.stacked("2S 3S 4S")), Insert(ShoeCard(1), "KH"))
    cards, rest = table.shoe.draw(3)
    assert (" ".join(map(str, cards)), rest.remaining) == ("2S KH 3S", 1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Shoe.shuffled(0),
        lambda: Shoe.shuffled(ranks="A X"),
        lambda: Shoe.shuffled(ranks=[]),
        lambda: Shoe.shuffled(custom_cards=["JS:joker"]),
        lambda: Shoe.shuffled(custom_cards=JOKERS * 2),
        lambda: Shoe.shuffled().draw(-1),
        lambda: Shoe.shuffled().draw(1.0),
    ],
)
def test_bad_arguments_are_refused(call):
    with refused(InvalidRules, "invalid_field"):
        call()


def test_calling_shoe_says_how_to_make_one():
    with refused(InvalidRules, "invalid_shoe", "Shoe.shuffled"):
        Shoe(6)


def test_any_shoe_is_saved_and_deals_on_alike():
    shoes = [table.shoe for seed in range(0, 60, 4) for table in random_game(seed)]
    shoes += [Shoe.shuffled(None).draw(20_000)[1], Shoe.stacked("AS JS:joker 2H").draw()[1]]
    for shoe in shoes:
        loaded, count = loads(dumps(shoe), Shoe), 30 if shoe.remaining is None else shoe.remaining
        assert (loaded, loaded.draw(count)) == (shoe, shoe.draw(count))


@pytest.mark.parametrize(
    ("path", "value"),
    [("deck", None), ("deck.counts.0", 10**9), ("deck.custom", "AS"), ("shoe.position", 53)],
)
def test_a_changed_save_is_refused(path, value):
    error = refusal(sealed(edited(dumps(Shoe.shuffled(1, seed=1)), path, value)), Shoe)
    assert isinstance(error, InvalidRecord) and error.code in ("damaged_save", "inconsistent_save")
