"""The arithmetic of stakes.

The simulator compiles these functions into its kernel, where money is whole numbers and a verdict
is an index. So they use arithmetic alone, and call nothing of ours.
"""

from typing import TypeVar

from cardrules._values.money import Money

Amount = TypeVar("Amount", int, Money)
V = TypeVar("V")


def matching_stake(real: Amount, free: Amount, house_pays: bool) -> tuple[Amount, Amount]:
    """The real and free money that a double or a split adds to a stake."""
    return (0, real + free) if house_pays else (real + free, 0)


def net_result(
    real: Amount, free: Amount, per_real: Amount, per_free: Amount, chip: Amount
) -> Amount:
    """What a stake wins or loses at a verdict's ratios, rounded down to a chip that is not 0."""
    net = real * per_real
    if free:
        net += free * per_free
    return net - net % chip if chip else net


def under_cap(lost: V, spared: V, real: Amount, allowance: Amount) -> tuple[V, Amount, Amount]:
    """Settle a loss that may take only ``allowance`` more of the bettor's opening bet.

    Returns the verdict, the part of the stake that it applies to, and the allowance that is left.
    """
    charged = min(real, allowance)
    return lost if allowance else spared, charged, allowance - charged
