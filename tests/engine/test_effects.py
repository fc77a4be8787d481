"""What each effect does, who learns of it, and how the round carries on."""

import pickle

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    Action,
    Bet,
    Card,
    CustomCard,
    IllegalAction,
    InvalidBet,
    InvalidCard,
    InvalidRecord,
    Outcome,
    PayLine,
    Record,
    Shoe,
    SideBet,
    Table,
    TurnKind,
    View,
    apply,
    buy_in,
    change_rules,
    deal,
    default_action,
    dumps,
    events,
    fair,
    leave,
    legal_actions,
    loads,
    new_table,
    options,
    play,
    rebet,
    record_of,
    replay,
    reseed,
    sample_table,
    view_of,
)
from cardrules.effects import DealerCard, Discard, HandCard, Insert, Replace, Reveal, ShoeCard, Swap
from cardrules.presets import BAN_LUCK, CASINO, HAND_HELD, HOME_PONTOON, SWITCH
from tests.engine.helpers import blackjack, position, refused, spades
from tests.saving.games import PLAYERS, random_game

FIRST, SECOND, HOLE, TOP = HandCard(0, 0, 0), HandCard(0, 0, 1), DealerCard(1), ShoeCard()
BOTH = {"ann": 10, "bob": 10}
card = Card.parse


def held(table, box=0):
    return " ".join(map(str, table.boxes[box].hands[0].cards))


def nets(table):
    return [result.net for result in table.results]


def finished(table):
    while table.turn:
        table = play(table, default_action(table))
    return table


def test_a_swap_with_the_shoe_leaves_the_old_card_to_be_dealt_next():
    table = position(BLACKJACK, "KS 6D 6H TD 9C 2C")
    after = apply(table, Swap(SECOND, TOP))
    assert (held(after), after.step, held(table)) == ("KS 9C", table.step + 1, "KS 6H")
    assert view_of(after).next_cards == (card("6H"),)
    assert "Next cards: 6H" in str(after)
    assert play(after, "stand").dealer.cards[2] == card("6H")


def test_a_changed_hand_is_never_a_natural():
    after = apply(position(BLACKJACK, spades("K 9 6 8")), Replace(SECOND, "AS"))
    assert nets(after) == [10]
    after = apply(position(BLACKJACK, spades("K K 5 8 6 3")), Replace(HOLE, "AS"))
    assert nets(play(after, "hit")) == [0]


def test_two_aces_that_an_effect_made_are_a_plain_21_like_any_other_natural():
    against_the_bank = position(BAN_LUCK, "KS AH AD QS KH 7C", bets=BOTH)
    after = play(apply(against_the_bank, Replace(HOLE, "AS")), "stand")
    assert [(each.player, each.net) for each in after.results] == [("bob", 20), ("ann", -10)]
    for custom in ([], [CustomCard("AC:tiny", points=1, copies=0)]):
        table = position(evolve(BAN_LUCK, custom_cards=custom), "AS KD 7H 9C")
        assert nets(apply(table, Replace(SECOND, "AH"))) == [10]


def test_a_split_makes_new_hands_that_no_effect_has_changed():
    table = position(HOME_PONTOON, "AS KH 5C 7D KS KD", "decline")
    assert nets(play(apply(table, Replace(SECOND, "AH")), "split")) == [20, 20]


def test_a_hand_that_has_now_bust_loses_at_once_even_after_its_turn():
    table = position(BLACKJACK, spades("K9 7 59 T 4"), "hit stand", bets=BOTH)
    after = apply(table, Replace(HandCard(0, 0, 2), "KS"))
    assert ([r.outcome for r in after.results], after.turn.player) == ([Outcome.LOSE], "bob")


def test_a_hand_that_had_ended_gets_its_turn_only_if_that_is_still_to_come():
    rules = blackjack(hole_card="no_peek")
    waiting = position(rules, spades("9A K 9K 7"), bets=BOTH)
    assert play(apply(waiting, Replace(HandCard(1, 0, 0), "5S")), "stand").turn.player == "bob"
    passed = position(rules, spades("A9 K K9 7"), bets=BOTH)
    assert play(apply(passed, Replace(FIRST, "5S")), "stand").turn is None


def test_a_discard_changes_what_the_hand_may_do():
    table = position(BLACKJACK, spades("8 6 3 T 8"), "hit")
    after = apply(table, Discard(SECOND))
    assert held(after) == "8S 8S"
    assert {Action.DOUBLE, Action.SPLIT} <= set(legal_actions(after)) - set(legal_actions(table))


