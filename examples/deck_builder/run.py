"""One run of the game. Like a table, it is a frozen value and each move returns the next."""

from collections.abc import Callable
from random import Random

from attrs import evolve, frozen

from cardrules import (
    Card,
    CustomCard,
    Shoe,
    ShoeExhausted,
    Table,
    apply,
    buy_in,
    change_rules,
    deal,
    new_table,
    play,
    stack,
    withdraw,
)
from cardrules.effects import DealerCard, Discard, Effect, HandCard, Reveal, Swap

from . import world
from .world import CARD_PRICES, DEALERS, HERO, RELICS, Dealer


class Refused(Exception):
    """A move that the game forbids. The table has its own errors."""


@frozen
class Run:
    seed: str
    table: Table  # Its bankroll is the hero's chips: both life and money.
    deck: tuple[Card, ...] = world.FIRST_DECK
    relics: tuple[str, ...] = ()
    used: tuple[str, ...] = ()  # Each use of a relic against this dealer.
    level: int = 0
    won: int = 0  # From this dealer.
    shop: tuple[str, ...] | None = None  # What is on sale, until the next deal.
    pile: tuple[Card, ...] = ()
    dealers_pile: tuple[Card, ...] = ()

    @property
    def dealer(self) -> Dealer:
        return DEALERS[self.level]

    @property
    def chips(self) -> int:
        return int(self.table.bankrolls[HERO])

    @property
    def is_won(self) -> bool:
        return self.level == len(DEALERS)

    @property
    def is_lost(self) -> bool:
        return self.table.turn is None and self.chips == 0

    def uses_left(self, relic: str) -> int:
        return RELICS[relic].uses - self.used.count(relic) if relic in self.relics else 0


CUSTOM_CARDS: dict[str, CustomCard] = {str(each.card.label): each for each in CARD_PRICES}


def start(seed: str) -> Run:
    table = new_table(DEALERS[0].rules, shoe=Shoe.stacked(), bankrolls={HERO: world.CHIPS})
    return _with_a_shop(Run(seed, table))


def deal_a_hand(run: Run) -> Run:
    """Both decks are shuffled for every hand. Chips that do not cover the stake all go in."""
    luck = Random(f"{run.seed} {run.table.step}")
    mine, theirs = (tuple(luck.sample(deck, len(deck))) for deck in (run.deck, run.dealer.deck))
    stake = min(run.dealer.stake, run.chips)
    table = change_rules(run.table, run.dealer.rules)
    run = evolve(run, table=table, pile=mine, dealers_pile=theirs, shop=None)
    return _at_the_table(run, lambda table: deal(table, stake))


def act(run: Run, action: str) -> Run:
    return _at_the_table(run, lambda table: play(table, action))


def use(run: Run, relic: str, index: int = 0) -> Run:
    if not run.uses_left(relic):
        lack = "is spent until the next dealer" if relic in run.relics else "is sold in the shop"
        raise Refused(f"The {RELICS[relic].name} {lack}.")
    mine = HandCard(box=0, hand_index=0, index=index)
    effects: dict[str, Effect] = {
        "peek": Reveal(DealerCard(1), to=HERO),
        "swap": Swap(mine, DealerCard(0)),
        "burn": Discard(mine),
    }
    run = evolve(run, used=(*run.used, relic))
    return _at_the_table(run, lambda table: apply(table, effects[relic]))


def _at_the_table(run: Run, call: Callable[[Table], Table]) -> Run:
    """The shoe is empty. Whenever it wants a card, it gets the top one of that side's pile."""
    table, piles = run.table, {"box": list(run.pile), "dealer": list(run.dealers_pile)}
    while True:
        try:
            table = call(table)
            break
        except ShoeExhausted as short:
            table = stack(table, [piles[short.details["to"]].pop()])
    return evolve(run, table=table, pile=tuple(piles["box"]), dealers_pile=tuple(piles["dealer"]))


def after_the_hand(run: Run) -> Run:
    won = run.won + max(int(run.table.results[0].net), 0)
    if won < run.dealer.purse:
        return evolve(run, won=won)
    table = buy_in(run.table, HERO, world.BOUNTY)
    return _with_a_shop(evolve(run, table=table, level=run.level + 1, won=0, used=()))


def _with_a_shop(run: Run) -> Run:
    on_sale = Random(f"{run.seed} shop {run.level}").sample(list(CUSTOM_CARDS), 3)
    return evolve(run, shop=(*on_sale, *(each for each in RELICS if each not in run.relics)))


def price(item: str) -> int:
    return RELICS[item].price if item in RELICS else CARD_PRICES[CUSTOM_CARDS[item]]


def buy(run: Run, item: str) -> Run:
    unsold = tuple(each for each in run.shop or () if each != item)
    run = evolve(_paying(run, price(item)), shop=unsold)
    if item in RELICS:
        return evolve(run, relics=(*run.relics, item))
    return evolve(run, deck=(*run.deck, CUSTOM_CARDS[item].card))


def drop(run: Run, index: int) -> Run:
    if len(run.deck) <= world.SMALLEST_DECK:
        raise Refused(f"A deck needs {world.SMALLEST_DECK} cards.")
    return evolve(_paying(run, world.DROP_PRICE), deck=run.deck[:index] + run.deck[index + 1 :])


def _paying(run: Run, chips: int) -> Run:
    if chips >= run.chips:
        raise Refused(f"That costs {chips}, and you must keep a chip to play with.")
    return evolve(run, table=withdraw(run.table, HERO, chips))
