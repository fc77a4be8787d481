"""The referee's own reading of a baccarat coup: who draws, who wins, and which line is paid."""

from typing import NamedTuple

from cardrules.baccarat import BaccaratRules, CoupLine, PayTable
from cardrules.testing._referee.scoring import Cards, Conditions, fits


class Coup(NamedTuple):
    rules: BaccaratRules
    groups: dict[str, Cards]
    """Each hand's cards by its name, and under "all" every card as it was dealt."""
    winner: str | None
    margin: int

    def meets(self, group: str, wanted: Conditions) -> bool:
        cards = self.groups[group][: wanted.first]
        return (
            len(cards) >= (wanted.first or 0)
            and fits(wanted, cards, total_of(self.rules, cards))
            and wanted.natural in (None, is_natural(self.rules, cards))
        )

    def checks_of(self, wager: PayTable, line: CoupLine) -> list[bool]:
        """Whether each part of the line holds."""
        return [
            line.winner in (None, self.winner or "tie"),
            line.wins_by is None or self.margin in line.wins_by,
            *(self.meets(*asked) for asked in conditions_of(wager, line)),
        ]

    def paid_line(self, wager: PayTable) -> CoupLine | None:
        best_first = sorted(wager.lines, key=lambda line: -line.pays)
        return next((line for line in best_first if all(self.checks_of(wager, line))), None)


def conditions_of(wager: PayTable, line: CoupLine) -> list[tuple[str, Conditions]]:
    return [(wager.looks_at, line), *((also.looks_at, also) for also in line.also)]


def total_of(rules: BaccaratRules, cards: Cards) -> int:
    points = sum(rules.points[card.rank] for card in cards)
    return points if rules.totals_wrap_at is None else points % rules.totals_wrap_at


def is_natural(rules: BaccaratRules, cards: Cards) -> bool:
    return len(cards) == rules.cards_dealt and total_of(rules, cards) in rules.naturals


def coup_of(rules: BaccaratRules, shoe: Cards) -> Coup:
    """The coup that is dealt from the top of these cards."""
    dealt = 2 * rules.cards_dealt
    player, banker, rest = [*shoe[0:dealt:2]], [*shoe[1:dealt:2]], iter(shoe[dealt:])
    if not (is_natural(rules, player) or is_natural(rules, banker)):
        banker_draws = total_of(rules, banker) in rules.banker_draws_on
        if total_of(rules, player) in rules.player_draws_on:
            player.append(next(rest))
            against = rules.banker_draws_against.get(total_of(rules, banker), ())
            banker_draws = rules.points[player[-1].rank] in against
        if banker_draws:
            banker.append(next(rest))
    first, second = rules.hands
    groups = {first: player, second: banker, "all": shoe[: len(player) + len(banker)]}
    lead = total_of(rules, player) - total_of(rules, banker)
    return Coup(rules, groups, first if lead > 0 else second if lead else None, abs(lead))