def test_a_hit_stays_face_down_on_a_split_hand_that_is_down_to_one_card():
    rules = blackjack(face_down=True, face_down_draws="all")
    table = apply(position(rules, spades("8 9 8 9 2 3 4"), "split"), Discard(FIRST))
    table = play(play(table, "hit"), "stand")
    seen = [hand.cards for hand in view_of(table).boxes[0].hands]
    assert seen == [(card("2S"), None), (card("8S"), card("4S"))]


def test_the_dealer_draws_for_a_discarded_card():
    for place, total in ((HOLE, 19), (DealerCard(0), 18)):
        after = apply(position(BLACKJACK, spades("K T 8 9 9")), Discard(place))
        assert play(after, "stand").dealer.total == total


@pytest.mark.parametrize(("gone", "seen"), [(DealerCard(0), (None,)), (HOLE, (card("TS"),))])
def test_the_dealers_other_card_lies_as_it_lay_after_a_discard(gone, seen):
    after = apply(position(BLACKJACK, spades("K T 8 9 9")), Discard(gone))
    assert view_of(after, "ann").dealer.cards == seen
    turned = [each for each in play(after, "stand").events if type(each) is events.DealerTurnedOver]
    assert [each.cards for each in turned] == ([(card("9S"),)] if seen == (None,) else [])


@pytest.mark.parametrize("place", [FIRST, DealerCard(0)])
def test_a_hands_last_card_cannot_be_discarded(place):
    once = apply(position(BLACKJACK, spades("K T 8 9 9")), Discard(place))
    with refused(IllegalAction, "card_needed", "only card"):
        apply(once, Discard(place))


def test_an_ace_in_the_hole_that_was_looked_at_does_not_count_as_showing():
    rules = blackjack(surrender="late", surrender_against_ace=False)
    table = apply(position(rules, spades("K 9 6 A")), Reveal(HOLE, to="ann"))
    view = view_of(table, "ann")
    assert view.dealer.cards == (card("9S"), card("AS"))
    assert [each.refusal for each in options(view) if each.action is Action.SURRENDER] == [None]


def test_a_changed_hand_is_still_split_and_doubled():
    table = position(BLACKJACK, spades("8 T 8 9 3 5 K"), "split double")
    hand = apply(table, Replace(FIRST, "9S")).boxes[0].hands[0]
    assert (hand.total, hand.from_split, hand.doubles) == (17, True, 1)


def test_insurance_is_lost_once_the_dealers_hand_is_changed():
    table = position(CASINO, spades("99 A 99 K"), "insure", bets=BOTH)
    after = apply(table, Replace(HOLE, "QS"))
    assert (nets(after), after.turn.kind, after.turn.player) == ([-5], TurnKind.PLAY, "ann")


def test_an_offer_stands_through_an_effect():
    table = position(HOME_PONTOON, spades("5 9 K 8"))
    after = apply(table, Replace(FIRST, "AS"))
    assert after.turn.kind is TurnKind.RAISE
    assert play(after, "decline").turn.hand.total == 21


def test_a_banker_who_is_now_bust_is_asked_no_more():
    shoe, bankrolls = Shoe.stacked(spades("K 9 8 5 2")), {"ann": 100, "cat": 900}
    table = deal(new_table(BAN_LUCK, shoe=shoe, bankrolls=bankrolls, banker="cat"), 10)
    after = apply(play(play(table, "stand"), "hit"), Replace(DealerCard(2), "KS"))
    assert (after.turn, after.bankrolls) == (None, {"ann": 110, "cat": 890})


def test_a_leaver_is_played_for_when_an_effect_ends_the_turn_before_theirs():
    table = leave(position(BLACKJACK, spades("K9 9 69 8"), bets=BOTH), "bob")
    assert list(apply(table, Replace(SECOND, "AS")).bankrolls) == ["ann"]


@pytest.mark.parametrize(
    "effect",
    [Reveal(HOLE, "ann"), Reveal(TOP, "ann"), Swap(HOLE, TOP), Discard(TOP), Discard(HOLE)],
)
def test_hidden_cards_leave_no_trace_in_the_views_of_those_who_did_not_see_them(effect):
    one, other = (
        apply(position(BLACKJACK, f"KS 9H 7D 6S 9C {hidden}", bets=BOTH), effect)
        for hidden in ("2C 3C", "8D 4H")
    )
    for viewer in (None, "bob"):
        assert dumps(view_of(one, viewer)) == dumps(view_of(other, viewer))
        assert pickle.dumps(view_of(one, viewer)) == pickle.dumps(view_of(other, viewer))
    assert (view_of(one, "ann") != view_of(other, "ann")) == isinstance(effect, Reveal)


