"""A pair is split again only where that pays, so allowing more is never worth less."""

from collections import Counter
from functools import cache
from itertools import pairwise, product

import pytest
from attrs import evolve

from cardrules import Action, Bet, HandClass, Shoe, TurnKind, deal, new_table, play, view_of
from cardrules.analysis import Cell, Chart, Row, action_values, basic_strategy, house_edge
from cardrules.presets import CASINO, FREE_BET, SNACKJACK
from tests.analysis.search import Search, World
from tests.analysis.small_games import small_rules
from tests.analysis.test_against_the_engine import exactly

# A split hand here takes one card and has no choice but to split again.
ONE_CARD_EACH = evolve(SNACKJACK, decks=2, max_hands=3, resplit_aces=True)
# At this pay, 2-2 is worth splitting again on some hands of a free split and not on others.
FREE = {"free_split_on": "A 2 3", "bonuses": [HandClass(name="twos", ranks="2 2", pays=4)]}


def after_the_deal(rules, cards, bets=10):
    table = deal(new_table(rules, shoe=Shoe.stacked(cards)), bets)
    while table.turn.kind is TurnKind.INSURANCE:
        table = play(table, "decline")
    return table


def hints(table):
    return action_values(view_of(table, table.turn.player))


def split_hint(rules, cards):
    return hints(after_the_deal(rules, cards))[Action.SPLIT]


def never_falls(values):
    return all(after >= before - 1e-12 for before, after in pairwise(values))


def test_tens_against_an_ace_are_split_only_once():
    two, four = (split_hint(evolve(CASINO, max_hands=n), "KS AH QD 5C") for n in (2, 4))
    assert two == pytest.approx(0.153, abs=0.0005)
    assert four == exactly(two)


@pytest.mark.parametrize("rules", [CASINO, FREE_BET], ids=lambda rules: rules.name)
@pytest.mark.parametrize("cards", ["5S 6H 5D 5C", "8S 6H 8D 5C", "9S KH 9D 5C"])
def test_more_hands_are_never_worth_less(rules, cards):
    assert never_falls([split_hint(evolve(rules, max_hands=n), cards) for n in (2, 3, 4)])


def test_resplitting_aces_is_never_worth_less():
    # An ace counts 1 here, and two of them are paid 10 to 1, so a second split throws that away.
    rules = evolve(
        ONE_CARD_EACH,
        points={"A": 1},
        ranking=[HandClass(name="aces", ranks="A A", pays=10)],
        decks=3,
    )
    barred, allowed = (evolve(rules, resplit_aces=flag) for flag in (False, True))
    assert split_hint(allowed, "AS 3H AD 2C") == exactly(split_hint(barred, "AS 3H AD 2C"))
    assert never_falls([-house_edge(barred), -house_edge(allowed)])


def test_a_back_bettor_loses_nothing_by_more_hands():
    bets = [Bet("ann", 10, behind={"bob": 10})]
    two, four = (
        hints(play(after_the_deal(evolve(CASINO, max_hands=n), "KS 6H QD 5C", bets), "split"))
        for n in (2, 4)
    )
    assert set(two) == {Action.FOLLOW, Action.DECLINE}
    assert all(never_falls([two[answer], four[answer]]) for answer in two)


@pytest.mark.parametrize("seed", range(58, 66))
def test_more_hands_never_raise_the_house_edge(seed):
    rules = evolve(small_rules(seed, max_hands=4), dealer_natural_takes="all", split_on="rank")
    assert never_falls([-house_edge(evolve(rules, max_hands=n)) for n in (1, 2, 3, 4)])


def opening_pairs(search):
    return {
        (tuple(card.rank for card in view.hand.cards), view.dealer.cards[0].rank): (view, values)
        for view, values in search.decisions
        if Action.SPLIT in values and not view.hand.from_split
    }


@pytest.mark.parametrize("changes", [{}, FREE], ids=["paid", "free"])
def test_with_an_infinite_deck_no_way_of_resplitting_is_better(changes):
    """The other hands' cards tell nothing here, so the search's best play is ours."""
    rules = evolve(ONE_CARD_EACH, decks=None, **changes)
    search = Search(rules)
    assert -house_edge(rules) == exactly(search.expectation())
    assert len(opening_pairs(search)) == 9
    for view, values in opening_pairs(search).values():
        assert action_values(view) == exactly(values)


