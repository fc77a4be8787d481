"""What some cards are worth, for a host that has cards and no table."""

from collections.abc import Iterable

from attrs import frozen

from cardrules._judging.deck import deck_of
from cardrules._judging.facts import after_card, best_pay, empty_hand, is_bust
from cardrules._rules.hand_class import HandClass
from cardrules._rules.scoring import total_in_words
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.cards import Card, to_cards
from cardrules._values.errors import InvalidRules
from cardrules._values.money import whole_number
from cardrules._values.wording import quoted


@frozen(slots=False)
class Score:
    """What cards are worth as a player's hand that has not doubled or split."""

    total: int
    soft: bool
    """A card with two values counts its higher one."""
    bust: bool
    hand_class: HandClass | None
    """The class or bonus by which the hand would be paid if it won."""


def score(rules: TableRules, cards: str | Iterable[Card | str]) -> Score:
    """Add up cards, such as ``"AS 6H"`` or a hand's ``cards``, by these rules."""
    deck = deck_of(require_rules(rules))
    facts = empty_hand(rules)
    for card in deck.cards_of(deck.checked_codes(to_cards(cards))):
        facts = after_card(rules, facts, card)
    _, hand_class = best_pay(rules, facts)
    return Score(facts.score.total, facts.score.soft, is_bust(rules, facts), hand_class)


def format_total(rules: TableRules, total: int) -> str:
    """A total as people see it: ``"17"``, or where cards count halves, ``"7½"`` for 15."""
    if (points := whole_number(total)) is None:
        raise InvalidRules("invalid_field", f"{quoted(total)} is not a total: pass a hand's total")
    return total_in_words(require_rules(rules), points)
