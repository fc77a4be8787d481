"""The dealer's hand: what follows from its face-up cards, when to draw, and how it ends."""

from typing import NamedTuple

from cardrules._judging.facts import (
    Facts,
    after_card,
    empty_hand,
    is_bust,
    is_natural,
    takes_no_more,
    tier,
)
from cardrules._rules.hand_class import NATURAL
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import Card, Rank, Suit


class Showing(NamedTuple):
    """What the dealer's face-up cards mean for the round."""

    ace_up: bool
    natural_seen: bool
    natural_possible: bool
    peek_due: bool
    offers_early_surrender: bool
    offers_insurance: bool

    @property
    def natural_known(self) -> bool:
        """Whether a natural would be found before the players play."""
        return self.natural_seen or self.peek_due

    def without_a_natural(self) -> "Showing":
        """The same for a hand that an effect has changed, which is never a natural."""
        return Showing(self.ace_up, *[False] * (len(self) - 1))


class Ending(NamedTuple):
    """All that a verdict may know of the dealer's last hand.

    The analyser prices hands with one ending as one. A rule that needs to know more adds it here,
    and the analyser then tells those hands apart by itself.
    """

    tier: int
    bust: bool
    total: int
    """It is 0 for a bust, unless a rule names that total."""
    natural: bool


def ending(rules: TableRules, facts: Facts) -> Ending:
    total, bust = facts.score.total, is_bust(rules, facts)
    named = not bust or total == rules.dealer_pushes_on
    return Ending(tier(rules, facts), bust, total if named else 0, is_natural(rules, facts))


def cards_dealt_to_dealer(rules: TableRules) -> int:
    """How many cards the dealer has while the players play."""
    return 1 if rules.hole_card == "none" else 2


def offers_early_surrender(rules: TableRules, peek_due: bool) -> bool:
    return peek_due and rules.surrender == "early"


def showing(rules: TableRules, up_cards: tuple[Card, ...]) -> Showing:
    facts = empty_hand(rules, dealer=True)
    for card in up_cards:
        facts = after_card(rules, facts, card)
    ace_up = any(card.rank is Rank.ACE for card in up_cards)
    natural_seen = is_natural(rules, facts)
    if len(up_cards) == 1:
        seconds = [Card(rank, Suit.SPADES) for rank in set(rules.ranks)]
        seconds += [each.card for each in rules.custom_cards]
        possible = any(is_natural(rules, after_card(rules, facts, card)) for card in seconds)
    else:
        possible = natural_seen if up_cards else NATURAL in rules.ranking
    peeks = rules.hole_card == "peek" or (rules.hole_card == "peek_ace" and ace_up)
    peek_due = possible and peeks and not natural_seen
    return Showing(
        ace_up=ace_up,
        natural_seen=natural_seen,
        natural_possible=possible,
        peek_due=peek_due,
        offers_early_surrender=offers_early_surrender(rules, peek_due),
        offers_insurance=possible and ace_up and rules.insurance and not natural_seen,
    )


def dealer_draws(rules: TableRules, facts: Facts) -> bool:
    total = facts.score.total
    if facts.card_count < rules.cards_dealt:
        return True
    if takes_no_more(rules, facts):
        return False
    if total == rules.dealer_stands_on:
        return facts.score.soft and rules.dealer_hits_soft_17
    return total < rules.dealer_stands_on
