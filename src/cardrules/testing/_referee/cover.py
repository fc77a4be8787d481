"""The referee's limits on stakes, which ensure that everyone can pay what they may lose."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from cardrules import Bet, Money, TableRules
from cardrules.testing._referee.model import OpenStake
from cardrules.testing._referee.scoring import multiple_of, ratio_of


def stakes_in(bet: Bet) -> list[OpenStake]:
    main = {bet.player: bet.amount, **bet.behind}
    stakes = [OpenStake(player, "main", amount) for player, amount in main.items()]
    return stakes + [OpenStake(bet.player, name, amount) for name, amount in bet.side.items()]


@lru_cache(maxsize=64)
def most_collected(rules: TableRules, wager: str = "main") -> int:
    """The most times that this wager can lose its stake."""
    collecting = rules.ranking if wager == "main" else ()
    return max([1, *(multiple_of(rules, entry) for entry in collecting)])


@lru_cache(maxsize=64)
def most_paid(rules: TableRules, wager: str = "main") -> Money:
    """The highest ratio that this wager can be paid."""
    if wager == "insurance":
        return rules.insurance_pays
    if wager == "main":
        classes = (entry for entry in (*rules.ranking, *rules.bonuses) if not entry.dealer_only)
        return max([rules.win_pays, *(ratio_of(rules, entry) for entry in classes)])
    bet = next(bet for bet in rules.side_bets if bet.name == wager)
    return max(line.pays for line in bet.lines) * (2 if bet.looks_at == "each_with_up_card" else 1)


def most_lost(
    rules: TableRules, banker: str | None, stakes: Sequence[OpenStake], player: str
) -> Money:
    """The most that these stakes can cost the player, beyond any that they have put down."""
    if player == banker:
        return sum((it.real + it.free) * most_paid(rules, it.wager) for it in stakes)
    own = (it for it in stakes if it.player == player)
    return sum(it.real * (most_collected(rules, it.wager) - 1) for it in own)


def stake_limits(
    rules: TableRules,
    bankrolls: Mapping[str, Money],
    banker: str | None,
    stakes: Sequence[OpenStake],
    player: str,
    wager: str = "main",
) -> dict[str, Money]:
    """The most that the player could add to this wager, and that any banker could take on.

    The open ``stakes`` have already left the ``bankrolls``.
    """
    spare = bankrolls[player] - most_lost(rules, banker, stakes, player)
    limits: dict[str, Money] = {player: _divided(spare, most_collected(rules, wager))}
    if banker is not None:
        bank = bankrolls[banker] - most_lost(rules, banker, stakes, banker)
        limits[banker] = _divided(bank, most_paid(rules, wager))
    return limits


def _divided(amount: Money, divisor: Money) -> Money:
    return amount if divisor == 1 else Fraction(amount, divisor)  # Fractions are slow.
