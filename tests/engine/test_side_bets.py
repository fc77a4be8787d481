from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from cardrules import (
    Also,
    Bet,
    Card,
    InvalidBet,
    PayLine,
    Rank,
    Reason,
    Shoe,
    SideBet,
    Suit,
    TableRules,
    deal,
    new_table,
    play,
)
from cardrules.presets import EUROPEAN, HAND_HELD
from cardrules.side_bets import PERFECT_PAIRS, SIDE_BETS
from cardrules.testing import check_round
from tests.engine.helpers import blackjack, position, refused, spades

ALL = blackjack(side_bets=SIDE_BETS.values())
DECK = [Card(rank, suit) for rank in Rank for suit in Suit]


def on(name, player="ann"):
    return [Bet(player, 10, side={name: 1})]


def side_nets(table):
    return [result.net for result in table.results if result.wager != "main"]


@pytest.mark.parametrize(
    "name, first, second, up, net",
    [
        ("perfect_pairs", "8H", "8H", "5S", 25),
        ("perfect_pairs", "8H", "8D", "5S", 12),
        ("perfect_pairs", "8H", "8C", "5S", 6),
        ("perfect_pairs", "KH", "QH", "KH", -1),
        ("21+3", "2H", "9H", "5H", 9),
        ("21+3", "8H", "8C", "8D", 9),
        ("21+3", "3H", "AC", "2D", 9),
        ("21+3", "KH", "AC", "QD", 9),
        ("21+3", "KH", "AC", "2D", -1),
        ("21+3", "5H", "5C", "7D", -1),
        ("lucky_ladies", "QH", "QH", "5S", 125),
        ("lucky_ladies", "QD", "QD", "5S", 19),
        ("lucky_ladies", "AH", "9H", "5S", 9),
        ("lucky_ladies", "KH", "QC", "5S", 4),
        ("lucky_ladies", "9H", "9H", "5S", -1),
        ("match_the_dealer", "5H", "9C", "5S", 4),
        ("match_the_dealer", "9C", "5S", "5S", 11),
        ("match_the_dealer", "5H", "5S", "5S", 15),
        ("match_the_dealer", "KS", "QS", "JS", -1),
    ],
)
def test_each_line_is_paid_at_the_deal(name, first, second, up, net):
    table = position(ALL, f"{first} {up} {second} 6C", bets=on(name))
    assert side_nets(table) == [net]
    assert sum(line.pays for line in table.results[0].pay_lines) == max(net, 0)


@pytest.mark.parametrize(
    "dealer, net",
    [
        ("T7", -1),
        ("T6T", 2),
        ("T24T", 2),
        ("T222T", 4),
        ("82222T", 12),
        ("622222T", 50),
        ("4222222T", 250),
        ("22222222T", 250),
    ],
)
def test_buster_is_drawn_out_though_no_hand_is_open(dealer, net):
    cards = spades(f"A{dealer[0]}K{dealer[1:]}")
    check_round(ALL, cards, bets=on("buster"), net=15 + net)


def test_lucky_ladies_waits_for_the_natural_only_when_that_matters():
    check_round(ALL, "QH AS QH KS", bets=on("lucky_ladies"), net=990)
    assert side_nets(position(ALL, "QH AS QH 5S", bets=on("lucky_ladies"))) == [125]
    rules = evolve(EUROPEAN, side_bets=["lucky_ladies"])
    assert side_nets(position(rules, "QD KS QD", bets=on("lucky_ladies"))) == [19]
    assert side_nets(position(rules, "QH KS QH", bets=on("lucky_ladies"))) == []
    check_round(rules, "QH KS QH 5S AS", "hit", bets=on("lucky_ladies"), net=990)
    check_round(rules, "QH KS QH 5S 2S", "hit", bets=on("lucky_ladies"), net=115)


def test_a_side_bet_looks_at_the_first_two_cards_even_after_a_split():
    rules = evolve(EUROPEAN, side_bets=["lucky_ladies"])
    check_round(rules, "QH KS QH 9S 9S AS", "split stand stand", bets=on("lucky_ladies"), net=980)


def test_a_face_down_side_bet_waits_until_its_cards_are_shown():
    rules = evolve(HAND_HELD, side_bets=["perfect_pairs"])
    table = position(rules, "8H 5S 9S 8C 6S 9S 2S", bets=[*on("perfect_pairs"), Bet("bob", 10)])
    assert side_nets(table) == side_nets(play(table, "stand")) == []
    assert side_nets(play(table, "split")) == [6]
    assert side_nets(play(play(table, "stand"), "stand")) == [6]


