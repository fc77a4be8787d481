"""The cards, the relics and the dealers. All of it is data: change it, and play again."""

from typing import NamedTuple

from attrs import evolve

from cardrules import BLACKJACK, FIVE_CARD_CHARLIE, NATURAL, Card, CustomCard, TableRules

HERO = "You"
CHIPS = 40
BOUNTY = 12
UNDOS = 3
DROP_PRICE = 4
SMALLEST_DECK = 8  # A hand takes five cards at most, and two more if two are burnt.

CARD_PRICES = {
    CustomCard("JS:Ghost", points=0): 8,
    CustomCard("3C:Leech", points=-3): 10,
    CustomCard("7D:Coin", points=(1, 7)): 7,
    CustomCard("5D:Twins", points=(5, 10)): 4,
    CustomCard("KC:Mirror", points=(-10, 10)): 16,
    CustomCard("QS:Moon", points=(0, 11)): 14,
    CustomCard("JD:Jester", points=(2, 3, 4, 5, 6)): 10,
    CustomCard("KS:Giant", points=15): 2,
}


class Relic(NamedTuple):
    name: str
    price: int
    uses: int  # Against each dealer.
    does: str


RELICS = {
    "peek": Relic("Spyglass", 4, 4, "peek: see the dealer's hidden card"),
    "swap": Relic("Long Sleeve", 9, 2, "swap CARD: trade it for the dealer's up card"),
    "burn": Relic("Candle", 6, 2, "burn CARD: throw it out of your hand"),
}

RULES = evolve(
    BLACKJACK,
    custom_cards=tuple(CARD_PRICES),
    max_hand_cards=7,
    ranking=(NATURAL, evolve(FIVE_CARD_CHARLIE, pays=2)),
    max_hands=1,
    chip=1,
)


def cards(text: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, text.split()))


FIRST_DECK = cards("AH 2H 3H 4H 5H 6H 7H 8H 9H 10H QH KH")


class Dealer(NamedTuple):
    name: str
    habit: str
    stake: int
    purse: int  # Win this much to go on. What you lose does not refill it.
    deck: tuple[Card, ...]
    rules: TableRules = RULES


DEALERS = (
    Dealer(
        "The Deckhand",
        "has let a Giant into his deck, and often busts",
        stake=4,
        purse=16,
        deck=cards("2C 4C 5C 6C 6S 7C 8C 9C 10C QC KS:Giant"),
    ),
    Dealer(
        "The Widow",
        "keeps ghosts, and draws to 18",
        stake=8,
        purse=32,
        deck=cards("AS 3S 4S 6S 8S 9S 10S QS KS JS:Ghost JS:Ghost"),
        rules=evolve(RULES, dealer_stands_on=18),
    ),
    Dealer(
        "The Purser",
        "takes every tie",
        stake=12,
        purse=48,
        deck=cards("AD 3D 4D 8D 9D 10D QD KD 7D:Coin 7D:Coin 5D:Twins"),
        rules=evolve(RULES, ties="dealer"),
    ),
    Dealer(
        "The Captain",
        "draws to 19, and has the best of the shop",
        stake=30,
        purse=120,
        deck=cards("AC 4C 6C 9C 10C QC KC 3C:Leech KC:Mirror QS:Moon JD:Jester"),
        rules=evolve(RULES, dealer_stands_on=19),
    ),
)
