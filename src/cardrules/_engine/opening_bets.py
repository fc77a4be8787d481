"""Reading the bets for a deal, and checking them against the rules and the bankrolls."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from cardrules._engine.bet import Bet
from cardrules._engine.journal import Recipe, log_of
from cardrules._engine.state import Stake, State, Wager
from cardrules._judging.judge import Judge
from cardrules._rules.side_bet import MAIN
from cardrules._values.errors import InvalidBet
from cardrules._values.money import AmountLike, Money, format_money, simplest
from cardrules._values.wording import counted, quoted, suggestion
from cardrules.events import StakePlaced

BetsLike: TypeAlias = AmountLike | Mapping[str, AmountLike] | Sequence[Bet] | Bet

DEFAULT_PLAYER = "player"


class Layout(NamedTuple):
    """Bets that the rules allow, in the forms that a round needs."""

    bets: tuple[Bet, ...]
    stakes: tuple[tuple[Stake, ...], ...]
    side_wagers: tuple[Wager, ...]
    costs: tuple[tuple[str, Money], ...]
    log: tuple[Recipe, ...]


def read_layout(state: State, bets: BetsLike) -> Layout:
    layout = _layout_of(state.judge, _entries(state, bets))
    if state.funds_checked:
        for player, cost in layout.costs:
            if cost > bankroll_of(state, player):
                raise InvalidBet(
                    "insufficient_funds",
                    f"{player!r} bets {format_money(cost)} in all and has "
                    f"{format_money(state.bankrolls[player])}: bet less, or buy in",
                )
    return layout


def bankroll_of(state: State, player: str) -> Money:
    try:
        return state.bankrolls[player]
    except KeyError:
        raise InvalidBet(
            "unknown_player",
            f"{player!r} is not at this table: check the name, or seat them with buy_in",
        ) from None


def check_chips(amount: Money, chip: Money | None, what: str) -> None:
    if chip is not None and amount % chip:
        raise InvalidBet(
            "not_in_chips",
            f"{what} of {format_money(amount)} cannot be made in chips: "
            f"stake a multiple of {format_money(chip)}",
        )


def _entries(state: State, bets: Any) -> tuple[Bet | tuple[str, int], ...]:
    """The bets as a cache key. Plain pairs are left as they are, being quick to hash."""
    pairs: tuple[Any, ...]
    if type(bets) is dict or isinstance(bets, Mapping):
        pairs = tuple(bets.items())
    elif isinstance(bets, Bet):
        return (bets,)
    elif isinstance(bets, Sequence) and not isinstance(bets, str | bytes):
        _check_boxes(state.judge, len(bets))
        for bet in bets:
            if not isinstance(bet, Bet):
                raise InvalidBet(
                    "invalid_bets",
                    f"{quoted(bet)} is not a Bet: list one Bet(player, amount) a box",
                )
        return tuple(bets)
    elif isinstance(bets, Iterator | Set):
        raise InvalidBet("invalid_bets", f"{quoted(bets)} cannot be the bets: pass a list of Bet")
    else:
        player = next(iter(state.bankrolls)) if len(state.bankrolls) == 1 else DEFAULT_PLAYER
        if state.funds_checked and player not in state.bankrolls:
            raise InvalidBet(
                "unknown_player",
                f"whose bet is {quoted(bets)}? With {len(state.bankrolls)} players at the table, "
                "pass {player: amount} for players who have bought in",
            )
        pairs = ((player, bets),)
    for player, amount in pairs:
        if type(player) is not str or type(amount) is not int:
            _check_boxes(state.judge, len(pairs))
            return tuple(Bet(*pair) for pair in pairs)
    return pairs


@lru_cache(maxsize=64)
def _layout_of(judge: Judge, entries: tuple[Bet | tuple[str, int], ...]) -> Layout:
    _check_boxes(judge, len(entries))
    bets = tuple(entry if isinstance(entry, Bet) else Bet(*entry) for entry in entries)
    _check_bettors(judge, bets)
    rules = judge.rules
    placed: list[StakePlaced] = []
    side_wagers: list[Wager] = []
    for box, bet in enumerate(bets):
        for player, amount in bet.bettors:
            _check_limits(amount, rules.min_bet, rules.max_bet, rules.chip, "a bet")
            placed.append(StakePlaced(player, box, 0, MAIN, amount))
        for side in (side for side in rules.side_bets if side.name in bet.side):
            amount = bet.side[side.name]
            _check_limits(amount, side.min_bet, side.max_bet, rules.chip, f"a {side.name} bet")
            placed.append(StakePlaced(bet.player, box, 0, side.name, amount))
            side_wagers.append(Wager(bet.player, box, amount, side))
    costs: dict[str, Money] = {}
    for stake in placed:
        costs[stake.player] = simplest(costs.get(stake.player, 0) + stake.amount)
    stakes = tuple(tuple(Stake(*bettor) for bettor in bet.bettors) for bet in bets)
    return Layout(bets, stakes, tuple(side_wagers), tuple(costs.items()), log_of(placed))


def _check_boxes(judge: Judge, boxes: int) -> None:
    deck, most = judge.deck, judge.rules.max_boxes
    if not boxes:
        raise InvalidBet("no_bets", "there are no bets: a round needs at least one box")
    if boxes > most:
        raise InvalidBet("too_many_boxes", f"{boxes} boxes are too many: this table has {most}")
    cards = len(deck.cards) - deck.burn
    if not deck.infinite and boxes > (most := (cards - judge.dealer_cards_dealt) // 2):
        raise InvalidBet(
            "too_many_boxes",
            f"a shoe of {cards} cards cannot deal {boxes} boxes: play up to {most}",
        )


def _check_bettors(judge: Judge, bets: tuple[Bet, ...]) -> None:
    rules = judge.rules
    offered = [side.name for side in rules.side_bets]
    player, owned = Counter(bet.player for bet in bets).most_common(1)[0]
    if owned > rules.max_boxes_per_player:
        raise InvalidBet(
            "too_many_boxes",
            f"{player!r} bets on {owned} boxes: a player may own {rules.max_boxes_per_player}",
        )
    for bet in bets:
        if len(bet.behind) > rules.max_back_bets:
            raise InvalidBet(
                "too_many_back_bets",
                f"{counted(len(bet.behind), 'back bet')} behind {bet.player!r}, and this table's "
                f"max_back_bets is {rules.max_back_bets}: bet on a box of your own",
            )
        if bet.player in bet.behind:
            raise InvalidBet(
                "behind_own_box", f"{bet.player!r} cannot bet behind their own box: raise the bet"
            )
        for name in (name for name in bet.side if name not in offered):
            way_out = suggestion(name, offered) if offered else "add it to the rules' side_bets"
            raise InvalidBet("unknown_side_bet", f"this table does not offer {name!r}: {way_out}")


def _check_limits(
    amount: Money, least: Money, most: Money | None, chip: Money | None, what: str
) -> None:
    stake = f"{what} of {format_money(amount)}"
    if amount < least:
        raise InvalidBet("below_minimum", f"{stake} is too low: bet at least {format_money(least)}")
    if most is not None and amount > most:
        raise InvalidBet("above_maximum", f"{stake} is too high: bet at most {format_money(most)}")
    check_chips(amount, chip, what)