def test_a_card_that_is_brought_in_face_down_is_in_no_view():
    table = position(BLACKJACK, spades("K 7 6 T"))
    one, other = (apply(table, Replace(HOLE, new)) for new in ("2C", "9H"))
    assert one != other
    assert dumps(view_of(one, "ann")) == dumps(view_of(other, "ann"))


def test_a_look_shows_in_the_hand_and_the_count_and_changes_no_option():
    table = position(blackjack(surrender="late", surrender_against_ace=False), "KS 7D 6H AC")
    seen, before = view_of(apply(table, Reveal(HOLE, "ann")), "ann"), view_of(table, "ann")
    assert (seen.dealer.cards, seen.dealer.total) == ((card("7D"), card("AC")), 18)
    assert seen.last_events == (events.CardRevealed("ann", HOLE, card("AC")),)
    assert (before.unseen[card("AC")], seen.unseen[card("AC")]) == (6, 5)
    assert options(seen) == options(before)


def test_a_card_stays_known_wherever_it_goes():
    table = position(HAND_HELD, "KS 9H 7D 6S 9C 2C 3C", bets=BOTH)
    after = apply(table, Swap(SECOND, HandCard(1, 0, 0)))
    assert view_of(after, "ann").boxes[1].hands[0].cards == (card("6S"), None)
    assert view_of(after, "bob").boxes[0].hands[0].cards == (None, card("9H"))
    assert view_of(after).boxes[0].hands[0].cards == (None, None)


def test_a_card_that_is_brought_in_is_not_one_of_the_shoes():
    after = apply(position(BLACKJACK, "KS 7D 6H TC"), Replace(SECOND, "2D"))
    unseen = view_of(after).unseen
    assert (unseen[card("6H")], unseen[card("2D")]) == (5, 6)


def test_a_side_bet_is_never_paid_on_a_card_that_stays_hidden():
    rules = evolve(HAND_HELD, side_bets=["perfect_pairs"])
    table = position(rules, "8S 7D 8S TC", bets=[Bet("ann", 10, side={"perfect_pairs": 1})])
    after = apply(table, Replace(SECOND, "KD"))
    assert after.last_events[0] == events.CardRevealed(None, SECOND, card("8S"))
    assert nets(play(after, "stand")) == [25, 10]


@pytest.mark.parametrize("rules", [BLACKJACK, CASINO, blackjack(decks=None)], ids=repr)
def test_looks_change_no_card_that_a_seed_deals(rules):
    plain = spied = new_table(rules, seed=5)
    for _ in range(70):
        spied = apply(spied, Reveal(ShoeCard(2), "player"))
        third = view_of(spied, "player").next_cards[2]
        plain, spied = deal(plain, 1), deal(spied, 1)
        if spied.turn:
            spied = apply(spied, Reveal(ShoeCard(9)))
        plain, spied = finished(plain), finished(spied)
        assert record_of(plain).cards[2] == third
        assert (spied.boxes, spied.dealer) == (plain.boxes, plain.dealer)
        assert (spied.shoe.remaining, spied.shoe.shuffle_due) == (
            plain.shoe.remaining,
            plain.shoe.shuffle_due,
        )


def test_between_rounds_the_last_round_stays_and_the_next_shoe_is_reached():
    played = finished(deal(new_table(BLACKJACK, seed=1), 10))
    table = apply(played, Replace(TOP, "AS"))
    table = apply(table, Replace(ShoeCard(2), "KS"))
    assert (table.results, record_of(table)) == (played.results, record_of(played))
    assert events.Shuffled(0) in table.events[len(played.events) :]
    assert held(rebet(loads(dumps(table), Table))) == "AS KS"


def test_a_private_look_at_a_discard_lasts_until_the_shuffle():
    table = apply(new_table(evolve(CASINO, decks=1), seed=1), Reveal(TOP, "ann"))
    (burnt,) = view_of(table, "ann").next_cards
    table = finished(deal(finished(deal(apply(table, Discard(TOP)), 1)), 1))
    assert (view_of(table, "ann").unseen[burnt], view_of(table).unseen[burnt]) == (0, 1)
    assert view_of(reseed(table, 2), "ann").unseen[burnt] == 1


def test_new_rules_leave_a_stacked_shoe_in_the_order_that_effects_gave_it():
    table = apply(new_table(BLACKJACK, shoe=Shoe.stacked("2S 3S 4S 5S")), Swap(TOP, ShoeCard(2)))
    table = loads(dumps(change_rules(table, CASINO)), Table)
    assert view_of(table).next_cards == ()
    assert held(deal(table, 10)) == "4S 2S"


