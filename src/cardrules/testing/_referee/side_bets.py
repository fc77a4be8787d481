"""The referee's reading of a side bet: the cards that it looks at, and the lines that match."""

from typing import NamedTuple

from cardrules import PayLine, SideBet, TableRules
from cardrules.testing._referee.model import RefereedHand
from cardrules.testing._referee.scoring import Cards, Conditions, meets

AFTER_PLAY = {"first_three", "final_hand"}


class SideCards(NamedTuple):
    first_cards: Cards
    first_hand: RefereedHand
    dealer: Cards
    dealer_natural: bool


def conditions_of(bet: SideBet, *lines: PayLine) -> list[tuple[str, Conditions]]:
    """The conditions of these lines, each with the group of cards that it is on."""
    own: list[tuple[str, Conditions]] = [(bet.looks_at, line) for line in lines]
    return own + [(also.looks_at, also) for line in lines for also in line.also]


def groups_in(bet: SideBet) -> set[str]:
    return {group for group, _ in conditions_of(bet, *bet.lines)}


def holds(
    rules: TableRules, group: str, wanted: Conditions, seen: SideCards, which: int = 0
) -> bool:
    """``which`` chooses the box's card for ``each_with_up_card``."""
    first, up_card = seen.first_cards, seen.dealer[:1]
    if group == "final_hand":
        return meets(rules, wanted, seen.first_hand.cards, seen.first_hand.is_natural(rules))
    if group == "dealer_hand":
        return meets(rules, wanted, seen.dealer, seen.dealer_natural)
    as_dealt = {
        "first_two": first[:2],
        "first_three": first[:3],
        "up_card": up_card,
        "first_two_and_up_card": [*first[:2], *up_card],
        "each_with_up_card": [*first[which : which + 1], *up_card],
    }
    return meets(rules, wanted, as_dealt[group])


def paid_lines(rules: TableRules, bet: SideBet, seen: SideCards) -> tuple[PayLine, ...]:
    """The best line that matches, or for ``each_with_up_card`` the best for each card."""
    matches = (
        [
            line
            for line in bet.lines
            if line.dealer_natural in (None, seen.dealer_natural)
            and all(holds(rules, *asked, seen, which) for asked in conditions_of(bet, line))
        ]
        for which in range(2 if bet.looks_at == "each_with_up_card" else 1)
    )
    return tuple(max(matched, key=lambda line: line.pays) for matched in matches if matched)
