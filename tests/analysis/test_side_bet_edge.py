"""Side bets' edges, against published figures and against every round that the engine can deal."""

from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    NATURAL,
    Action,
    Bet,
    CustomCard,
    HandClass,
    InvalidBet,
    InvalidCard,
    PayLine,
    Shoe,
    ShoeExhausted,
    SideBet,
    UnsupportedRules,
    deal,
    default_action,
    load_rules,
    new_table,
    play,
    view_of,
)
from cardrules.analysis import basic_strategy, side_bet_edge
from cardrules.analysis._edges import side_bet_edge as _side_bet_edge
from cardrules.presets import SNACKJACK, SWITCH


def bet(looks_at, *conditions):
    lines = [PayLine(name=f"line {n}", pays=n, **each) for n, each in enumerate(conditions, 2)]
    return SideBet(name=looks_at, looks_at=looks_at, lines=lines)


@pytest.mark.parametrize(
    ("name", "changes", "percent"),
    [
        # Wizard of Odds; 21+3 and buster as quoted by others.
        ("perfect_pairs", {"decks": 8}, 4.0964),
        ("21+3", {}, 3.2386),
        ("lucky_ladies", {}, 24.7089),
        ("buster", {"dealer_hits_soft_17": True}, 6.2143),
        # A separate count made for this project.
        ("match_the_dealer", {}, 4.0618),
    ],
)
def test_reference_figures_to_their_last_digit(name, changes, percent):
    rules = evolve(BLACKJACK, side_bets=[name], **changes)
    assert round(100 * side_bet_edge(rules, name), 4) == percent


@pytest.mark.parametrize(
    ("name", "changes", "percent"),
    [
        # Separate exact counts made for this project. Eliot Jacobson and Wizard of Odds publish
        # 11.400 for super sevens, and Wizard of Odds 6.20 for the buster with a bonus.
        ("over_13", {}, 6.5545387),
        ("under_13", {}, 10.0667821),
        ("super_sevens", {}, 12.6060954),
        ("super_sevens", {"hole_card": "none"}, 11.4000303),
        ("buster_bonus", {}, 6.2026386),
    ],
)
def test_bets_on_spans_on_the_third_card_and_on_two_hands(name, changes, percent):
    ready = ["over_13", "under_13", "super_sevens"]
    house = load_rules(Path(__file__).parents[2] / "examples/houses/buster_bonus.toml")
    rules = evolve(BLACKJACK, side_bets=[*ready, *house.side_bets], **changes)
    assert round(100 * side_bet_edge(rules, name), 7) == percent


def test_a_player_who_stands_on_two_sevens_never_gets_a_third():
    rules = evolve(BLACKJACK, side_bets=["super_sevens"])
    chart = basic_strategy(BLACKJACK)
    for up in [*range(2, 11), "A"]:
        chart = chart.with_cell("pair 7", up, "stand")
    # After a first seven, 5 of the 311 cards pay 100, 18 pay 50, and the other 288 pay 3.
    returned = (5 * 101 + 18 * 51 + 288 * 4) / 311 / 13
    assert side_bet_edge(rules, "super_sevens", chart) == pytest.approx(1 - returned, abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "side"),
    [(BLACKJACK, bet("final_hand", {"bust": True})), (SWITCH, bet("first_three", {"total": 21}))],
)
def test_a_bet_on_more_of_the_play_is_refused(rules, side):
    with pytest.raises(UnsupportedRules, match="simulate") as refusal:
        side_bet_edge(evolve(rules, side_bets=[side]), side.name)
    assert refusal.value.code == "depends_on_play"


def test_an_infinite_deck():
    # Of 52 second cards one pays 25, one 12 and two 6, and 48 lose.
    rules = evolve(BLACKJACK, decks=None, side_bets=["perfect_pairs"])
    assert side_bet_edge(rules, "perfect_pairs") == pytest.approx(-1 / 52, abs=1e-14)


BETS = [
    bet("first_two", {"same_rank": True}, {"suit": "spades", "dealer_natural": True}),
    bet("first_two_and_up_card", {"straight": True}, {"total": 7, "dealer_natural": True}),
    bet("each_with_up_card", {"same_rank": True}, {"same_colour": True, "dealer_natural": True}),
    bet(
        "dealer_hand",
        {"min_cards": 3},
        {"same_colour": True, "bust": True},
        {"suit": "same", "bust": True},
        {"straight": True},
        {"ranks": "2 2 3"},
        {"dealer_natural": True},
    ),
]
SMALL = evolve(SNACKJACK, ranks="A 2 3 3", decks=3, max_hands=1, side_bets=BETS)
TWO_TWOS = HandClass(name="twos", ranks="2 2", dealer_too=True, ends_hand=True)


