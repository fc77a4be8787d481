"""What must hold of every call at a baccarat table."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from math import ceil
from operator import attrgetter
from typing import Any, cast

from attrs import evolve

from cardrules import CardRulesError, Money, Rank, Shoe, baccarat, dumps, loads
from cardrules.baccarat import Table
from cardrules.testing._call import Call, exact_code
from cardrules.testing._referee.cashier import outcome_by_sign
from cardrules.testing._referee.coups import coup_of, is_natural, total_of
from cardrules.testing._referee.scoring import standard_cards

Bets = Mapping[str, Mapping[str, Money]]
_LONGEST_BURN_AND_COUP = 17


class Broken(AssertionError):
    """An invariant has failed. ``source`` shows it, given the tables ``before`` and ``table``."""

    def __init__(self, name: str, cause: str, source: str) -> None:
        super().__init__(f"{name}: {cause}")
        self.source = source


def _expect(name: str, source: str, found: object, right: object) -> None:
    if found != right:
        raise Broken(
            name, f"{source} is {found}, not {right}", f"assert ({source}) == {exact_code(right)}"
        )


def _expect_true(name: str, source: str, holds: Callable[[], bool]) -> None:
    try:
        found = holds()
    except Exception as error:
        raise Broken(name, repr(error), f"assert {source}") from None
    _expect(name, source, found, True)


def _expect_at(name: str, table: Table, right: Mapping[str, object]) -> None:
    for path, value in right.items():
        _expect(name, f"table.{path}", attrgetter(path)(table), value)


def checked(before: Table, call: Call, *, stacked: bool) -> Table:
    """Make the call, and check all that it did. One that is rightly refused returns ``before``."""
    saved, is_allowed = str(before), _is_allowed(before, call)
    try:
        table = cast(Table, call(before))
    except CardRulesError as error:
        if is_allowed:
            raise Broken("good_calls_are_accepted", str(error), "") from None
        table = before
    else:
        if not is_allowed:
            raise Broken("bad_calls_are_refused", f"{call} was accepted", "assert table is before")
    _expect("old_tables_never_change", "str(before)", str(before), saved)
    if not is_allowed:
        return before
    funds = dict(before.bankrolls)
    match call.name, call.arguments:
        case "deal" | "rebet", _:
            for player, net in _check_coup(before, _bets_in(before, call), table, stacked):
                funds[player] = funds.get(player, 0) + net
        case "reseed", [seed]:
            new = Shoe.shuffled(before.rules.decks, seed=seed, ranks=before.rules.ranks)
            source = "table.shoe.draw(2)[0]"
            _expect("shoe_is_kept_or_new", source, table.shoe.draw(2)[0], new.draw(2)[0])
            _expect_at("shoe_is_kept_or_new", table, {"winners": (), "shoe.shuffle_due": True})
        case name, [player, *amount]:
            funds[player] = funds.get(player, 0) + sum(amount) * (1 if name == "buy_in" else -1)
            if name == "cash_out":
                del funds[player]
            kept = (table.shoe, table.coup) == (before.shoe, before.coup)
            source = "(table.shoe, table.coup) == (before.shoe, before.coup)"
            _expect("shoe_is_kept_or_new", source, kept, True)
    _expect("chips_are_conserved", "dict(table.bankrolls)", dict(table.bankrolls), funds)
    return table


def _bets_in(table: Table, call: Call) -> Bets:
    if call.name == "deal":
        return call.arguments[0] if call.arguments else {}
    last = table.coup.bets if table.coup else {}
    return {player: stakes for player, stakes in last.items() if player in table.bankrolls}


def _is_allowed(table: Table, call: Call) -> bool:
    def can_pay(player: str, amount: Money) -> bool:
        return not table.funds_checked or amount <= table.bankrolls.get(player, 0)

    def is_in_limits(name: str, stake: Money) -> bool:
        if (wager := (rules := table.rules).pay_tables.get(name)) is None:
            return False
        least, most = wager.min_bet or rules.min_bet, wager.max_bet or rules.max_bet or stake
        return least <= stake <= most and not (rules.chip and stake % rules.chip)

    match call.name, call.arguments:
        case "buy_in", [_, amount]:
            return bool(table.funds_checked and amount > 0)
        case "withdraw", [player, amount]:
            return player in table.bankrolls and amount > 0 and can_pay(player, amount)
        case "cash_out", [player]:
            return player in table.bankrolls
        case "reseed", _:
            return True
    bets = _bets_in(table, call)
    return (
        call.keywords.get("step", table.step) == table.step
        and bool(bets or call.name == "deal")
        and all(is_in_limits(*bet) for stakes in bets.values() for bet in stakes.items())
        and all(can_pay(player, sum(stakes.values())) for player, stakes in bets.items())
    )


def _check_coup(before: Table, bets: Bets, table: Table, stacked: bool) -> list[tuple[str, Money]]:
    """Check the cards, the hands and the results. Returns each bet's player and net result."""
    rules, shuffled = before.rules, before.shoe.shuffle_due
    # A new table shuffles the shoe that it is given, if that is due.
    shoe = baccarat.new_table(rules, shoe=before.shoe).shoe if shuffled else before.shoe
    cards = shoe.draw(shoe.remaining or _LONGEST_BURN_AND_COUP)[0]
    burns = shuffled and rules.decks and rules.burn_by_first_card
    burnt = 1 + min([*Rank].index(cards[0].rank) + 1, 10) if burns else 0
    coup = coup_of(rules, cards[burnt:])
    dealt, turned_up = tuple(coup.groups["all"]), cards[0] if burns else None
    left = shoe.remaining and shoe.remaining - burnt - len(dealt)
    right = {"coup.shuffled": shuffled, "coup.burn_card": turned_up, "coup.cards": dealt}
    _expect_at("cards_are_burnt_and_dealt_by_the_rules", table, right | {"shoe.remaining": left})
    if not stacked:
        full = Counter(standard_cards(rules.ranks) * (rules.decks or 1))
        if shuffled and left is not None:
            source = f"baccarat.new_table(table.rules, shoe=before.shoe).shoe.draw({len(cards)})[0]"
            for card, copies in full.items():
                counted = f"{source}.count(Card.parse('{card}'))"
                _expect("cards_are_conserved", counted, cards.count(card), copies)
        is_due = left is None or left < rules.most_cards
        is_due = is_due or full.total() - (left or 0) >= ceil(rules.penetration * full.total())
        _expect_at("shoe_is_shuffled_on_time", table, {"shoe.shuffle_due": is_due})
        unseen = Counter(full if shuffled else baccarat.view_of(before).unseen)
        unseen.subtract(filter(None, (turned_up, *dealt)))
        found = baccarat.view_of(table).unseen
        for card, copies in (full if is_due else unseen).items():
            source = f"baccarat.view_of(table).unseen[Card.parse('{card}')]"
            _expect("views_leak_nothing", source, found[card], copies)

    hands = [coup.groups[name] for name in rules.hands]
    scored = [(tuple(hand), total_of(rules, hand), is_natural(rules, hand)) for hand in hands]
    held = [(it.cards, it.total, it.natural) for it in table.hands.values()]
    source = "[(it.cards, it.total, it.natural) for it in table.hands.values()]"
    _expect("totals_are_right", source, held, scored)
    winners = (*(() if shuffled else before.winners), coup.winner)
    outcome = {"winner": coup.winner, "winners": winners, "step": before.step + 1}
    _expect_at("totals_are_right", table, outcome)

    due = []
    for player, stakes in bets.items():
        for name in (name for name in rules.pay_tables if name in stakes):
            line = coup.paid_line(rules.pay_tables[name])
            net = stakes[name] * (ratio := line.pays if line else -1)
            net = net // rules.chip * rules.chip if rules.chip else net
            due.append(
                (player, name, stakes[name], net, outcome_by_sign(ratio), line and line.name)
            )
    paid = [
        (it.player, it.wager, it.stake, it.net, it.outcome, it.line and it.line.name)
        for it in table.results
    ]
    parts = "it.player, it.wager, it.stake, it.net, it.outcome, it.line and it.line.name"
    _expect("wagers_pay_by_the_rules", f"[({parts}) for it in table.results]", paid, due)
    return [(result.player, result.net) for result in table.results]


def _survives_a_save(value: Any) -> bool:
    return bool(loads(dumps(value), type(value)) == value)


def check_saves(table: Table) -> None:
    """The table, its view and its record load as they were, and the record replays."""
    name, view = "saves_restore_the_table", baccarat.view_of(table)
    values: dict[str, Any] = {"table": table, "baccarat.view_of(table)": view}
    if table.coup:
        values["baccarat.record_of(table)"] = record = baccarat.record_of(table)
        source = "baccarat.replay(table.coup).results == table.results"
        _expect_true(name, source, lambda: baccarat.replay(record).results == table.results)
    for source, value in values.items():
        source = f"loads(dumps({source}), type({source})) == {source}"
        _expect_true(name, source, partial(_survives_a_save, value))
    # With another shoe, the view and its save must be just the same.
    other = evolve(table, shoe=Shoe.stacked())
    source = "dumps(evolve(baccarat.view_of(evolve(table, shoe=Shoe.stacked())), shuffle_due={}))"
    same = dumps(evolve(baccarat.view_of(other), shuffle_due=view.shuffle_due)) == dumps(view)
    source = f"{source.format(view.shuffle_due)} == dumps(baccarat.view_of(table))"
    _expect("hidden_cards_change_no_view", source, same, True)