def test_side_bets_have_their_own_limits_and_leave_the_bankroll():
    rules = blackjack(min_bet=10, side_bets=[evolve(PERFECT_PAIRS, min_bet=2, max_bet=5), "buster"])
    table = new_table(rules, shoe=Shoe.stacked(spades("5968")), bankrolls={"ann": 14})
    assert deal(table, [Bet("ann", 10, side={"buster": 3})]).bankrolls["ann"] == 1
    for side, code in [
        ({"perfect_pairs": 1}, "below_minimum"),
        ({"perfect_pairs": 6}, "above_maximum"),
        ({"perfect_pairs": 5}, "insufficient_funds"),
        ({"21+3": 1}, "unknown_side_bet"),
    ]:
        with refused(InvalidBet, code):
            deal(table, [Bet("ann", 10, side=side)])


def test_an_invented_side_bet():
    lines = [
        PayLine(name="13", total=13, pays="7:2"),
        PayLine(name="red", same_colour=True, pays=1),
    ]
    rules = blackjack(side_bets=[SideBet(name="baker", lines=lines)])
    assert side_nets(position(rules, "6H 9S 7D 9S", bets=on("baker"))) == [Fraction(7, 2)]


def edge_by_counting(name, decks, deals):
    """The house edge in percent, over deals of (first, second, up, hole) weighted by copies."""
    rules, bets = blackjack(decks=decks, side_bets=[name]), on(name)
    total = ways = 0
    for (first, second, up, hole), weight in deals:
        table = deal(new_table(rules, shoe=Shoe.stacked([first, up, second, hole])), bets)
        total, ways = total + weight * side_nets(table)[0], ways + weight
    return round(-100 * total / ways, 4)


def ways_to_deal(cards, decks):
    ways = 1
    for place, card in enumerate(cards):
        ways *= decks - cards[:place].count(card)
    return ways


FIVE = Card.parse("5C")


def test_counting_perfect_pairs():
    deals = (((*two, FIVE, FIVE), ways_to_deal(two, 8)) for two in product(DECK, repeat=2))
    assert edge_by_counting("perfect_pairs", 8, deals) == 4.0964  # Wizard of Odds


# 21+3 is from the Wizard of Odds; match_the_dealer from a separate count made for this project.
@pytest.mark.slow
@pytest.mark.parametrize("name, edge", [("21+3", 3.2386), ("match_the_dealer", 4.0618)])
def test_counting_bets_on_the_up_card(name, edge):
    # Neither bet favours a suit, so the first card may be taken to be a spade,
    # and a heart as the second stands for all three other suits.
    spades, hearts = ([c for c in DECK if c.suit is suit] for suit in (Suit.SPADES, Suit.HEARTS))
    deals = (
        ((*three, FIVE), ways_to_deal(three, 6) * (3 if three[1] in hearts else 1))
        for three in product(spades, spades + hearts, DECK)
    )
    assert edge_by_counting(name, 6, deals) == edge


def test_counting_lucky_ladies():
    def deals():
        for two in product(DECK, repeat=2):
            if set(two) == {Card.parse("QH")}:
                for dealer in product(DECK, repeat=2):
                    yield (*two, *dealer), ways_to_deal((*two, *dealer), 6)
            else:  # The dealer's cards cannot matter.
                yield (*two, FIVE, FIVE), ways_to_deal(two, 6) * 310 * 309

    assert edge_by_counting("lucky_ladies", 6, deals()) == 24.7089  # Wizard of Odds


def test_a_side_bets_reason():
    won, lost = (
        position(ALL, spades(cards), bets=on("perfect_pairs")) for cards in ("8589", "8579")
    )
    assert (won.results[0].reason, lost.results[0].reason) == (Reason.PAY_LINE, Reason.NO_PAY_LINE)


def test_a_dealers_21_is_no_bust():
    assert side_nets(position(ALL, spades("TT96 5"), "stand", bets=on("buster"))) == [-1]


def test_a_side_bet_is_made_in_chips():
    with refused(InvalidBet, "not_in_chips", "a buster bet of 1 "):
        position(evolve(ALL, chip=5), spades("TT98"), bets=on("buster"))


def test_a_misspelt_side_bet_gets_the_nearest_name():
    with refused(InvalidBet, "unknown_side_bet", "did you mean 'buster'"):
        position(ALL, spades("TT98"), bets=on("bustr"))


@pytest.mark.parametrize(("up", "net"), [("6H", 40), ("8H", -2)])
def test_a_line_on_the_up_card_is_settled_at_the_deal(up, net):
    line = PayLine(name="gap", pays=20, ranks="5 7", also=[Also(looks_at="up_card", ranks="6")])
    rules = TableRules(side_bets=[SideBet(name="sandwich", lines=[line])])
    table = new_table(rules, shoe=Shoe.stacked(f"5S {up} 7D 6C"))
    table = deal(table, Bet("ann", 10, side={"sandwich": 2}))
    assert [(result.wager, result.net) for result in table.results] == [("sandwich", net)]
