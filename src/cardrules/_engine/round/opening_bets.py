"""Reading the bets for a deal, and checking them against the rules and the bankrolls."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from math import lcm
from typing import Any, TypeAlias

from attrs import frozen

from cardrules._engine.round.shortfall import shortfall
from cardrules._engine.state.bet import NO_STAKES, Bet, on_each_box
from cardrules._engine.state.state import SideWager, Stake, State
from cardrules._judging.cover import Cover
from cardrules._judging.judge import Judge
from cardrules._rules.side_bet import MAIN
from cardrules._seats.cashier import bankroll_of, check_funds, check_stake, only_bettor
from cardrules._seats.limits import check_denominator
from cardrules._values.errors import InvalidBet
from cardrules._values.money import AmountLike, Money, format_money, simplest
from cardrules._values.wording import counted, naming, quoted, suggestion
from cardrules.events import StakePlaced

BetsLike: TypeAlias = AmountLike | Mapping[str, AmountLike] | Sequence[Bet] | Bet


@frozen(slots=False)
class CheckedBets:
    """Bets that the rules allow, in the forms that a round needs."""

    bets: tuple[Bet, ...]
    """One for each box."""
    stakes: tuple[tuple[Stake, ...], ...]
    side_wagers: tuple[SideWager, ...]
    costs: tuple[tuple[str, Money], ...]
    placed: tuple[StakePlaced, ...]


def check_bets(state: State, bets: BetsLike) -> CheckedBets:
    checked = _checked_by_the_rules(state.judge, _entries(state, bets))
    if state.banker is not None and any(player == state.banker for player, _ in checked.costs):
        message = f"{quoted(state.banker)} holds the bank and cannot bet: leave their bet out"
        raise InvalidBet("banker_bets", message, player=state.banker)
    check_fractions(state, checked.placed)
    if state.funds_checked:
        if state.banker is not None or not state.judge.stakes_just_match:
            _check_cover(state, checked)
        for player, cost in checked.costs:
            check_funds(state, player, cost, state.judge.rules.chip)
    return checked


def check_fractions(state: State, stakes: Iterable[StakePlaced]) -> None:
    """Refuse stakes that could leave a bettor or the banker with a fraction too long to save."""
    denominators: dict[str, int] = {}
    for stake in stakes:
        for payer in (stake.player,) if state.banker is None else (stake.player, state.banker):
            bankroll = state.bankrolls.get(payer, 0)
            if type(bankroll) is not int or type(stake.amount) is not int:
                so_far = denominators.get(payer, bankroll.denominator)
                denominators[payer] = lcm(so_far, stake.amount.denominator)
                check_denominator(payer, denominators[payer])


def _check_cover(state: State, checked: CheckedBets) -> None:
    rules, boxes = state.judge.rules, state.judge.rules.boxes_per_bet
    cover = Cover(rules, state.bankrolls, state.banker)
    for stake in (stake for stake in checked.placed if stake.box % boxes == 0):
        bankroll_of(state, player := stake.player)
        if not (limit := cover.limit(player, stake.wager, boxes)).allows(stake.amount):
            code, cause, details = shortfall(rules, limit, player, None, stake.amount)
            where = f"box {stake.box + 1}" if boxes == 1 else f"each of {boxes} boxes"
            bet = f"{quoted(player)} cannot bet {format_money(stake.amount)} on {where}"
            raise InvalidBet(code, f"{bet}: {cause}", **details)._under(rules)
        cover.add_new_stake(player, stake.wager, stake.amount * boxes)


def _entries(state: State, bets: Any) -> tuple[Bet | tuple[str, int], ...]:
    """Read the bets into a cache key. Plain (name, int) pairs stay so, as they hash quickly."""
    pairs: tuple[Any, ...]
    if type(bets) is dict or isinstance(bets, Mapping):
        pairs = tuple(bets.items())
    elif isinstance(bets, Bet):
        return (bets,)
    elif isinstance(bets, Sequence) and not isinstance(bets, str | bytes):
        _check_boxes(state.judge, bets)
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
        player = only_bettor(state, bets, banker=state.banker)
        pairs = ((player, bets),)
    for player, amount in pairs:
        if type(player) is not str or type(amount) is not int:
            _check_boxes(state.judge, pairs)
            return tuple(Bet(*pair) for pair in pairs)
    return pairs


@lru_cache(maxsize=64)
def _checked_by_the_rules(judge: Judge, entries: tuple[Bet | tuple[str, int], ...]) -> CheckedBets:
    _check_boxes(judge, entries)
    rules = judge.rules
    bets = on_each_box(rules, [each if isinstance(each, Bet) else Bet(*each) for each in entries])
    _check_bettors(judge, bets)
    placed: list[StakePlaced] = []
    stakes: list[tuple[Stake, ...]] = []
    side_wagers: list[SideWager] = []
    for box, bet in enumerate(bets):
        stakes.append(tuple([Stake(player, amount, bet=amount) for player, amount in bet.bettors]))
        for player, amount in bet.bettors:
            check_stake(rules, player, MAIN, amount, rules.min_bet, rules.max_bet)
            placed.append(StakePlaced(player, box, 0, MAIN, amount))
        for side in (side for side in rules.side_bets if side.name in bet.side):
            amount = bet.side[side.name]
            check_stake(rules, bet.player, side.name, amount, side.min_bet, side.max_bet)
            placed.append(StakePlaced(bet.player, box, 0, side.name, amount))
            side_wagers.append(SideWager(bet.player, box, amount, side))
    costs: dict[str, Money] = {}
    for stake in placed:
        costs[stake.player] = simplest(costs.get(stake.player, 0) + stake.amount)
    return CheckedBets(bets, tuple(stakes), tuple(side_wagers), tuple(costs.items()), tuple(placed))


def _check_boxes(judge: Judge, entries: Sequence[Any]) -> None:
    deck, boxes = judge.deck, len(entries) * judge.rules.boxes_per_bet
    cards = len(deck.cards) - deck.burn
    for_boxes = max(cards - judge.dealer_cards_dealt, 0)
    if not boxes:
        raise InvalidBet("no_bets", "there are no bets: a round needs at least one box")
    if boxes > (most := judge.rules.max_boxes):
        per, cause = "table", f"{boxes} boxes are too many: this table has {most}"
    elif not deck.infinite and boxes > (most := for_boxes // judge.rules.cards_dealt):
        per, cause = "shoe", f"a shoe of {cards} cards cannot deal {boxes} boxes: play up to {most}"
    else:
        return
    player: str | None = None
    match entries[most // judge.rules.boxes_per_bet]:
        case Bet(player=name) | (str(name), _):
            player = name
    raise InvalidBet("too_many_boxes", naming(player, cause), player=player, limit=most, per=per)


def _check_bettors(judge: Judge, bets: tuple[Bet, ...]) -> None:
    rules = judge.rules
    owners = [bet.player for bet in bets]
    owned = owners.count(player := max(owners, key=owners.count))
    if owned > (most := rules.max_boxes_per_player):
        message = f"{quoted(player)} bets on {owned} boxes: a player may own {most}"
        raise InvalidBet("too_many_boxes", message, player=player, limit=most, per="player")
    offered = [side.name for side in rules.side_bets]
    for bet in (bet for bet in bets if bet.behind is not NO_STAKES or bet.side is not NO_STAKES):
        _check_back_bets(bet, rules.max_back_bets)
        for name in (name for name in bet.side if name not in offered):
            way_out = suggestion(name, offered) if offered else "add it to the rules' side_bets"
            message = naming(bet.player, f"this table does not offer {quoted(name)}: {way_out}")
            raise InvalidBet("unknown_side_bet", message, player=bet.player, wager=name)


def _check_back_bets(bet: Bet, most: int) -> None:
    owner = quoted(bet.player)
    if len(bet.behind) > most:
        player = [*bet.behind][most]
        raise InvalidBet(
            "too_many_back_bets",
            f"{counted(len(bet.behind), 'back bet')} behind {owner}, and this table's "
            f"max_back_bets is {most}: {quoted(player)} must bet on another box",
            player=player,
            owner=bet.player,
            limit=most,
        )
    if bet.player in bet.behind:
        message = f"{owner} cannot bet behind their own box: raise the bet"
        raise InvalidBet("behind_own_box", message, player=bet.player)
