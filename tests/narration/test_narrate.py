"""The sentences for events: in known rounds word for word, and in random games by their facts."""

import random
import re
from pathlib import Path

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    Bet,
    Reason,
    Shoe,
    View,
    buy_in,
    change_rules,
    deal,
    dumps,
    events,
    explain,
    format_money,
    format_total,
    leave,
    legal_actions,
    loads,
    narrate,
    new_table,
    play,
    reseed,
    view_of,
    withdraw,
)
from cardrules.presets import CASINO, EUROPEAN, FREE_BET, HAND_HELD, PRESETS
from tests.narration.rounds import played


def told(table, viewer=None):
    return list(narrate(view_of(table, viewer)))


def test_a_round_is_told_in_the_tables_words():
    table = played(PONTOON, "KS 2H QD 3C 4H 2D 6S")
    assert told(table, "ann") == [
        "A new round begins.",
        "You stake 10.",
        "You get the king of spades.",
        "The dealer gets a card face down.",
        "You get the queen of diamonds, making 20.",
        "The dealer gets a card face down.",
        "The dealer peeks, and does not have pontoon.",
    ]
    assert told(play(table, "stick")) == [
        "ann chooses to stick.",
        "The dealer turns over the two of hearts and the three of clubs, making 5.",
        "The dealer gets the four of hearts, making 9.",
        "The dealer gets the two of diamonds, making 11.",
        "The dealer gets the six of spades, making 17 (five-card trick).",
        "ann loses 10: the dealer's five-card trick beats 20.",
        "The round is over.",
    ]


def test_a_hand_is_told_as_it_was_before_the_split_in_the_same_call():
    assert told(played(HAND_HELD, "8S 6H 8D 9C 3S", "split")) == [
        "ann chooses to split.",
        "ann turns over the eight of spades and the eight of diamonds, making 16.",
        "ann plays 2 hands.",
        "ann stakes 10 on hand 2.",
        "ann gets the three of spades on hand 1, making 11.",
    ]


def test_a_free_stake_is_called_free():
    assert told(played(FREE_BET, "8S 6H 8D 9C AS", "split")) == [
        "ann chooses to split.",
        "ann plays 2 hands.",
        "ann gets a free stake of 10 on hand 2.",
        "ann gets the ace of spades on hand 1, making soft 19.",
    ]


def test_a_split_ace_and_a_king_are_not_called_a_natural():
    sentences = told(played(BLACKJACK, "AS 9H AD 9C KS 5D", "split"))
    assert "ann gets the king of spades on hand 1, making 21." in sentences


def test_a_wager_is_named_as_far_as_its_player_has_others():
    rules = evolve(CASINO, side_bets=["perfect_pairs"])
    bets = [Bet("ann", 10, side={"perfect_pairs": 2}), Bet("ann", 5, behind={"bo": 4})]
    table = played(rules, "KS 9D 7H 2S 8D 7C", bets=bets)
    assert set(told(table, "ann")[1:5]) == {
        "You stake 10 on box 1.",
        "You stake 2 on perfect pairs for box 1.",
        "You stake 5 on box 2.",
        "bo stakes 4 on your box 2.",
    }
    assert "You stake 4 on ann's box 2." in told(table, "bo")


def test_face_down_cards_are_named_only_to_their_owner():
    table = played(HAND_HELD, "KS 9H 4D 9C 5H")
    assert "You look at the king of spades and the four of diamonds, making 14." in told(
        table, "ann"
    )
    assert "ann looks at the cards." in told(table)
    assert told(play(table, "hit"), "ann")[1] == "You get the five of hearts, making 19."
    assert told(play(table, "hit"))[1] == "ann gets the five of hearts."


def test_seats_and_the_hosts_calls_are_told():
    table = new_table(BLACKJACK, shoe=Shoe.stacked("KS 9H 7D 9C"), bankrolls={"ann": 50})
    assert told(table) == []
    assert told(buy_in(table, "bo", "7.50")) == ["bo buys in for 7.50."]
    assert told(withdraw(table, "ann", 5), "ann") == ["You take 5 off the table."]
    assert told(change_rules(table, PONTOON)) == ["The rules change to Pontoon."]
    assert told(change_rules(table, evolve(BLACKJACK, decks=2))) == ["The rules change."]
    assert told(reseed(table, 1)) == ["The table takes a new seed and a new shoe."]
    first, *_, last = told(leave(deal(table, 10), "ann"))
    assert first == "ann leaves, and will be cashed out when the round ends."
    assert last == "ann leaves the table with 40."
    in_debt = played(BLACKJACK, "KS 9H 7D 9C", "stand")
    assert told(leave(in_debt, "ann")) == ["ann leaves the table, 10 down."]