def expectations(rules, drawn=()):
    """Each wager's mean result over every order of the shoe, for a player who hits below 5."""
    table = new_table(rules, shoe=Shoe.stacked(drawn))
    try:
        table = deal(table, [Bet("ann", 1, side={side.name: 1 for side in BETS})])
        while table.turn:
            table = play(table, Action.HIT if table.turn.hand.total < 5 else default_action(table))
    except ShoeExhausted:
        left = Counter(view_of(new_table(rules, seed=0)).unseen)
        left -= Counter(drawn if rules.decks else ())
        means = Counter()
        for card, copies in left.items():
            for wager, mean in expectations(rules, (*drawn, card)).items():
                means[wager] += Fraction(copies, left.total()) * mean
        return means
    return {result.wager: result.net for result in table.results}


@pytest.mark.parametrize(
    "changes",
    [{}, {"hole_card": "none", "ranking": [NATURAL, TWO_TWOS]}, {"decks": None}],
    ids=["peek", "no hole card", "infinite"],
)
def test_it_equals_an_exhaustive_search_through_the_engine(changes):
    rules = evolve(SMALL, **changes)
    means = expectations(rules)
    for side in BETS:
        assert side_bet_edge(rules, side.name) == pytest.approx(-means[side.name], abs=1e-12)


def test_a_bet_that_is_not_offered():
    with pytest.raises(InvalidBet, match="add it to their side_bets"):
        side_bet_edge(BLACKJACK, "buster")
    with pytest.raises(InvalidBet, match="did you mean 'buster'"):
        side_bet_edge(evolve(BLACKJACK, side_bets=["buster"]), "busted")


def test_what_cannot_be_exact_points_to_the_simulator(monkeypatch):
    with pytest.raises(UnsupportedRules, match=r"run out.*simulate"):
        side_bet_edge(evolve(SMALL, decks=1), "dealer_hand")
    monkeypatch.setattr(_side_bet_edge, "MAX_DRAWS", 10)
    with pytest.raises(UnsupportedRules, match=r"more than 10 ways.*simulate"):
        side_bet_edge(SMALL, "dealer_hand")


def test_cards_that_differ_only_in_points_are_alike_to_a_bet_on_faces():
    faces = [f"{rank}{suit}" for rank in "AQK" for suit in "SHDC"]
    custom = [CustomCard(f"{faces[n % 12]}:c{n}", 1 + n // 12, copies=1) for n in range(192)]
    rules = evolve(
        BLACKJACK, decks=1, ranks=list("AQK") * 4, custom_cards=custom, side_bets=["21+3"]
    )
    standard = evolve(rules, decks=17, custom_cards=())
    assert side_bet_edge(rules, "21+3") == pytest.approx(side_bet_edge(standard, "21+3"))


@pytest.mark.slow
def test_a_dealers_22_that_pays_more_for_one_suit_or_colour():
    """In an infinite deck n cards share a colour once in 2 ** (n - 1), and a suit as in 4 **."""
    rules = evolve(BLACKJACK, decks=None, dealer_hits_soft_17=True)
    expected, hands = -1.0, {(0, False): 1.0}
    for cards in range(1, 14):
        longer = Counter()
        for (hard, ace), chance in hands.items():
            for points in (*range(1, 10), 10, 10, 10, 10):
                longer[hard + points, ace or points == 1] += chance / 13
        on_22 = longer[22, False] + longer[22, True]
        expected += on_22 * (9 + 12 / 2 ** (cards - 1) + 30 / 4 ** (cards - 1))
        hands = {
            (hard, ace): chance
            for (hard, ace), chance in longer.items()
            if hard < 17 and not (ace and 8 <= hard <= 11)
        }
    assert not hands
    lines = [
        PayLine(name="suited", pays=50, total=22, suit="same"),
        PayLine(name="coloured", pays=20, total=22, same_colour=True),
        PayLine(name="any", pays=8, total=22),
    ]
    rules = evolve(rules, side_bets=[SideBet(name="22", looks_at="dealer_hand", lines=lines)])
    assert side_bet_edge(rules, "22") == pytest.approx(-expected, abs=1e-12)


def test_a_shoe_is_priced_like_a_deck_of_the_same_cards():
    larger = evolve(SMALL, ranks="A A 2 2 3 3 3 3", decks=4)
    left = view_of(new_table(SMALL, seed=0)).unseen
    for side in BETS:
        edge = side_bet_edge(larger, side.name, shoe=left)
        assert edge == pytest.approx(side_bet_edge(SMALL, side.name), abs=1e-12)
        assert edge != pytest.approx(side_bet_edge(larger, side.name))


def test_a_shoe_that_is_impossible_or_too_small():
    rules = evolve(BLACKJACK, side_bets=["perfect_pairs", "buster"])
    assert side_bet_edge(rules, "perfect_pairs", shoe={"KS": 4}) == -25
    with pytest.raises(InvalidCard, match="7 of KS"):
        side_bet_edge(rules, "perfect_pairs", shoe={"KS": 7})
    for name, shoe in ("perfect_pairs", {"KS": 3}), ("buster", {"KS": 6, "5": 6}):
        with pytest.raises(UnsupportedRules) as refusal:
            side_bet_edge(rules, name, shoe=shoe)
        assert refusal.value.code == "shoe_too_short"
