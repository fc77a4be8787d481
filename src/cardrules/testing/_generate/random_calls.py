"""Choosing bets, actions and cards. The simplest option always comes first."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, Protocol, TypeVar

from cardrules import (
    Action,
    Bet,
    Card,
    Money,
    Option,
    ShoeExhausted,
    Suit,
    Table,
    TableRules,
    buy_in,
    legal_actions,
    pass_bank,
    play,
    stack,
)
from cardrules.testing._call import Call, NewTable, call_of
from cardrules.testing._referee.cover import most_collected, most_paid, stake_limits
from cardrules.testing._referee.event_reader import as_text
from cardrules.testing._referee.model import OpenStake, round_down, smallest_bet
from cardrules.testing._referee.scoring import (
    Conditions,
    deck_of,
    each_card_fits,
    fills,
    highest_card,
    is_natural,
    kind_of,
    one_of_each_kind,
    points_of,
    stackable_cards,
)
from cardrules.testing._referee.side_bets import conditions_of

T = TypeVar("T")

PLAYERS = ("ann", "bob", "cat", "dan")

_BOX_COUNTS = (1, 1, 1, 2, 2, 2, 3, 4, 7)
_EXTRA_UNITS = (0, 1, 2, 4, 9, 24)
_BANKROLLS_IN_BETS = (1000, 1000, 100, 20, 7, 3, 1)
_WEIGHTS = {Action.SPLIT: 16, Action.HIT: 3, Action.STAND: 3}
_MOST_LOADED_CARDS = 30
"""The most that one call is dealt, since a dealer could draw cards worth 0 for ever."""


class Choose(Protocol):
    """Picks one option, either by a Hypothesis draw, which shrinks, or uniformly at random."""

    def __call__(self, options: Sequence[T], /) -> T: ...


def weighted_actions(table: Table) -> list[Action]:
    """The legal actions, each as often as it should be chosen, and those that end a turn first."""
    legal = sorted(legal_actions(table), key=lambda a: a not in (Action.STAND, Action.DECLINE))
    far_short = table.turn and table.turn.hand.total < table.rules.dealer_stands_on - 2
    weights = _WEIGHTS | ({Action.HIT: 10} if far_short else {})
    return [action for action in legal for _ in range(weights.get(action, 2))]


def choose_play(choose: Choose, table: Table, buttons: Sequence[Option]) -> Call:
    """A legal play, now and then for a small amount, or against a later box."""
    action = choose(weighted_actions(table))
    option = choose([it for it in buttons if it.action is action])
    amounts: list[Money | None] = [None]
    if option.least is not None:
        half = max(round_down(table.rules, Fraction(option.cost, 2)), option.least)
        amounts += [None, half, option.least]
    player = table.turn.player if table.turn else None
    return call_of(play, action, amount=choose(amounts), player=player, box=option.box)


def choose_bets(
    choose: Choose, rules: TableRules, bankrolls: Mapping[str, Money] | None, banker: str | None
) -> list[Bet]:
    left = dict(bankrolls or {})
    players = [player for player in (PLAYERS if bankrolls is None else left) if player != banker]
    stakes: list[OpenStake] = []
    boxes = rules.boxes_per_bet

    def covered(player: str, wager: str) -> list[Money]:
        if bankrolls is None:
            return []
        limits = stake_limits(rules, left, banker, stakes, player, wager)
        return [Fraction(most, boxes) for most in limits.values()]

    def can_bet(player: str, least: Money, wager: str = "main") -> bool:
        return all(most >= smallest_bet(rules, least) for most in covered(player, wager))

    def stake(player: str, least: Money, most: Money | None, wager: str = "main") -> Money:
        lowest, unit = smallest_bet(rules, least), rules.chip or 1
        caps = [cap for cap in (most, *covered(player, wager)) if cap]
        extra = min([choose(_EXTRA_UNITS), *((cap - lowest) // unit for cap in caps)])
        amount = lowest + extra * unit
        stakes.append(OpenStake(player, wager, amount * boxes))
        left[player] = left.get(player, 0) - amount * boxes
        return amount

    placed: list[Bet] = []
    for _ in range(min(choose(_BOX_COUNTS), most_boxes(rules) // boxes)):
        owners = [
            player
            for player in players
            if can_bet(player, rules.min_bet)
            and sum(bet.player == player for bet in placed) < rules.max_boxes_per_player // boxes
        ]
        if not owners:
            break
        owner = choose(owners)
        amount = stake(owner, rules.min_bet, rules.max_bet)
        backers = [p for p in players if p != owner and can_bet(p, rules.min_bet)]
        behind = {
            player: stake(player, rules.min_bet, rules.max_bet)
            for player in backers[: rules.max_back_bets]
            if can_bet(player, rules.min_bet) and choose([False, True])
        }
        side = {
            bet.name: stake(owner, bet.min_bet, bet.max_bet, bet.name)
            for bet in rules.side_bets
            if can_bet(owner, bet.min_bet, bet.name) and choose([False, True])
        }
        placed.append(Bet(owner, amount, behind=behind, side=side))
    return placed


def most_boxes(rules: TableRules) -> int:
    if rules.decks is None:
        return rules.max_boxes
    return min(rules.max_boxes, (rules.decks * len(deck_of(rules)) - rules.burn_cards) // 2 - 1)


def choose_deck(choose: Choose, rules: TableRules) -> list[Card]:
    """Cards to deal one round from, mostly loaded so that rare hands are common."""
    return choose(choose(_loaded_decks(rules)))


@lru_cache(maxsize=16)
def _loaded_decks(rules: TableRules) -> list[list[list[Card]]]:
    deck, one_of_each = stackable_cards(rules), one_of_each_kind(rules)

    def like(cards: list[Card]) -> list[Card]:
        wanted = {kind_of(rules, card) for card in cards}
        return [card for card in deck if kind_of(rules, card) in wanted]

    def as_many(cards: list[Card]) -> list[Card]:
        return cards * (len(deck) // len(cards))

    natural_makers = like(
        [a for a in one_of_each for b in one_of_each if is_natural(rules, (a, b))]
    )
    aces = [card for card in natural_makers if len(points_of(rules, card)) > 1]
    lowest = sorted(one_of_each, key=lambda card: points_of(rules, card))[:4]
    custom = [card for card in deck if card.label]
    soft = [card for card in deck if len(points_of(rules, card)) > 1]
    subtracting = [card for card in custom if points_of(rules, card)[0] < 0]
    patterns: list[Conditions] = [*rules.ranking, *rules.bonuses]
    patterns += [it for bet in rules.side_bets for _, it in conditions_of(bet, *bet.lines)]
    kinds = [
        [deck],
        [deck + natural_makers * 20 + aces * 60],
        [deck + like(lowest) * 8],
        [deck + like([one]) * 40 for one in one_of_each],
        [deck + natural_makers * 2 + aces * 32],
        [deck + as_many(custom)] if custom else [],
        [deck + as_many(soft) + as_many(subtracting)] if soft and subtracting else [],
        [cards for pattern in patterns if (cards := _cards_for(pattern, deck)) not in ([], deck)],
    ]
    return [decks for decks in kinds if decks]


def _cards_for(pattern: Conditions, deck: list[Card]) -> list[Card]:
    one_suit = pattern.suit == "same" or pattern.same_suit
    suits = [Suit.SPADES] if one_suit else list(Suit)
    fitting = [card for card in deck if each_card_fits(pattern, card) and card.suit in suits]
    needed = [card for need in pattern.contains or () for card in fitting if fills(card, need)]
    return fitting + needed * (len(fitting) // len(needed) if needed else 0)


def cards_needed(choose: Choose, table: Table, call: Call, deck: Sequence[Card]) -> str:
    """Choose just the cards that a stacked shoe lacks for this call, so that none are left."""
    cards: list[Card] = []
    while True:
        try:
            call(table)
        except ShoeExhausted:
            is_endless = len(cards) >= _MOST_LOADED_CARDS
            cards.append(highest_card(table.rules) if is_endless else choose(deck))
            table = stack(table, cards[-1:])
            continue
        except Exception:
            pass  # The real call raises it again, where it is reported.
        return as_text(cards)


def choose_bets_at(choose: Choose, table: Table) -> list[Bet]:
    bankrolls = table.bankrolls if table.funds_checked else None
    return choose_bets(choose, table.rules, bankrolls, table.banker)


def choose_table(
    choose: Choose,
    rules: TableRules,
    *,
    may_stack: bool = True,
    bankers: bool,
    bets_to_last: int = 0,
) -> NewTable:
    """Choose a stacked or a seeded shoe, and deep, shallow or unchecked bankrolls."""
    stacked = may_stack and choose([True, True, True, False])
    shoe: dict[str, Any] = {"cards": ""} if stacked else {"seed": choose(range(1000))}
    banked = bankers and choose([False, True, rules.banker_chooses, rules.banker_chooses])
    banker = choose(PLAYERS[::-1]) if banked else None
    if not bets_to_last and choose(range(8)) == 7:
        return NewTable(rules, **shoe, banker=banker)
    players = [*PLAYERS[: choose(range(len(PLAYERS))) + 1], *([banker] if banker else [])]
    bankrolls = {
        player: _cover_for_a_bet(rules, is_banker=player == banker)
        * (bets_to_last or choose(_BANKROLLS_IN_BETS))
        for player in players
    }
    return NewTable(rules, **shoe, bankrolls=bankrolls, banker=banker)


def _cover_for_a_bet(rules: TableRules, *, is_banker: bool) -> Money:
    """The most that a bettor, or the banker, can lose on the smallest bet."""
    times = most_paid(rules) if is_banker else most_collected(rules)
    return smallest_bet(rules, rules.min_bet) * rules.boxes_per_bet * times


def choose_banker(choose: Choose, table: Table) -> Call:
    return call_of(pass_bank, choose([None, *table.bankrolls]))


def choose_top_up(choose: Choose, table: Table) -> Call:
    """Buy a player in for a few bets, at a table where no bet can be covered."""
    rules, banker = table.rules, table.banker
    bettor = next(player for player in PLAYERS if player != banker)
    player = bettor if banker is None else choose([bettor, banker])
    return call_of(buy_in, player, _cover_for_a_bet(rules, is_banker=player == banker) * 3)
