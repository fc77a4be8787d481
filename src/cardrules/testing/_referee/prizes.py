"""What a table's rules offer to pay, and which of those a result was paid."""

from typing import NamedTuple

from cardrules import HandClass, Outcome, PayLine, Result, TableRules
from cardrules.testing._referee.model import Settlement


class Prize(NamedTuple):
    """A hand class on the main wager, a side bet's pay line, or insurance, which has no entry."""

    wager: str
    entry: HandClass | PayLine | None


INSURANCE = Prize("insurance", None)


def prizes_of(rules: TableRules) -> list[Prize]:
    classes = *rules.ranking, *rules.bonuses
    prizes = [Prize("main", entry) for entry in classes if not entry.dealer_only]
    prizes += [Prize(bet.name, line) for bet in rules.side_bets for line in bet.lines]
    return [*prizes, INSURANCE] if rules.insurance else prizes


def prizes_in(result: Result | Settlement) -> list[Prize]:
    if result.outcome is not Outcome.WIN and not result.pay_lines:
        return []
    if result.wager == INSURANCE.wager:
        return [INSURANCE]
    return [Prize(result.wager, entry) for entry in (result.hand_class, *result.pay_lines) if entry]
