"""A client can follow a round from its events alone, and a view holds all that it draws."""

from random import Random

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    Action,
    Bet,
    IllegalAction,
    Table,
    TurnKind,
    Wager,
    apply,
    change_rules,
    deal,
    events,
    new_table,
    options,
    pass_bank,
    play,
    view_of,
    why_not,
)
from cardrules.effects import DealerCard, Reveal
from cardrules.presets import CASINO, PRESETS, SWITCH
from tests.engine.helpers import play_at_random, position, refused, spades


def animate(hands, event):
    """A client that keeps the cards that it has drawn, by box or ``None`` for the dealer."""
    match event:
        case events.RoundStarted():
            hands.clear()
        case events.CardDealt(box, index, card):
            hands.setdefault(box, [[]])[index].append(card)
        case events.DealerCardDealt(card):
            hands.setdefault(None, [[]])[0].append(card)
        case events.HandSplit(box, index):
            hands[box].insert(index + 1, [hands[box][index].pop()])
        case events.CardsSwitched(box, other):
            hands[box][0][1], hands[other][0][1] = hands[other][0][1], hands[box][0][1]
        case events.HandRedrawn(box):
            hands[box] = [[]]
        case events.CardsTurnedOver() | events.DrawsTurnedOver() | events.DealerTurnedOver():
            hand = hands[getattr(event, "box", None)][getattr(event, "hand_index", 0)]
            for index, card in zip(event.indexes, event.cards, strict=True):
                hand[index] = card


@pytest.mark.parametrize("name", PRESETS)
def test_a_client_that_animates_the_events_shows_what_the_view_holds(name):
    table, chance, drawn = new_table(PRESETS[name], seed=3), Random(3), {}
    for _ in range(15):
        asked = None
        for table in play_at_random(deal(table, {"ann": 10}), chance):  # noqa: B020
            view = view_of(table)
            for event in view.last_events:
                animate(drawn, event)
            first = view.last_events[0]
            assert first.kind is asked.kind if asked else first == events.RoundStarted()
            shown = [view.dealer, *(hand for box in view.boxes for hand in box.hands)]
            cards = [*drawn[None], *(hand for box in range(len(view.boxes)) for hand in drawn[box])]
            assert [list(hand.cards) for hand in shown] == cards
            hidden = [tuple(n for n, card in enumerate(hand) if card is None) for hand in cards]
            assert [hand.face_down for hand in shown] == hidden
            asked = table.turn


def test_a_switch_is_accepted_and_not_followed():
    table = position(SWITCH, spades("T57 6T8"), "switch")
    assert table.last_events[0] == events.ActionTaken("ann", 0, 0, Action.ACCEPT, TurnKind.SWITCH)
    assert (str(Action.ACCEPT), Action.FOLLOW) == ("accept", Action.ACCEPT)


@pytest.mark.parametrize(("terms", "word"), [({}, "follow"), ({"follow": "mitgehen"}, "mitgehen")])
def test_a_back_bettor_still_follows(terms, word):
    bets = [Bet("ann", 10, behind={"bob": 4})]
    table = position(evolve(CASINO, terms=terms), spades("5968T"), "double", bets=bets)
    assert options(view_of(table, "bob"))[0].label == word
    assert play(table, word) == play(table, "follow") == play(table, "accept")


def test_play_reads_the_tables_own_words():
    rules = evolve(BLACKJACK, terms={"hit": "Ещё", "stand": "buy", "split": "teilen"})
    table = position(rules, spades("59682"))
    assert play(table, " ещё ") == play(table, Action.HIT)
    assert play(table, "buy") == play(table, Action.STAND)
    assert why_not(table, "teilen").code == "not_a_pair"
    assert why_not(table, "ziehen").code == "unknown_action"


def test_a_card_that_the_viewer_knows_may_still_lie_face_down():
    table = position(evolve(PONTOON, face_down=True), spades("5968"))
    view = view_of(apply(table, Reveal(DealerCard(1), to="ann")), "ann")
    assert (all(view.hand.cards), view.hand.face_down) == (True, (0, 1))
    assert (view.dealer.cards[1].rank, view.dealer.face_down) == ("8", (0, 1))


def test_a_box_holds_every_wager_through_splits():
    rules = evolve(CASINO, side_bets=["perfect_pairs"])
    bets = [Bet("ann", 10, behind={"bob": 4}, side={"perfect_pairs": 1})]
    table = position(
        rules, "8S 9H 8H 7C 8D 3S TS 2S", "split follow split decline double decline", bets=bets
    )
    assert (
        view_of(table).boxes[0].wagers
        == table.boxes[0].wagers
        == (
            Wager("ann", "main", hand_index=0, stake=20),
            Wager("bob", "main", hand_index=0, stake=4),
            Wager("ann", "perfect_pairs", hand_index=0, stake=1, result=table.results[0]),
            Wager("ann", "main", hand_index=2, stake=10),
            Wager("bob", "main", hand_index=2, stake=4),
            Wager("ann", "main", hand_index=1, stake=10),
        )
    )


def test_a_finished_round_keeps_its_own_rules_and_banker():
    table = change_rules(pass_bank(position(BLACKJACK, spades("TT98"), "stand"), "bo"), PONTOON)
    for seen in table, view_of(table):
        assert (seen.rules, seen.banker) == (PONTOON, "bo")
        assert (seen.round_rules, seen.round_banker) == (BLACKJACK, None)
    empty = change_rules(pass_bank(new_table(BLACKJACK), "bo"), PONTOON)
    for seen in empty, view_of(empty):
        assert (seen.round_rules, seen.round_banker) == (PONTOON, "bo")


@pytest.mark.parametrize("make", [lambda: Table(BLACKJACK), lambda: Table(rules=BLACKJACK), Table])
def test_calling_table_says_how_to_open_one(make):
    with refused(IllegalAction, "not_a_table", r"new_table\(rules\)"):
        make()
