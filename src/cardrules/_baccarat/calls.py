"""The public functions of a baccarat table. Each returns a new value, or raises."""

from collections.abc import Mapping

from attrs import asdict, define, evolve

from cardrules._baccarat import judging
from cardrules._baccarat.bets import Bets, BetsLike, checked_bets
from cardrules._baccarat.judging import Hand
from cardrules._baccarat.table import Record, Result, Table, View, require_table
from cardrules._judging.stakes import net_result
from cardrules._rules.baccarat.rules import BaccaratRules, require_baccarat
from cardrules._seats.bankrolls import Bankrolls, checked_bankrolls
from cardrules._seats.cashier import (
    bankroll_of,
    credit,
    read_buy_in,
    read_withdrawal,
    require_checked_funds,
    transfer,
)
from cardrules._seats.players import to_amounts, to_player
from cardrules._seats.steps import require_step
from cardrules._shoe.shoe import Shoe, for_round, opening_shoe, shoe_for_deck
from cardrules._values.cards import Card
from cardrules._values.errors import IllegalAction, no_round
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import AmountLike, simplest
from cardrules._values.outcome import outcome_of
from cardrules.events import BoughtIn, CashedOut, Reseeded, Withdrew


@define
class _Seats:
    """One call's own copy of a table's money."""

    funds_checked: bool
    bankrolls: Bankrolls


def _seats_of(table: Table) -> _Seats:
    return _Seats(require_table(table).funds_checked, table._bankrolls.copy())


def new_table(
    rules: BaccaratRules,
    *,
    seed: int | str | bytes | None = None,
    shoe: Shoe | None = None,
    bankrolls: Mapping[str, AmountLike] | None = None,
) -> Table:
    """Open a table.

    A ``seed`` fixes the cards, for anyone who can guess it. With neither a seed nor a ``shoe`` the
    key comes from the operating system. Without ``bankrolls`` nobody is refused for funds and each
    balance runs from 0; ``{}`` is an empty table where funds are checked.
    """
    deck = judging.deck_of(require_baccarat(rules))
    funds = to_amounts({} if bankrolls is None else bankrolls, "the bankroll", zero_allowed=True)
    return Table(
        rules=rules,
        shoe=Shoe(*shoe_for_deck(opening_shoe(deck, seed, shoe), deck)),
        funds_checked=bankrolls is not None,
        bankrolls=checked_bankrolls(funds),
    )


def deal(table: Table, bets: BetsLike = None, *, step: int | None = None) -> Table:
    """Take the bets, if there are any, and play a whole coup.

    ``bets`` maps each player to their stakes by wager, like ``{"ann": {"banker": 20}}``. The only
    player's name may be left out. With ``step``, the call is refused if the table has moved on.
    """
    seats, rules = _seats_of(table), table.rules
    if step is not None:
        require_step(step, table.step)
    stakes = checked_bets(rules, seats, bets)
    shuffled, burn_card, shoe = _ready_for_a_coup(rules, table.shoe)
    cards, hands, shoe = play_coup(rules, shoe)
    coup = Record(
        rules=rules,
        step=table.step,
        funds_checked=table.funds_checked,
        bankrolls=FrozenMap((player, seats.bankrolls.get(player, 0)) for player in stakes),
        bets=stakes,
        shuffled=shuffled,
        burn_card=burn_card,
        cards=cards,
        hands=hands,
        results=_results(rules, stakes, hands, cards),
    )
    for result in coup.results:
        credit(seats, result.player, result.net)
    deck = judging.deck_of(rules)
    return evolve(
        table,
        step=table.step + 1,
        bankrolls=seats.bankrolls if table.funds_checked else checked_bankrolls(seats.bankrolls),
        coup=coup,
        winners=(*(() if shuffled else table.winners), judging.winner_of(hands)),
        seen=deck.used(b"" if shuffled else table._seen, deck.codes_of([burn_card, *cards])),
        last_change=None,
        shoe=shoe,
    )


