"""Players come, go and move money while a round runs, and the shoe outlasts a change of rules."""

import pickle
from collections import Counter
from random import Random

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    PONTOON,
    Action,
    Bet,
    CardRulesError,
    Record,
    Shoe,
    Table,
    View,
    buy_in,
    cash_out,
    change_rules,
    deal,
    default_action,
    dumps,
    events,
    leave,
    legal_actions,
    loads,
    new_table,
    play,
    record_of,
    replay,
    reseed,
    sample_table,
    view_of,
    withdraw,
)
from cardrules.presets import CASINO

CUT = evolve(BLACKJACK, penetration="3/4", burn_cards=3)


def dealt(cards, bets, rules=BLACKJACK, **bankrolls):
    bankrolls = bankrolls or {"ann": 100, "bob": 100, "cy": 100}
    return deal(new_table(rules, shoe=Shoe.stacked(cards), bankrolls=bankrolls), bets)


def finished(table):
    while table.turn:
        table = play(table, default_action(table))
    return table


def code_of(call, *arguments, **keywords):
    with pytest.raises(CardRulesError) as caught:
        call(*arguments, **keywords)
    return caught.value.code


def test_a_top_up_pays_for_the_double_in_hand():
    table = dealt("5S 9H 6D 8C KS", 10, ann=12)
    assert Action.DOUBLE not in legal_actions(table)
    assert code_of(buy_in, table, "ann", 8) == "round_in_progress"
    richer = buy_in(table, "ann", 8, now=True)
    assert (richer.step, richer.turn) == (table.step, table.turn)
    assert richer.last_events == (events.BoughtIn("ann", 8),)
    assert play(richer, "double").bankrolls == {"ann": 40}


def test_a_newcomer_sits_down_in_mid_round_and_bets_from_the_next_deal():
    table = buy_in(dealt("KS 9H QD 8C 2S 3S 4S 5S", 10, ann=10), "dee", 30, now=True)
    assert [box.owner for box in table.boxes] == ["ann"]
    table = play(table, "stand")
    assert record_of(table).seat_changes == ()
    assert deal(table, {"dee": 30}).bankrolls == {"ann": 20, "dee": 0}


def test_withdrawing_keeps_the_seat():
    table = withdraw(new_table(BLACKJACK, seed=1, bankrolls={"ann": 100}), "ann", "99.50")
    assert table.last_events == (events.Withdrew("ann", 99.5),)
    assert withdraw(table, "ann", "0.50").bankrolls == {"ann": 0}
    assert code_of(withdraw, table, "ann", 1) == "insufficient_funds"
    assert code_of(withdraw, table, "bob", 1) == "unknown_player"
    assert code_of(withdraw, table, "ann", 0) == "invalid_amount"
    assert code_of(withdraw, dealt("5S 9H 6D 8C", {"ann": 5}), "cy", 1) == "round_in_progress"


def test_a_leaver_stands_is_paid_and_is_cashed_out_when_the_round_ends():
    table = leave(dealt("KS KH 9D 9S QH 9C", {"ann": 10, "bob": 10}), "bob")
    assert (table.turn.player, table.step) == ("ann", 1)
    assert table.leaving == view_of(table, "ann").leaving == ("bob",)
    assert leave(table, "bob").leaving == ("bob",)
    table = play(table, "stand")
    assert table.last_events[1] == events.ActionTaken("bob", 1, 0, Action.STAND)
    assert table.last_events[-2:] == (events.RoundEnded(False), events.CashedOut("bob", 110))
    assert (table.bankrolls, table.leaving) == ({"ann": 110, "cy": 100}, ())


def test_a_leaver_in_turn_twists_to_the_least_total_and_the_step_moves_on():
    table = dealt("2S KH 9D 3S QH 9C 4S 6S", {"ann": 10, "bob": 10}, PONTOON)
    after = leave(table, "ann")
    assert after.boxes[0].hands[0].total == 15
    assert after.turn.player == "bob"
    assert code_of(play, after, "stick", step=table.step) == "stale_step"


def test_a_leaving_back_bettor_declines():
    table = dealt("5S AH 6D 8C KS", [Bet("ann", 10, behind={"bob": 4})], CASINO)
    table = play(play(leave(table, "bob"), "decline"), "double")
    assert table.bankrolls == {"ann": 120, "cy": 100}
    assert table.events[-1] == events.CashedOut("bob", 104)