def test_names_stay_text_on_one_line():
    name = "\x1b[2J\n\u202e{0} 👩‍💻"
    table = played(BLACKJACK, "KS 9H 7D 9C", bets={name: 10})
    assert told(table)[1] == r"\x1b[2J\n\u202e{0} " + "👩‍💻 stakes 10."


SIDE_BETS = ["perfect_pairs", "buster"]
GAMES = [
    *PRESETS.values(),
    evolve(EUROPEAN, dealer_natural_takes="original", ranks="A A 5 5 K K K K", side_bets=SIDE_BETS),
    evolve(FREE_BET, max_back_bets=1, ranks="A 2 2 2 5 6 K K"),
    evolve(HAND_HELD, side_bets=SIDE_BETS),
    evolve(PONTOON, ranks="A 2 2 3 3 4 4 K"),
    evolve(BLACKJACK, decks=1, ranks="A 2 2 3 3 4 4 5 5 6 6 K K", penetration="3/4"),
]


def random_tables(rules, rounds=25):
    chance, table = (
        random.Random(7),
        new_table(rules, seed=7, bankrolls=dict.fromkeys(["ann", "bo", "cy"], 9999)),
    )
    side = {bet.name: 2 for bet in rules.side_bets}
    behind = {"cy": 6} if rules.max_back_bets else {}
    for _ in range(rounds):
        yield (table := deal(table, [Bet("ann", 10, side=side, behind=behind), Bet("bo", 4)]))
        while table.turn:
            if chance.random() < 0.02:
                yield (table := leave(table, "bo"))
            else:
                yield (table := play(table, chance.choice(legal_actions(table))))
        yield (table := buy_in(table, "bo", 999))


@pytest.fixture(scope="module")
def views():
    tables = [table for rules in GAMES for table in random_tables(rules)]
    return [view_of(table, viewer) for table in tables for viewer in (None, "ann")]


def test_every_event_has_a_sentence_of_its_own(views):
    kinds = set()
    for view in views:
        for event, sentence in zip(view.last_events, narrate(view), strict=True):
            kinds.add(type(event).__name__)
            assert re.fullmatch(r"[^._]+(\.\d+[^._]*)*\.", sentence)
            assert "None" not in sentence
    told_elsewhere = {"Withdrew", "RulesChanged", "Reseeded"}
    told_elsewhere |= {"BankerActed", "BankOutOfCards", "BankPassed"}
    told_elsewhere |= {"CardRevealed", "CardsSwapped", "CardReplaced", "CardDiscarded"}
    told_elsewhere |= {"CardInserted", "ShoeReplaced"}
    assert kinds | told_elsewhere == set(events.__all__) - {"Event"}


def test_no_sentence_names_a_card_that_the_view_hides(views):
    for view in views:
        hands = [view.dealer, *(hand for box in view.boxes for hand in box.hands)]
        hands += [event for event in view.events if isinstance(event, events.HandRedrawn)]
        seen = {(c.rank.name.lower(), c.suit) for hand in hands for c in hand.cards if c}
        assert set(re.findall(r"the (\w+) of (\w+s)\b", " ".join(narrate(view)))) <= seen


def test_every_reason_is_told_with_the_tables_own_totals_and_amounts(views):
    reasons = set()
    for view in views:
        for event, sentence in zip(view.last_events, narrate(view), strict=True):
            if not isinstance(event, events.WagerSettled):
                continue
            result, why = event.result, explain(view, event.result)
            hand = view.boxes[result.box].hands[result.hand_index]
            total, dealer = (format_total(view.rules, each.total) for each in (hand, view.dealer))
            reasons.add(result.reason)
            assert sentence.lower().endswith(f": {why.lower()}")
            if result.net:
                verb = "win" if result.net > 0 else "lose"
                assert re.match(rf"\w+ {verb}s? {format_money(abs(result.net))}[ :]", sentence)
            opening = {
                Reason.BUST: f"The hand busts with {total}",
                Reason.DEALER_BUST: f"The dealer busts with {dealer}",
                Reason.HIGHER_TOTAL: f"{total} beats the dealer's {dealer}",
                Reason.LOWER_TOTAL: f"The dealer's {dealer} beats {total}",
            }
            assert why.startswith(opening.get(result.reason, ""))
    assert reasons == set(Reason) - {Reason.PAYMENT}


def test_a_loaded_view_is_told_as_it_was(views):
    for view in views[::23]:
        assert narrate(loads(dumps(view), View)) == narrate(view)


@pytest.mark.parametrize("name", ["between_rounds", "face_down", "in_turn"])
def test_a_view_saved_by_the_first_release_is_told_like_todays(name):
    saves = Path(__file__).parents[1] / "saving"
    old, new = (
        loads((saves / folder / f"view_{name}.json").read_bytes(), View)
        for folder in ("format_1", "format_2")
    )
    assert narrate(old) == narrate(new) != ()
