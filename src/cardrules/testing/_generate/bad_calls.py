"""The calls that a table must refuse: illegal, stale, out of turn or unaffordable."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from fractions import Fraction

from attrs import evolve

from cardrules import (
    Action,
    Bet,
    Card,
    InvalidRules,
    Rank,
    Suit,
    Table,
    TurnKind,
    apply,
    buy_in,
    cash_out,
    change_rules,
    cost,
    deal,
    default_action,
    leave,
    legal_actions,
    pass_bank,
    play,
    rebet,
    reseed,
    withdraw,
)
from cardrules.effects import (
    DealerCard,
    Discard,
    Effect,
    HandCard,
    Insert,
    Pay,
    Place,
    Replace,
    Reveal,
    ShoeCard,
    Swap,
)
from cardrules.testing._call import Call, call_of
from cardrules.testing._features import BANKERS, EFFECTS, HOSTING, INSERTS, PAYMENTS
from cardrules.testing._generate.random_calls import PLAYERS
from cardrules.testing._generate.random_effects import (
    most_payable,
    open_hands,
    settled_hands,
    shuffles_first,
)
from cardrules.testing._referee.model import smallest_bet
from cardrules.testing._referee.scoring import highest_card


def bad_calls(table: Table, features: Collection[str]) -> Iterator[tuple[Call, str | None]]:
    """Each call that must be refused here, with its error code where that is checked."""
    calls = [*_bad_plays_and_bets(table)]
    calls += _bad_hosting_calls(table) if HOSTING in features else ()
    calls += _bad_banking_calls(table) if BANKERS in features else ()
    yield from ((call, None) for call in calls)
    yield from _bad_effects(table) if EFFECTS in features else ()
    if INSERTS in features:
        beyond = DealerCard(len(table.dealer.cards) + 1)
        yield call_of(apply, Insert(beyond, highest_card(table.rules))), "no_such_place"
    for pay, code in _bad_payments(table) if PAYMENTS in features else ():
        yield call_of(apply, pay), code


def _bad_plays_and_bets(table: Table) -> Iterator[Call]:
    rules, turn = table.rules, table.turn
    player = a_bettor(table)
    least = smallest_bet(rules, rules.min_bet)
    yield from (call_of(play, action) for action in Action if action not in legal_actions(table))
    if turn or not table.funds_checked:
        yield call_of(buy_in, player, least)
    if turn:
        action, stake = legal_actions(table)[0], turn.hand.stake + turn.hand.free_stake
        yield call_of(play, action, step=table.step - 1)
        yield call_of(play, action, player=f"not {turn.player}")
        yield call_of(deal, (Bet(player, least),))
        yield call_of(cash_out, player)
        yield call_of(change_rules, rules)
        yield call_of(rebet)
        if Action.INSURE in legal_actions(table):
            insured = turn.hand.behind.get(turn.player, stake)
            yield call_of(play, Action.INSURE, amount=insured)
        if Action.DOUBLE in legal_actions(table):
            yield call_of(play, Action.DOUBLE, amount=cost(table, Action.DOUBLE) + least)
            if rules.max_double_bets and not rules.double_for_less:
                yield call_of(play, Action.DOUBLE, amount=Fraction(least, 2))
        if turn.kind is TurnKind.RAISE and Action.ACCEPT in legal_actions(table):
            yield call_of(play, Action.ACCEPT, amount=cost(table, Action.ACCEPT) + least)
            yield call_of(play, Action.ACCEPT, amount=0)
        return
    yield call_of(deal, (Bet(player, least),), step=table.step - 1)
    yield call_of(
        deal, (Bet(player, least),) * (rules.max_boxes_per_player // rules.boxes_per_bet + 1)
    )
    if rules.boxes_per_bet > 1:
        crowd = range(rules.max_boxes // rules.boxes_per_bet + 1)
        yield call_of(deal, tuple(Bet(f"player {number}", least) for number in crowd))
    yield call_of(deal, (Bet(player, Fraction(rules.min_bet, 2)),))
    if rules.chip:
        yield call_of(deal, (Bet(player, least + Fraction(rules.chip, 2)),))
    if rules.max_bet:
        yield call_of(deal, (Bet(player, smallest_bet(rules, rules.max_bet) + least),))
    if table.funds_checked:
        too_much = smallest_bet(rules, table.bankrolls.get(player, 0)) + least
        yield call_of(deal, (Bet(player, too_much),))


def _bad_banking_calls(table: Table) -> Iterator[Call]:
    rules, turn = table.rules, table.turn
    if turn or table.funds_checked:
        yield call_of(pass_bank, None if turn else "nobody")
    if turn and turn.kind is TurnKind.BANK:
        yield from (call_of(play, Action.ACCEPT, box=box) for box in range(turn.box))
        yield call_of(play, Action.ACCEPT, box=len(table.boxes))
        yield call_of(play, Action.HIT, box=turn.box)
    elif not turn and table.banker is not None:
        yield call_of(deal, (Bet(table.banker, smallest_bet(rules, rules.min_bet)),))


def a_bettor(table: Table) -> str:
    return next(player for player in (*table.bankrolls, "ann", "bob") if player != table.banker)


def _bad_hosting_calls(table: Table) -> Iterator[Call]:
    rules, player = table.rules, next(iter(table.bankrolls), PLAYERS[0])
    yield call_of(leave, "nobody")
    yield call_of(buy_in, player, -1, now=True)
    if table.turn:
        yield call_of(withdraw, player, 1)
        yield call_of(reseed, 0)
        yield call_of(change_rules, rules, keep_shoe=True)
        yield from (call_of(play, default_action(table), player=gone) for gone in table.leaving)
        return
    yield call_of(withdraw, player, -1)
    if table.funds_checked:
        yield call_of(withdraw, player, table.bankrolls.get(player, 0) + 1)
    with suppress(InvalidRules):
        yield call_of(change_rules, evolve(rules, decks=(rules.decks or 0) + 1), keep_shoe=True)


def _bad_effects(table: Table) -> Iterator[tuple[Call, str]]:
    card, top, left = highest_card(table.rules), ShoeCard(), table.shoe.remaining
    refused: list[tuple[Effect, str]] = [(Swap(top, top), "invalid_effect")]
    nowhere: list[Place] = [HandCard(len(table.boxes), 0, 0), DealerCard(len(table.dealer.cards))]
    nowhere += [ShoeCard(-1)] + ([] if left is None or shuffles_first(table) else [ShoeCard(left)])
    refused += [(Reveal(place), "no_such_place") for place in nowhere]
    settled: list[Place] = [HandCard(*hand, 0) for hand in settled_hands(table)[-2:]]
    settled += [DealerCard(0)] if table.boxes and not table.turn else []
    refused += [(Replace(place, card), "hand_settled") for place in settled]
    if table.turn:
        refused += [(Swap(DealerCard(0), place), "hand_settled") for place in settled]
        unknown = Card(Rank.ACE, Suit.SPADES, label="in no deck of the kit's")
        refused += [(Replace(DealerCard(0), unknown), "unknown_custom_card")]
        refused += [(Discard(row[0]), "card_needed") for row in open_hands(table) if len(row) == 1]
    if table.turn and table.turn.kind is TurnKind.SWITCH:
        refused += [(Discard(HandCard(table.turn.box, 0, 1)), "card_needed")]
    yield from ((call_of(apply, effect), code) for effect, code in refused)
    yield call_of(apply, Reveal(top), step=table.step - 1), "stale_step"


def _bad_payments(table: Table) -> Iterator[tuple[Pay, str]]:
    yield Pay("nobody", 1, "gift"), "unknown_player" if table.boxes else "no_round"
    unit = table.round_rules.chip or Fraction(1, 100)
    for box in table.boxes[-1:]:
        yield Pay(box.owner, 1, "main"), "invalid_effect"
        if (most := most_payable(table, box.owner)) is not None:
            yield Pay(box.owner, -most - unit, "fee"), "insufficient_funds"
        if (most := most_payable(table, table.round_banker)) is not None:
            yield Pay(box.owner, most + unit, "gift"), "bank_too_small"