@pytest.mark.parametrize("changes", [{}, FREE], ids=["paid", "free"])
def test_with_a_small_deck_a_split_is_worth_its_best_plan_on_the_engine(changes):
    rules = evolve(ONE_CARD_EACH, **changes)

    def pairs_played_by(plan):
        def strategy(view):
            most_hands = plan[view.turn.hand_index > 0]
            splits = Action.SPLIT in view.legal_actions and len(view.boxes[0].hands) < most_hands
            return Action.SPLIT if splits else Action.STAND

        search = Search(rules, strategy)
        search.expectation()
        return opening_pairs(search)

    plans = [pairs_played_by(plan) for plan in product((2, 3), repeat=2)]
    best_plans = set()
    for pair, (view, _) in plans[0].items():
        values = [plan[pair][1][Action.SPLIT] for plan in plans]
        assert action_values(view)[Action.SPLIT] == exactly(max(values))
        best_plans.add(values.index(max(values)))
    assert len(best_plans) > 1


@pytest.mark.parametrize(
    ("cards", "max_hands"), [("2S 3H 2H", 2), pytest.param("2S 3H 2S", 3, marks=pytest.mark.slow)]
)
def test_a_split_hand_knows_the_suit_of_the_pairs_other_card(cards, max_hands):
    flush = HandClass(name="flush", pays=5, suit="same", max_cards=2)
    rules = evolve(ONE_CARD_EACH, decks=4, max_hands=max_hands, bonuses=[flush], hole_card="none")

    def worth_on_the_engine(plan):
        def strategy(view):
            most_hands = plan[view.turn.hand_index > 0]
            splits = Action.SPLIT in view.legal_actions and len(view.boxes[0].hands) < most_hands
            return Action.SPLIT if splits else Action.STAND

        search, table = Search(rules, strategy, suits=True), after_the_deal(rules, cards, bets=1)
        return search.worth([World(1.0, table, Counter(view_of(table).unseen))])

    best = max(map(worth_on_the_engine, product({2, max_hands}, repeat=2)))
    assert split_hint(rules, cards) == exactly(best)


@pytest.mark.parametrize("most_hands", [9, 24])
def test_many_hands_against_a_recursion_for_an_infinite_deck(most_hands):
    rules = evolve(ONE_CARD_EACH, decks=None, max_hands=most_hands, max_doubles=0)
    chart = Chart(rules=rules, cells={}).with_cell("pair A", 2, "split")

    def standing(cards):
        """Against a 2 there is no natural, so a split hand is worth what a dealt one is."""
        return hints(after_the_deal(evolve(rules, ranking=(), auto_stand="never"), cards))

    second = {rank: standing(f"AS 2H {rank}D 2C")[Action.STAND] for rank in "A23"}
    no_match = second["2"] / 4 + second["3"] / 2

    @cache
    def value(hands, waiting):
        if hands == most_hands or not waiting:
            return waiting * (no_match + second["A"] / 4)
        return no_match + value(hands, waiting - 1) * 3 / 4 + value(hands + 1, waiting + 1) / 4

    stands = chart.with_cell("pair A", 2, "stand")
    gain = house_edge(rules, stands) - house_edge(rules, chart)
    assert gain == exactly((value(2, 2) - second["A"]) / 4**3)


def test_unlimited_resplits_gain_a_little_over_eight_hands():
    four, eight, unlimited = (
        split_hint(evolve(CASINO, max_hands=n), "8S 6H 8D 5C") for n in (4, 8, 100)
    )
    assert 0 < unlimited - eight < (eight - four) / 100


def test_a_chart_that_splits_once_and_then_stands_is_priced_as_it_plays():
    rules = evolve(ONE_CARD_EACH, min_stand_total=5)  # Only a split 2-2 may stand.
    chart, cell = basic_strategy(rules), Cell(Row("pair", 2), "3")
    chart = evolve(chart, cells={**chart.cells, cell: (Action.STAND, Action.SPLIT)})
    assert -house_edge(rules, chart) == exactly(Search(rules, chart).expectation())
