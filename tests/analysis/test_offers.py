"""The raise, the redraw and the switch, against a search through the engine."""

import pytest
from attrs import evolve

from cardrules import Action, Bet, Shoe, TurnKind, deal, new_table, play, view_of
from cardrules.analysis import Cell, Row, action_values, basic_strategy, house_edge
from cardrules.presets import SEVEN_AND_A_HALF, SNACKJACK, SWITCH
from tests.analysis.search import Search
from tests.analysis.small_games import random_chart
from tests.analysis.test_against_the_engine import exactly

# Two ranks keep the search of two boxes short. An ace and a three are a natural.
PAIR = evolve(
    SNACKJACK, ranks="A A 3 3 3", decks=7, boxes_per_bet=2, switch_second_cards=True, max_hands=1
)


def asked(search, kind):
    decisions = [(view, values) for view, values in search.decisions if view.turn.kind is kind]
    assert decisions
    return decisions


@pytest.mark.parametrize(
    "changes",
    [{"max_hands": 2}, {"hole_card": "none", "ties": "dealer"}, {"switch_second_cards": False}],
    ids=range(3),
)
def test_any_chart_on_linked_boxes(changes):
    rules = evolve(PAIR, **changes)
    chart = random_chart(rules, seed=2)
    assert -2 * house_edge(rules, chart) == exactly(Search(rules, chart).expectation())


@pytest.mark.parametrize("changes", [{}, {"redraw_on": (6,), "max_doubles": 0}], ids=range(2))
def test_with_an_infinite_deck_no_way_of_switching_is_better(changes):
    """What the other box draws tells nothing here, so the search's best play is ours."""
    rules = evolve(PAIR, decks=None, **changes)
    search = Search(rules)
    assert -2 * house_edge(rules) == exactly(search.expectation())
    assert house_edge(rules) < house_edge(evolve(rules, switch_second_cards=False))
    for view, values in asked(search, TurnKind.SWITCH):
        assert action_values(view) == exactly(values)


@pytest.mark.parametrize(
    ("cards", "answer"), [("KS 5H 6C 6D QS", "accept"), ("KS 5H 6C QS 6D", "decline")]
)
def test_a_hint_and_the_chart_make_twenty_and_eleven(cards, answer):
    view = view_of(deal(new_table(SWITCH, shoe=Shoe.stacked(f"{cards} 9C")), 10), "player")
    values = action_values(view)
    assert max(values, key=values.get) is basic_strategy(SWITCH)(view) is Action[answer.upper()]


def test_a_hands_value_for_a_switch_is_near_its_hint():
    rules = evolve(SWITCH, switch_second_cards=False, boxes_per_bet=1)
    view = view_of(deal(new_table(rules, shoe=Shoe.stacked("9S KH 9D 5C")), 10), "player")
    value = basic_strategy(SWITCH).switch_values[Cell(Row("pair", 9), "10")]
    assert value == round(1000 * max(action_values(view).values()))


def test_a_lone_card_that_may_make_a_pair():
    rules = evolve(SNACKJACK, decks=None, cards_dealt=1, max_raise=2, free_split_on="2")
    search = Search(rules)
    assert -house_edge(rules) == exactly(search.expectation())
    assert any(max(values, key=values.get) is Action.SPLIT for _, values in search.decisions)
    for view, values in search.decisions:
        if len(view.hand.cards) == 1:
            assert action_values(view) == exactly(values)


def test_a_back_bettor_follows_a_raise_and_a_sized_double_with_their_own_stake():
    rules = evolve(SNACKJACK, decks=2, max_back_bets=1, max_raise=3, max_double_bets=2, max_hands=1)
    search = Search(rules)
    search.expectation([Bet("ann", 5, behind={"bob": 2})], player="bob")
    assert {len(view.hand.cards) for view, _ in asked(search, TurnKind.FOLLOW)} == {1, 2}
    for view, values in asked(search, TurnKind.FOLLOW):
        assert action_values(view) == exactly({action: values[action] / 2 for action in values})


def test_a_raise_and_a_sized_double_are_valued_for_what_the_player_can_afford():
    rules = evolve(SNACKJACK, decks=2, max_raise=4, max_double_bets=3)

    def hints(bankroll, *actions):
        table = new_table(rules, shoe=Shoe.stacked("2S 2H 2D 3C"), bankrolls={"ann": bankroll})
        table = deal(table, 10)
        for action in actions:
            table = play(table, action)
        return action_values(view_of(table, "ann"))

    assert hints(25)[Action.ACCEPT] == exactly(2.5 * hints(25)[Action.DECLINE])
    short, rich = (hints(bankroll, "decline")[Action.DOUBLE] for bankroll in (30, 100))
    assert short == exactly(rich * 3 / 4)


def test_the_chart_raises_where_the_hint_does():
    chart = basic_strategy(SEVEN_AND_A_HALF)
    for rank in "A234567K":
        table = deal(new_table(SEVEN_AND_A_HALF, shoe=Shoe.stacked(f"{rank}S 5H")), 10)
        values = action_values(view := view_of(table, "player"))
        assert chart(view) is max(values, key=values.get)
    assert chart.raises
