"""A short notation for a round whose result is known."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from cardrules import (
    Bet,
    CardRulesError,
    IllegalAction,
    InvalidBet,
    InvalidCard,
    Shoe,
    ShoeExhausted,
    Table,
    TableRules,
    deal,
    format_money,
    legal_actions,
    new_table,
    play,
)
from cardrules.testing._call import Call, call_of
from cardrules.testing._invariants.invariants import check_transition
from cardrules.testing._rounds.deal_order import (
    Cards,
    Players,
    WrittenBox,
    deal_order,
    read_boxes,
    read_cards,
)

Amount: TypeAlias = int | Fraction | Decimal | str
Bets: TypeAlias = Amount | Mapping[str, Amount] | Sequence[Bet]

DEFAULT_PLAYER = "ann"
DEFAULT_BET = 10
DEFAULT_BANKROLL = 100


def check_round(
    rules: TableRules,
    cards: Cards | None = None,
    actions: str = "",
    *,
    net: Amount | Mapping[str, Amount],
    bets: Bets = DEFAULT_BET,
    bankrolls: Mapping[str, Amount] | None = None,
    player: Players | None = None,
    dealer: Cards | None = None,
    draws: Cards | None = None,
    banker: str | None = None,
) -> Table:
    """Play one round from a stacked shoe, check its result, and return the finished table.

    Write the cards by hands. ``player`` has a box's cards, with ``|`` between split hands, or is a
    list of boxes, or a mapping from their owners. ``dealer`` has the dealer's, the up card first.
    Whoever needs more takes the next of ``draws``. Or give all the ``cards`` in the order dealt.
    Either way they must be used up exactly. Write a box that switches or redraws in the order that
    it is dealt to, without ``|``.

    ``actions`` are words in the order played: ``"raise:20"`` gives an amount, ``"compare@1"`` a box
    counted from 0, and ``"!double"`` says that a double is refused at that point. An amount as
    ``bets`` goes on each box, for ``"ann"`` unless ``player`` names the owner. Everyone starts with
    100, a ``banker`` too, unless ``bankrolls`` says otherwise. ``net`` is a lone bettor's result,
    or a mapping of every bettor's, which may have the banker's as well.

    Raises an ``AssertionError`` that shows the table if the round goes any other way, or if
    any step fails ``check_transition``.
    """
    __tracebackhide__ = True
    by_hands = player is not None and dealer is not None and cards is None
    if not by_hands and (cards is None or any(it is not None for it in (player, dealer, draws))):
        raise InvalidCard(
            "invalid_round",
            "give player= and dealer=, with actions= by name, or else only the cards as dealt",
        )
    written = [] if player is None else read_boxes(player, rules)
    boxes = _bets_on(_owners(written, rules.boxes_per_bet), bets) if written else _as_boxes(bets)
    players = dict.fromkeys(name for bet in boxes for name in (bet.player, *bet.behind))
    seated = [*players] if banker is None else [*players, banker]
    funds = {**dict.fromkeys(seated, DEFAULT_BANKROLL), **(bankrolls or {})}
    if cards is None:
        empty = new_table(rules, shoe=Shoe.stacked(""), bankrolls=funds, banker=banker)
        calls = [call_of(deal, boxes), *(_play(w) for w in actions.split() if w[0] != "!")]
        own, spare = (read_cards("" if it is None else it) for it in (dealer, draws))
        dealt = deal_order(empty, calls, written, own, spare)
        if dealt.problem:
            raise _failure(dealt.problem, dealt.table)
        cards = dealt.cards
    table = start = new_table(rules, shoe=Shoe.stacked(cards), bankrolls=funds, banker=banker)
    doing = "the deal"
    try:
        table = deal(start, boxes)
        check_transition(start, table)
        for number, word in enumerate(actions.split(), 1):
            doing = f"action {number}, {word!r},"
            table = _after_word(table, word, doing)
    except CardRulesError as error:
        raise _failure(f"{doing} failed: {error}", table) from error

    if table.turn:
        offered = ", ".join(legal_actions(table))
        raise _failure(f"the round is not over: {table.turn.player} may still {offered}", table)
    if table.shoe.remaining:
        raise _failure(f"the round left {table.shoe.remaining} of the cards undealt", table)
    expected = _as_nets(net, list(players))
    named = [name for name in seated if name in players or name in expected]
    won = {name: table.bankrolls[name] - start.bankrolls[name] for name in named}
    if won != expected:
        raise _failure(f"the net is {_listed(won)}, not {_listed(expected)}", table)
    return table


def _as_boxes(bets: Bets) -> list[Bet]:
    if isinstance(bets, Mapping):
        return [Bet(player, amount) for player, amount in bets.items()]
    if isinstance(bets, Sequence) and not isinstance(bets, str):
        return list(bets)
    return [Bet(DEFAULT_PLAYER, bets)]


def _owners(written: list[WrittenBox], boxes_per_bet: int) -> list[str | None]:
    """Who makes each of the bets that open these boxes."""
    owners = [box.owner for box in written]
    if any(owners.count(owner) % boxes_per_bet for owner in owners):
        raise InvalidBet(
            "invalid_bets",
            f"a bet opens {boxes_per_bet} boxes here: give player a list with the cards of each",
        )
    return owners[::boxes_per_bet]


def _bets_on(owners: list[str | None], bets: Bets) -> list[Bet]:
    """A bet for each of these: by the owner's name if there is one, or else in order."""
    if isinstance(bets, str) or not isinstance(bets, Mapping | Sequence):
        return [Bet(DEFAULT_PLAYER if owner is None else owner, bets) for owner in owners]
    if isinstance(bets, Mapping) and set(owners) == bets.keys():
        return [Bet(owner, bets[owner]) for owner in owners if owner is not None]
    boxes = _as_boxes(bets)
    bettors = [bet.player for bet in boxes]
    if owners not in (bettors, [None] * len(boxes)):
        have = owners if any(owners) else len(owners)
        raise InvalidBet(
            "invalid_bets",
            f"the boxes in bets ({bettors}) are not those in player ({have}): "
            "give one bet for each box, or set of linked boxes, in the same order",
        )
    return boxes


def _as_nets(net: Amount | Mapping[str, Amount], players: list[str]) -> dict[str, Fraction]:
    if not isinstance(net, Mapping):
        if len(players) > 1:
            raise AssertionError(f"give net as a mapping, with an amount for each of {players}")
        net = {players[0]: net}
    return {player: Fraction(format_money(amount)) for player, amount in net.items()}


def _play(word: str) -> Call:
    rest, at, box = word.removeprefix("!").partition("@")
    if at and not box.isdecimal():
        raise IllegalAction("unknown_action", f"{word!r} names no box: write it like 'compare@0'")
    action, _, amount = rest.partition(":")
    return call_of(play, action, amount=amount or None, box=int(box) if at else None)


def _after_word(table: Table, word: str, doing: str) -> Table:
    __tracebackhide__ = True
    if not word.startswith("!"):
        after = _play(word)(table)
        check_transition(table, after)
        return after
    try:
        _play(word)(table)
    except ShoeExhausted:
        pass  # It got as far as dealing.
    except (IllegalAction, InvalidBet) as refusal:
        # A misspelt action is refused everywhere, so it would prove nothing.
        if refusal.code == "unknown_action":
            raise
        return table
    raise _failure(f"{doing} was not refused", table)


def _listed(nets: Mapping[str, int | Fraction]) -> str:
    return ", ".join(f"{format_money(net)} for {player!r}" for player, net in nets.items())


def _failure(problem: str, table: Table) -> AssertionError:
    return AssertionError(f"{problem}\n{table}")
