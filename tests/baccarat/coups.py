"""Short ways to deal a known coup."""

from cardrules import Shoe, baccarat
from tests.engine.helpers import spades


def coup(cards, bets=None, rules=baccarat.PUNTO_BANCO, **bankrolls):
    """Ranks alone, such as "9K7K", are spades. The bets are ann's."""
    shoe = Shoe.stacked(cards if " " in cards else spades(cards))
    table = baccarat.new_table(rules, shoe=shoe, bankrolls=bankrolls or None)
    return baccarat.deal(table, bets and {"ann": bets})
