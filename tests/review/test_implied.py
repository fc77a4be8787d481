"""What the review infers from conditions holds for the cards that the engine matches to them."""

from contextlib import suppress
from itertools import permutations
from random import Random

import pytest

from cardrules import BLACKJACK, Card, InvalidRules, PayLine, SideBet
from cardrules._judging.side_bets import SideBetCards, side_verdict
from cardrules._review.implied import Span, implied
from cardrules.presets import BAN_LUCK, SEVENTEEN_AND_FOUR

CHOICES = {
    **dict.fromkeys(["min_cards", "max_cards"], (2, 3)),
    **dict.fromkeys(["total", "min_total", "max_total"], (2, 11, 12, 13, 21, 22, 23)),
    **dict.fromkeys(["ranks", "only_ranks"], ("A K", "A A", "A 2", "K K 2")),
    **dict.fromkeys(["same_rank", "same_suit", "same_colour", "straight"], (True, False)),
    **dict.fromkeys(["soft", "bust", "natural", "aces_low"], (True, False)),
    "contains": ("A", "AS", "A AS", "K 2"),
    "suit": ("same", "hearts"),
    "colour": ("red", "black"),
}
CARDS = [Card(rank, suit) for rank in "A2K" for suit in "SHD"]


def random_lines(random):
    for _ in range(150):
        keys = random.sample(list(CHOICES), random.randint(1, 3))
        with suppress(InvalidRules):
            yield PayLine(name="line", pays=1, **{key: random.choice(CHOICES[key]) for key in keys})


@pytest.mark.parametrize("rules", [BLACKJACK, BAN_LUCK, SEVENTEEN_AND_FOUR], ids=lambda r: r.name)
def test_no_hand_refutes_an_inference(rules):
    random = Random(rules.name)
    hands = {tuple(random.choices(CARDS, k=random.randint(1, 4))) for _ in range(150)}

    def hands_of(line):
        bet = SideBet(name="bet", looks_at="final_hand", lines=[line])
        seen = {hand: SideBetCards(final_hand=hand, final_hand_natural=True) for hand in hands}
        return {hand for hand in hands if side_verdict(rules, bet, seen[hand]).pay_lines}

    lines = [(implied(rules, line, Span()), hands_of(line)) for line in random_lines(random)]
    impossible = [held for cards, held in lines if cards.is_impossible]
    inferred = [
        (a, b) for (one, a), (other, b) in permutations(lines, 2) if a and one.implies(other)
    ]
    assert impossible
    assert not any(impossible)
    assert len(inferred) > 100
    assert all(narrow <= wide for narrow, wide in inferred)