def test_a_record_replays_its_effects_and_says_if_it_holds_hidden_cards():
    table = position(BLACKJACK, "KS 7D 6H TC 4C 9H")
    drawn = finished(play(apply(table, Reveal(TOP, "ann")), "hit"))
    undealt = finished(apply(table, Reveal(ShoeCard(1))))
    assert (record_of(drawn).private, record_of(undealt, private=True).private) == (False, True)
    assert card("9H") not in record_of(drawn).cards
    steps = list(replay(loads(dumps(record_of(drawn)), Record)))
    assert (len(steps), steps[-1].results) == (4, drawn.results)
    with refused(InvalidRecord, "inconsistent_save", "private"):
        replay(evolve(record_of(undealt, private=True), private=False))


def test_a_record_that_would_show_the_next_deal_is_refused():
    table = deal(new_table(BLACKJACK, seed=1), {"ann": 10})
    table = finished(apply(table, Reveal(ShoeCard(9), to="ann")))
    with refused(InvalidRecord, "private_record", "private=True"):
        record_of(table)


def test_a_record_holds_nothing_of_a_watchers_money():
    table = position(BLACKJACK, "KS 7D 6H TC 4C", bankrolls={"ann": 10, "eve": 777})
    table = buy_in(apply(table, Reveal(DealerCard(1), to="eve")), "eve", 1, now=True)
    record = record_of(finished(table))
    assert (record.bankrolls, record.seat_changes) == ({"ann": 10}, ())
    assert loads(dumps(record), Record) == record


@pytest.mark.parametrize("before_the_deal", [True, False])
def test_a_round_with_an_effect_does_not_verify(before_the_deal):
    table = new_table(BLACKJACK, seed=fair.combine("secret", []))
    table = (
        deal(apply(table, Reveal(TOP)), 1)
        if before_the_deal
        else apply(deal(table, 1), Reveal(HOLE))
    )
    with refused(InvalidRecord, "effect_used", "round 1"):
        fair.verify(
            [record_of(finished(table))],
            commitment=fair.commitment("secret"),
            server_seed="secret",
            client_seeds=[],
        )


def test_a_sample_deals_the_card_that_was_shown_and_makes_up_the_rest():
    table = apply(deal(new_table(BLACKJACK, seed=3), {"ann": 10}), Reveal(ShoeCard(0), "ann"))
    next_card = play(table, "hit").boxes[0].hands[0].cards[2]

    def drawn(viewer):
        samples = (sample_table(view_of(table, viewer), seed=seed) for seed in range(8))
        return {play(each, "hit").boxes[0].hands[0].cards[2] for each in samples}

    assert drawn("ann") == {next_card}
    assert len(drawn(None)) > 3


@pytest.mark.parametrize("viewer", ["ann", "bob"])
def test_a_sample_lacks_the_cards_that_were_discarded_unseen_in_earlier_rounds(viewer):
    rules = blackjack(decks=1, penetration="3/4", burn_cards=1)
    table = apply(deal(new_table(rules, seed=1), BOTH), Reveal(ShoeCard(15), "ann"))
    for _ in range(18):
        table = apply(table, Discard(TOP))
    table = deal(apply(finished(table), Reveal(ShoeCard(1))), BOTH)
    assert table.shoe.remaining <= 52 - 1 - 18 - 2 * 6
    view = loads(dumps(view_of(table, viewer)), View)
    assert sample_table(view, seed=1).shoe.remaining == table.shoe.remaining


def test_any_view_of_a_game_with_effects_can_be_sampled():
    tables = [table for seed in range(300, 336, 3) for table in random_game(seed)]
    for number, table in enumerate(tables):
        view = view_of(table, viewer := (None, *PLAYERS)[number % 5])
        assert view_of(sample_table(view, seed=number), viewer) == view


