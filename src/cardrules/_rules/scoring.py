"""What cards add up to."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple


class RunningTotal(NamedTuple):
    """A total in which a card with two values counts high while that does not bust."""

    hard: int = 0
    raises: int = 1
    """A bit set: bit n is on if counting some cards high adds n and stays within the target."""

    @property
    def total(self) -> int:
        return self.hard + self.raises.bit_length() - 1

    @property
    def soft(self) -> bool:
        return self.raises > 1

    def plus(self, points: tuple[int, ...], target: int) -> "RunningTotal":
        hard = self.hard + points[0]
        raises = self.raises | self.raises << (points[-1] - points[0])
        room = max(target - hard, 0)
        return RunningTotal(hard, raises & ((2 << room) - 1))


def score_of(points: Iterable[tuple[int, ...]], target: int) -> RunningTotal:
    score = RunningTotal()
    for card_points in points:
        score = score.plus(card_points, target)
    return score


@lru_cache(maxsize=32)
def possible_hands(points: frozenset[tuple[int, ...]], target: int) -> frozenset[tuple[int, int]]:
    """Each (number of cards, total) that such cards can make without busting."""
    # For each hard total, its scores and a bit set of the numbers of cards that make them.
    by_hard: list[dict[RunningTotal, int]] = [{RunningTotal(): 1}, *({} for _ in range(target))]
    counts_by_total = [0] * (target + 1)
    for scores in by_hard:
        for score, counts in scores.items():
            counts_by_total[score.total] |= counts
            for card in points:
                if (after := score.plus(card, target)).hard <= target:
                    reached = by_hard[after.hard]
                    reached[after] = reached.get(after, 0) | counts << 1
    return frozenset(
        (count, total)
        for total, counts in enumerate(counts_by_total)
        for count in range(counts.bit_length())
        if counts >> count & 1
    )