def _ready_for_a_coup(rules: BaccaratRules, shoe: Shoe) -> tuple[bool, Card | None, Shoe]:
    """Shuffle and burn if that is due. Returns whether it was, the card turned up, and the shoe."""
    source, position, carried = for_round(shoe)
    shuffled, shoe = source.is_fresh(position), Shoe(source, position, carried)
    if not (shuffled and rules.burn_by_first_card and rules.decks):
        return shuffled, None, shoe
    (turned_up,), shoe = shoe.draw()
    return True, turned_up, shoe.draw(judging.cards_burnt_after(turned_up))[1]


def play_coup(
    rules: BaccaratRules, shoe: Shoe
) -> tuple[tuple[Card, ...], Mapping[str, Hand], Shoe]:
    """Deal both hands to their end. Returns the cards as dealt, the hands, and the shoe."""
    hands: tuple[list[Card], list[Card]] = [], []
    cards: tuple[Card, ...] = ()
    while (hand := judging.next_to_draw(rules, *hands)) is not None:
        drawn, shoe = shoe.draw()
        hands[hand].extend(drawn)
        cards += drawn
    return cards, judging.hands_of(rules, *hands), shoe


def _results(
    rules: BaccaratRules, bets: Bets, hands: Mapping[str, Hand], cards: tuple[Card, ...]
) -> tuple[Result, ...]:
    offered, bet_on = rules.pay_tables, {name for stakes in bets.values() for name in stakes}
    lines = {name: judging.best_line(rules, offered[name], hands, cards) for name in bet_on}
    results = []
    for player, stakes in bets.items():
        for name, stake in stakes.items():
            ratio = judging.ratio_of(lines[name])
            net = simplest(net_result(stake, 0, ratio, 0, rules.chip or 0))
            results.append(
                Result(
                    player=player,
                    wager=name,
                    outcome=outcome_of(ratio),
                    stake=stake,
                    net=net,
                    line=lines[name],
                )
            )
    return tuple(results)


def rebet(table: Table, *, step: int | None = None) -> Table:
    """Deal again, with the last bets of the players who are still here."""
    last = coup.bets if (coup := require_table(table).coup) else {}
    if not (bets := {player: each for player, each in last.items() if player in table.bankrolls}):
        raise IllegalAction("nothing_to_rebet", "nobody here has a bet to repeat: use deal")
    return deal(table, bets, step=step)


def buy_in(table: Table, player: str, amount: AmountLike) -> Table:
    """Seat a player with this amount, or add it to their bankroll. The table must check funds."""
    require_checked_funds(_seats_of(table), player)
    return _after_transfer(table, read_buy_in(player, amount))


def withdraw(table: Table, player: str, amount: AmountLike) -> Table:
    """Take this much out of a bankroll. The player stays at the table."""
    return _after_transfer(table, read_withdrawal(_seats_of(table), player, amount))


def cash_out(table: Table, player: str) -> Table:
    """The table without this player, who leaves with ``table.bankrolls[player]``."""
    seats, player = _seats_of(table), to_player(player)
    return _after_transfer(table, CashedOut(player, bankroll_of(seats, player)))


def _after_transfer(table: Table, change: BoughtIn | Withdrew | CashedOut) -> Table:
    transfer(seats := _seats_of(table), change)
    return evolve(table, bankrolls=seats.bankrolls, last_change=change)


def reseed(table: Table, seed: int | str | bytes | None) -> Table:
    """Take a new key and shoe, which deal as ``new_table`` would from that seed."""
    shoe = new_table(require_table(table).rules, seed=seed).shoe
    return evolve(table, shoe=shoe, winners=(), seen=b"", last_change=Reseeded())


def view_of(table: Table, player: str | None = None) -> View:
    """What the players may know, which is the same for all. ``narrate`` calls ``player`` "you"."""
    parts = {
        name.lstrip("_"): part for name, part in asdict(require_table(table), recurse=False).items()
    }
    shoe = parts.pop("shoe")
    return View(
        **parts, player=None if player is None else to_player(player), shuffle_due=shoe.shuffle_due
    )


def record_of(table: Table) -> Record:
    """The record of the last coup on this table, fit to publish."""
    if (coup := require_table(table).coup) is None:
        raise no_round("there is no coup to record: deal one first")
    return coup