@pytest.mark.parametrize(
    ("effect", "code", "cause"),
    [
        (Discard(HandCard(2, 0, 0)), "no_such_place", "the table has 2 boxes"),
        (Discard(HandCard(1, 1, 0)), "no_such_place", "that box has 1 hand"),
        (Reveal(HandCard(1, 0, 2)), "no_such_place", "that hand has 2 cards"),
        (Reveal(DealerCard(-1)), "no_such_place", "count from 0"),
        (Reveal(DealerCard("1")), "no_such_place", "count from 0"),
        (Swap(HOLE, ShoeCard(1)), "no_such_place", "the shoe has 1 card; add more with stack"),
        (Swap(TOP, FIRST), "hand_settled", "HandCard"),
        (Swap(TOP, TOP), "invalid_effect", "two places"),
        (Reveal((0, 0, 0)), "invalid_effect", "not a place"),
        (HOLE, "invalid_effect", "not an effect"),
    ],
)
def test_an_effect_that_cannot_be_applied_is_refused_and_changes_nothing(effect, code, cause):
    table = position(BLACKJACK, spades("A9 7 K9 T 5"), bets=BOTH)
    saved = dumps(table)
    with refused(IllegalAction, code, cause):
        apply(table, effect)
    assert dumps(table) == saved


@pytest.mark.parametrize("depth", [52, 9_999])
def test_a_table_loads_after_an_effect_reached_deep_into_an_infinite_deck(depth):
    reached = apply(new_table(blackjack(decks=None), seed=1), Discard(ShoeCard(depth)))
    for table in (reached, deal(reached, 10)):
        assert loads(dumps(table), Table) == table
        assert loads(dumps(view_of(table)), type(view_of(table))) == view_of(table)
    with refused(IllegalAction, "no_such_place", "too deep"):
        apply(reached, Discard(ShoeCard(9_999)))


def test_other_refusals():
    table = position(BLACKJACK, spades("K 7 6 T"), bankrolls={"ann": 50})
    with refused(IllegalAction, "card_needed", "only card"):
        apply(apply(table, Discard(FIRST)), Discard(FIRST))
    with refused(IllegalAction, "card_needed", "switched"):
        apply(position(SWITCH, spades("K9 7 69 T")), Discard(HandCard(1, 0, 0)))
    with refused(IllegalAction, "hand_settled"):
        apply(finished(table), Reveal(HOLE))
    with refused(IllegalAction, "stale_step"):
        apply(table, Reveal(HOLE), step=0)
    with refused(InvalidBet, "unknown_player"):
        apply(table, Reveal(HOLE, "anne"))
    with refused(InvalidCard, "unknown_custom_card", "copies=0"):
        apply(table, Replace(FIRST, "JS:joker"))
    with refused(IllegalAction, "no_such_place", "too deep"):
        apply(new_table(blackjack(decks=None), seed=1), Reveal(ShoeCard(10**9)))


def test_a_card_that_no_deck_holds_can_be_brought_in():
    rules = blackjack(custom_cards=[CustomCard("5D:gift", 11, copies=0)])
    assert nets(apply(position(rules, spades("K 9 6 8")), Replace(SECOND, "5D:gift"))) == [10]


def test_a_side_bet_that_lost_its_up_card_is_settled_once_the_banker_turns_over():
    line = PayLine(name="natural", pays=1, dealer_natural=True)
    bet = SideBet(name="side", looks_at="first_two_and_up_card", lines=[line])
    rules = evolve(BLACKJACK, banker_chooses=True, hole_card="no_peek", side_bets=[bet])
    table = new_table(rules, shoe=Shoe.stacked("KS KD 9H 8C 4S"), banker="bo")
    table = apply(deal(table, Bet("ann", 10, side={"side": 5})), Discard(DealerCard(0)))
    table = play(table, "stand")
    assert table.turn.player == "bo"
    assert [(result.wager, result.net) for result in table.results] == [("side", -5)]


def test_the_dealer_does_not_draw_for_a_side_bet_that_only_waited_for_an_up_card():
    bet = SideBet(name="side", looks_at="final_hand", lines=[PayLine(name="21", pays=1, total=21)])
    rules = evolve(BLACKJACK, surrender="late", side_bets=[bet])
    table = new_table(rules, shoe=Shoe.stacked("3S 4C AH 10C 3S JH"))
    table = apply(deal(table, Bet("ann", 10, side={"side": 5})), Discard(DealerCard(0)))
    table = play(table, "surrender")
    assert (table.dealer.total, [result.net for result in table.results]) == (13, [-5, -5])


def test_a_hand_that_an_effect_busts_during_the_raises_is_settled_when_they_end():
    rules = evolve(BLACKJACK, cards_dealt=1, max_raise=1, hole_card="none")
    table = deal(new_table(rules, shoe=Shoe.stacked("5S KH 9D")), {"ann": 10, "bo": 10})
    for card in "QS", "JS":
        table = apply(table, Insert(HandCard(1, 0, 1), card))
    while table.turn.kind is TurnKind.RAISE:
        table = play(table, "decline")
    assert table.turn.player == "ann"
    assert [(result.player, result.net) for result in table.results] == [("bo", -10)]
