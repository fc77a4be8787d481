"""Searching for a baccarat coup that is paid by a given line."""

from collections import Counter
from random import Random

from cardrules import Card
from cardrules.baccarat import BaccaratRules, CoupLine, PayTable
from cardrules.testing._referee.coups import Coup, conditions_of, coup_of, total_of
from cardrules.testing._referee.scoring import (
    Cards,
    each_card_fits,
    fills,
    likenesses,
    standard_cards,
)

_MOST_TRIES = 20_000
_TRIES_FROM_ONE_START = 1000
_CHANCE_OF_A_STEP_BACK = 0.05


def winning_coup(rules: BaccaratRules, wager: PayTable, line: CoupLine) -> Cards | None:
    """Change a card or two at a time, mostly keeping the changes that come no further from it."""
    random, deck = Random(0), standard_cards(rules.ranks)
    shoe = Counter(deck * (rules.decks or rules.most_cards))
    for number in range(_MOST_TRIES):
        if number % _TRIES_FROM_ONE_START == 0:
            cards, distance = random.choices(deck, k=rules.most_cards), float("inf")
        coup = coup_of(rules, tried := _changed(cards, deck, random))
        found = _distance(coup, wager, line) + (Counter(coup.groups["all"]) - shoe).total()
        if not found:
            return coup.groups["all"]
        if found <= distance or random.random() < _CHANCE_OF_A_STEP_BACK ** (found - distance):
            cards, distance = tried, found
    return None


def _changed(cards: list[Card], deck: list[Card], random: Random) -> list[Card]:
    changed, places = cards.copy(), random.sample(range(len(cards)), 2)
    if random.random() < 0.2:
        changed[places[0]], changed[places[1]] = cards[places[1]], cards[places[0]]
        return changed
    for place in places[: random.randint(1, 2)]:
        # A card of the coup, or one of its suit, is likelier to fit than any other.
        suited = [card for card in deck if card.suit is cards[place].suit]
        changed[place] = random.choice(random.choice([deck, suited, cards]))
    return changed


def _distance(coup: Coup, wager: PayTable, line: CoupLine) -> int:
    """Roughly how many things must change for the line to be paid."""
    distance = coup.checks_of(wager, line).count(False)
    if not distance:
        return coup.paid_line(wager) != line
    for group, wanted in conditions_of(wager, line):
        cards = coup.groups[group][: wanted.first]
        needs = Counter([*(wanted.contains or ()), *(wanted.ranks or ())])
        distance += sum(
            max(n - sum(fills(it, need) for it in cards), 0) for need, n in needs.items()
        )
        distance += sum(not each_card_fits(wanted, card) for card in cards)
        distance += sum(len(found) - 1 for same, found in likenesses(wanted, cards) if same)
        distance += 3 * max(wanted.card_counts[0] - len(cards), 0)
        distance += not wanted.allows_total(total_of(coup.rules, cards))
    return distance
