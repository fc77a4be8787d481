"""How a wager ended, and why."""

from enum import StrEnum
from fractions import Fraction


class Outcome(StrEnum):
    """How a wager ended, for the bettor."""

    WIN = "win"
    LOSE = "lose"
    PUSH = "push"
    SURRENDER = "surrender"
    VOID = "void"


def outcome_of(gain: int | Fraction) -> Outcome:
    return Outcome.WIN if gain > 0 else Outcome.LOSE if gain else Outcome.PUSH


class Reason(StrEnum):
    """Why a wager ended as it did. The codes are stable, and more may be added."""

    BUST = "bust"
    """The hand went over the target."""
    DEALER_BUST = "dealer_bust"
    """The dealer went over the target."""
    DEALER_PUSHES = "dealer_pushes"
    """The dealer bust on the total that pushes."""
    HIGHER_TOTAL = "higher_total"
    """The hand's total beat the dealer's."""
    LOWER_TOTAL = "lower_total"
    """The dealer's total beat the hand's."""
    TIE = "tie"
    """The same total or the same class; the outcome says who takes a tie."""
    HAND_CLASS = "hand_class"
    """The hand won by its class, such as a natural."""
    DEALER_CLASS = "dealer_class"
    """The dealer won by a class other than a natural."""
    DEALER_NATURAL = "dealer_natural"
    """The dealer had a natural, which beats a hand and pays insurance."""
    NO_DEALER_NATURAL = "no_dealer_natural"
    """Insurance lost."""
    ORIGINAL_BET_ONLY = "original_bet_only"
    """The dealer's natural had already taken the opening bet, so this stake came back."""
    SURRENDERED = "surrendered"
    """The owner gave the hand up."""
    PAY_LINE = "pay_line"
    """A side bet matched its pay table."""
    NO_PAY_LINE = "no_pay_line"
    """A side bet matched nothing."""
    SHOE_EMPTY = "shoe_empty"
    """The cards ran out and the round was void."""
    PAYMENT = "payment"
    """The host paid or collected this with a ``Pay`` effect. The cards had no part in it."""
