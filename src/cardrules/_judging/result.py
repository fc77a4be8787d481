"""The record of one settled wager."""

from attrs import frozen

from cardrules._rules.hand_class import HandClass
from cardrules._rules.side_bet import MAIN, PayLine
from cardrules._values.money import Money, format_money
from cardrules._values.outcome import Outcome, Reason
from cardrules._values.wording import printable


@frozen(slots=False, repr=False)
class Result:
    """How one bettor's wager ended. ``stake + net`` went back to the bankroll."""

    player: str
    box: int
    hand_index: int
    """0 for insurance and side bets."""
    wager: str
    """``"main"``, ``"insurance"``, or the name of a side bet or of a host's payment."""
    outcome: Outcome
    reason: Reason
    stake: Money
    """The bettor's own money on the wager."""
    net: Money
    free_stake: Money = 0
    """What the house had put up besides, for free doubles and splits."""
    hand_class: HandClass | None = None
    """The class whose ratio was paid, if any."""
    pay_lines: tuple[PayLine, ...] = ()
    """The lines of a side bet that were paid."""

    def __str__(self) -> str:
        wager = f"hand {self.hand_index + 1}" if self.wager == MAIN else self.wager
        paid = [self.hand_class] if self.hand_class else self.pay_lines
        why = ", ".join(entry.name for entry in paid) or self.reason
        return (
            f"{printable(self.player)}, box {self.box + 1}, {wager}: {self.outcome} "
            f"{'+' if self.net > 0 else ''}{format_money(self.net)} "
            f"on {format_money(self.stake)} ({why.replace('_', ' ')})"
        )

    def __repr__(self) -> str:
        return f"<Result {self}>"
