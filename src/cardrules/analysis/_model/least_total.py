"""What cards count at the least, where an ace's value depends on the size of the hand."""

from cardrules._judging.facts import Facts
from cardrules._rules.scoring import cards_until_aces_settle, points_in_hand
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import Rank


def least_total(rules: TableRules, facts: Facts) -> int:
    """Return the least that a hand's present cards can come to count as it draws."""
    if (apart := facts.aces_apart) is None:
        return facts.score.hard
    later = range(facts.card_count + 1, cards_until_aces_settle(rules) + 1)
    ace = min(points_in_hand(rules, Rank.ACE, cards)[0] for cards in later)
    return apart.others.hard + apart.aces * ace
