"""A call that would make a table too large to save is refused, or clears the old round."""

from fractions import Fraction

import pytest

from cardrules import (
    BLACKJACK,
    Bet,
    CardRulesError,
    CustomCard,
    IllegalAction,
    InvalidBet,
    InvalidCard,
    Shoe,
    Table,
    View,
    apply,
    buy_in,
    cash_out,
    change_rules,
    deal,
    default_action,
    dumps,
    leave,
    loads,
    new_table,
    play,
    stack,
    view_of,
)
from cardrules._engine.state import limits
from cardrules._saving.json_text import LIMITS
from cardrules._seats import bankrolls
from cardrules._seats.bankrolls import FEW
from cardrules.effects import Reveal, ShoeCard
from tests.engine.helpers import blackjack, position, refused

MANY_CARDS = blackjack(custom_cards=[CustomCard(f"2S:card{n}", 2) for n in range(200)])
NAMES = ["7", "player12345", "😀" * 200, "<" * 200, "\x01" * 200, '"' * 200]
TINY = [Fraction(1, 10**99 + offset) for offset in range(60)]


def seated():
    return new_table(BLACKJACK, seed=1, bankrolls={"ann": 100, "bob": 100})


def mid_round():
    return deal(seated(), {"ann": 5, "bob": 5})


def until_refused(table, call, most):
    """The last table, and the code of the refusal if there was one."""
    for number in range(most):
        try:
            table = call(table, number)
        except CardRulesError as error:
            return table, error.code
    return table, None


def size_in_a_save(table):
    """In characters, or in marks at their share of the limit, whichever is more."""
    texts = dumps(table), dumps(view_of(table, "ann"))
    per_mark = LIMITS.characters // LIMITS.marks
    return max(max(len(text), per_mark * sum(map(text.count, '",[]{}'))) for text in texts)


def assert_it_is_saved(table):
    assert loads(dumps(table), Table) == table
    assert loads(dumps(view_of(table)), View) == view_of(table)


def test_the_shares_fit_in_a_save():
    shares = limits.MAX_CALLS_SIZE + bankrolls.MAX_SEATS_SIZE + limits.MAX_SHOE_SIZE
    assert shares < LIMITS.characters


@pytest.mark.parametrize("name", NAMES, ids=ascii)
@pytest.mark.parametrize(
    "call",
    [
        lambda table, name: buy_in(table, name, TINY[0], now=True),
        lambda table, name: leave(table, name),
        lambda table, name: apply(table, Reveal(ShoeCard(3), to=name)),
    ],
)
def test_a_call_takes_no_more_of_a_save_than_is_counted_for_it(call, name):
    before = call(buy_in(mid_round(), name, 1, now=True), name)
    after, _ = until_refused(before, lambda table, _: call(table, name), 20)
    counted = after._state.journal.size - before._state.journal.size
    assert 0 < size_in_a_save(after) - size_in_a_save(before) <= counted


@pytest.mark.parametrize("name", NAMES[1:], ids=ascii)
def test_a_seat_takes_no_more_of_a_save_than_is_counted_for_it(name):
    table = new_table(BLACKJACK, bankrolls={f"{n}{name}"[:200]: 100 for n in range(FEW + 1)})
    grown = size_in_a_save(table) - size_in_a_save(new_table(BLACKJACK))
    assert grown <= table._state.bankrolls.size * 1.01


def test_a_change_of_rules_takes_no_more_of_a_save_than_is_counted_for_it():
    for rules in BLACKJACK, MANY_CARDS:
        table, _ = until_refused(seated(), lambda table, _: change_rules(table, rules), 5)  # noqa: B023
        assert size_in_a_save(table) - size_in_a_save(seated()) <= table._state.journal.size


def test_in_mid_round_a_full_journal_refuses_all_but_the_way_to_finish():
    full, code = until_refused(mid_round(), lambda table, _: leave(table, "bob"), 40_001)
    assert code == "too_many_calls"
    with refused(IllegalAction, "too_many_calls", "default_action"):
        play(full, "hit")
    finished = play(full, default_action(full))
    assert finished.turn is None
    assert_it_is_saved(finished)


def test_in_mid_round_long_names_fill_the_journal_sooner():
    def call(table, _):
        return buy_in(table, NAMES[2], 1, now=True)

    table, code = until_refused(mid_round(), call, 3400)
    assert code == "too_many_calls"
    assert_it_is_saved(table)


@pytest.mark.parametrize(
    ("call", "times"),
    [
        (lambda table, _: change_rules(table, MANY_CARDS), 200),
        (lambda table, _: buy_in(table, NAMES[2], 1), 3400),
    ],
)
def test_between_rounds_a_full_journal_is_cleared(call, times):
    table, code = until_refused(seated(), call, times)
    assert (code, table.bankrolls["ann"]) == (None, 100)
    assert len(table.events) < times
    assert_it_is_saved(table)


@pytest.mark.slow
def test_a_table_of_126_000_players_is_saved():
    assert_it_is_saved(new_table(BLACKJACK, bankrolls={f"p{n}": 100 for n in range(126_000)}))


def test_players_are_refused_once_the_seats_are_full_however_they_come(monkeypatch):
    monkeypatch.setattr(bankrolls, "MAX_SEATS_SIZE", 50_000)
    full, code = until_refused(seated(), lambda table, n: buy_in(table, f"p{n}", 100), 1000)
    assert code == "too_many_players"
    assert "new" in buy_in(cash_out(full, "p200"), "new", 100).bankrolls
    with refused(InvalidBet, "too_many_players"):
        new_table(BLACKJACK, bankrolls={**full.bankrolls, "one more": 100})

    def round_for_a_newcomer(table, number):
        table = deal(table, {f"p{number}": 1})
        return play(table, "stand") if table.turn else table

    _, code = until_refused(new_table(BLACKJACK, seed=1), round_for_a_newcomer, 1000)
    assert code == "too_many_players"


def test_buy_ins_cannot_make_a_bankroll_too_fine_to_save():
    table, code = until_refused(seated(), lambda table, n: buy_in(table, "ann", TINY[n]), 45)
    assert code == "invalid_amount"
    assert_it_is_saved(table)
    assert deal(buy_in(cash_out(table, "ann"), "ann", 100), {"ann": 5}).boxes


def test_nor_can_the_stakes_that_a_banker_pays():
    table = new_table(blackjack(max_back_bets=60), seed=1, banker="bo")
    behind = {f"p{number}": 1 + tiny for number, tiny in enumerate(TINY)}
    with refused(InvalidBet, "invalid_amount", "'bo'"):
        deal(table, Bet("ann", 1, behind=behind))


def test_a_stacked_shoe_holds_fewer_cards_that_have_long_labels():
    card = f"2S:{'x' * 200}"
    rules = blackjack(custom_cards=[CustomCard(card, 2)])
    with refused(InvalidCard, "too_many_cards"):
        new_table(rules, shoe=Shoe.stacked([rules.custom_cards[0].card] * 30_000))
    with refused(InvalidCard, "too_many_cards"):
        stack(position(rules, "KS 7D 6H TC"), [rules.custom_cards[0].card] * 30_000)