def test_leaving_between_rounds_is_cashing_out():
    table = new_table(BLACKJACK, seed=1, bankrolls={"ann": 5})
    assert leave(table, "ann") == cash_out(table, "ann")
    assert code_of(leave, dealt("5S 9H 6D 8C", {"ann": 5}), "zed") == "unknown_player"


def test_calls_in_mid_round_are_saved_recorded_and_replayed():
    table = dealt("5S KH 9D 6S 7H 9C KS", {"ann": 10, "bob": 10}, ann=10, bob=10, cy=1)
    table = buy_in(leave(leave(table, "cy"), "bob"), "ann", 10, now=True)
    view = view_of(table, "ann")
    assert loads(dumps(table), Table) == table
    assert loads(dumps(view), View) == view == view_of(sample_table(view, seed=1), "ann")
    table = play(table, "double")
    record = loads(dumps(record_of(table)), Record)
    assert record.seat_changes == ((0, "leave", "bob", None), (0, "buy_in", "ann", 10))
    *_, last = replay(record)
    assert (last.results, last.bankrolls) == (table.results, {"ann": 40})
    for lost in (record.seat_changes[:1], record.seat_changes[1:]):
        assert code_of(replay, evolve(record, seat_changes=lost)) == "inconsistent_save"


def test_a_kept_shoe_deals_on_and_hides_what_it_burnt():
    table = finished(deal(new_table(CUT, seed=1), 10))
    kept = change_rules(table, evolve(CUT, natural_pays="6:5", burn_cards=0), keep_shoe=True)
    assert view_of(kept).unseen == view_of(table).unseen
    ours, theirs = deal(kept, 10), deal(table, 10)
    assert (ours.boxes[0].hands, ours.dealer) == (theirs.boxes[0].hands, theirs.dealer)
    assert view_of(loads(dumps(ours), Table)).unseen == view_of(theirs).unseen


@pytest.mark.parametrize("change", [{"decks": 8}, {"decks": None}, {"ranks": "A 2 3 9 K"}])
def test_a_shoe_is_not_kept_for_other_cards(change):
    table = new_table(BLACKJACK, seed=1)
    assert (
        code_of(change_rules, table, evolve(BLACKJACK, **change), keep_shoe=True) == "invalid_shoe"
    )


@pytest.mark.parametrize("opened_with", [{"seed": 1}, {"shoe": Shoe.stacked("KS 9H QD 8C")}])
def test_reseeding_deals_as_a_new_table_would_and_keeps_the_rest(opened_with):
    table = finished(deal(new_table(CUT, bankrolls={"ann": 100}, **opened_with), 10))
    fresh = reseed(table, "next")
    assert (fresh.step, fresh.bankrolls) == (table.step, table.bankrolls)
    assert record_of(fresh) == record_of(table)
    assert fresh.shoe == new_table(CUT, seed="next").shoe == loads(dumps(fresh), Table).shoe
    assert sum(view_of(fresh).unseen.values()) == 312
    assert code_of(reseed, dealt("5S 9H 6D 8C", {"ann": 5}), 2) == "round_in_progress"


def test_no_view_holds_the_new_key():
    table = new_table(CUT, seed=1)
    one, other = (view_of(reseed(table, seed)) for seed in (2, 3))
    assert (dumps(one), pickle.dumps(one)) == (dumps(other), pickle.dumps(other))


def test_a_crowds_bankrolls_behave_as_a_dict_and_old_tables_keep_theirs():
    random, table, ledger = Random(1), new_table(BLACKJACK, seed=1, bankrolls={}), Counter()
    kept = []
    for number in range(4000):
        player = f"player {random.randrange(900)}"
        if player in ledger and random.random() < 0.3:
            table = cash_out(table, player)
            del ledger[player]
        else:
            table = finished(deal(buy_in(table, player, 10), {player: 2}))
            ledger[player] += 10 + table.results[0].net
        if number % 97 == 0:
            kept.append((table, list(ledger.items())))
    assert len(ledger) > 600
    for table, items in kept:
        assert (list(table.bankrolls.items()), len(table.bankrolls)) == (items, len(items))
    assert loads(dumps(table), Table) == table == pickle.loads(pickle.dumps(table))


def test_a_sample_gives_a_leaver_who_twisted_a_hand_that_could_not_stick():
    table = new_table(evolve(PONTOON, face_down=True), shoe=Shoe.stacked("5S 9H 9D 7S 8H 9C 3D"))
    view = view_of(leave(deal(table, {"ann": 10, "bob": 10}), "ann"), "bob")
    assert all(view_of(sample_table(view, seed=seed), "bob") == view for seed in range(30))
