"""Effects of removal: against Eric Farmer's edges, and against pricing each shoe."""

import csv
from pathlib import Path
from statistics import fmean

import pytest
from attrs import evolve

from cardrules import BLACKJACK, HandClass, InvalidBet, Rank, new_table, view_of
from cardrules.analysis import effects_of_removal, house_edge, side_bet_edge
from cardrules.presets import SNACKJACK


def farmers_effects(first_row):
    """The rules of a full shoe in his file, and the effects that its next ten rows give."""
    with (Path(__file__).parent / "reference/shoe_edges.csv").open() as file:
        full, *rows = list(csv.DictReader(file))[first_row : first_row + 11]
    rules = evolve(
        BLACKJACK,
        decks=int(full["decks"]),
        dealer_hits_soft_17=full["dealer_hits_soft_17"] == "1",
        max_hands=int(full["max_hands"]),
        surrender="late" if full["late_surrender"] == "1" else "none",
        split_on="value",
    )
    edges = [float(row["house_edge_percent"]) / 100 for row in (full, *rows, *rows[-1:] * 3)]
    return rules, dict(zip(Rank, (edges[0] - edge for edge in edges[1:]), strict=True))


def test_eric_farmers_single_deck():
    rules, his = farmers_effects(0)
    assert dict(effects_of_removal(rules)) == pytest.approx(his, abs=1e-9)


def by_pricing_each_shoe(rules, edge):
    full, by_rank = dict(view_of(new_table(rules, seed=0)).unseen), {}
    for card, copies in full.items():
        by_rank.setdefault(card.rank, []).extend(
            [edge(full) - edge(full | {card: copies - 1})] * copies
        )
    return {rank: fmean(effects) for rank, effects in by_rank.items()}


@pytest.mark.parametrize(
    "changes",
    [
        {"bonuses": [HandClass(name="royal", pays=5, ranks="K Q", suit="hearts")]},
        {
            "bonuses": [HandClass(name="flush", pays=3, suit="same", max_cards=2)],
            "ranks": "A A 2 J Q Q K K K",
        },
        {"free_split_on": "J"},
    ],
    ids=["named cards", "uneven suits", "a free split"],
)
def test_cards_share_an_effect_only_if_the_rules_treat_them_alike(changes):
    cards = {"ranks": dict.fromkeys("A2JQK", 4), "points": {"A": (1, 4), "J": 3, "Q": 3, "K": 3}}
    rules = evolve(SNACKJACK, **cards | changes, decks=2)
    expected = by_pricing_each_shoe(rules, lambda shoe: house_edge(rules, shoe=shoe))
    assert dict(effects_of_removal(rules)) == pytest.approx(expected, abs=1e-12)


def test_a_side_bet():
    rules = evolve(SNACKJACK, decks=4, side_bets=["21+3"])
    expected = by_pricing_each_shoe(rules, lambda shoe: side_bet_edge(rules, "21+3", shoe=shoe))
    assert dict(effects_of_removal(rules, "21+3")) == pytest.approx(expected, abs=1e-12)
    with pytest.raises(InvalidBet, match="no side bet 'buster'"):
        effects_of_removal(rules, "buster")


def test_an_infinite_deck_does_not_miss_a_card():
    assert effects_of_removal(evolve(SNACKJACK, decks=None)) == {"A": 0, "2": 0, "3": 0}
