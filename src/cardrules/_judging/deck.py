"""The shoe that a set of rules deals from."""

from functools import lru_cache

from cardrules._rules.table_rules import TableRules
from cardrules._shoe.deck import Deck, build_deck


@lru_cache(maxsize=128)
def deck_of(rules: TableRules) -> Deck:
    return build_deck(
        rules.ranks,
        {each.card: each.copies for each in rules.custom_cards},
        decks=rules.decks,
        burn=rules.burn_cards,
        penetration=rules.penetration,
    )
