import os
import subprocess
import sys
from collections import Counter
from hashlib import blake2b
from itertools import count, islice, permutations

import pytest
from attrs import evolve

from cardrules import Card, Rank, Suit, change_rules, deal, events, new_table, play
from cardrules._shoe.shuffle import draw_from
from tests.engine.helpers import blackjack

ONE_DECK = [Card(rank, suit) for rank in Rank for suit in Suit]
OPEN = blackjack(dealer_up_cards=2, penetration=1)


def documented_draws(tagged_seed, cards, shuffle=0, refill=0, infinite=False):
    """docs/reference/shuffle.md, written out again."""
    key = blake2b(tagged_seed, digest_size=32, person=b"cardrules seed").digest()
    pool = sorted(cards, key=ONE_DECK.index)
    for block in count():
        label = shuffle.to_bytes(8, "little") + block.to_bytes(8, "little") + bytes([refill])
        digest = blake2b(label, key=key).digest()
        for word in (int.from_bytes(digest[at : at + 8], "little") for at in range(0, 64, 8)):
            if not pool:
                return
            if word < 2**64 - 2**64 % len(pool):
                yield pool[word % len(pool)]
                if not infinite:
                    pool[word % len(pool)] = pool[-1]
                    pool.pop()


def rounds_of(table):
    """The cards of each round, at a table where all are dealt face up."""
    while True:
        table = deal(table, 10)
        while table.turn:
            table = play(table, "stand")
        dealt = events.CardDealt | events.DealerCardDealt
        yield [event.card for event in table.events if isinstance(event, dealt)]


def cards_of(table, number):
    return list(islice((card for cards in rounds_of(table) for card in cards), number))


# A seed deals the same cards in every release, so these never change.
VECTORS = [
    (0, b"int:0", "8D KH AH 6C JH 9S 9C 5H 9C 9D 6S 5S"),
    (7, b"int:7", "JH 9S 9C 2S 6D 2C KD AC 5H 6C 3S 8H"),
    (-255, b"int:-ff", "2S 9H QS 7C 2C 5H 8C 10D KS 9D 4S QS"),
    (2**64, b"int:10000000000000000", "5H 4D 9S 5H 10C JH 10C 3D 2C 2D QD 6H"),
    ("7", b"str:7", "AC 9C 9D 10C 7C 2C JC 5H 4H 6H KD 2D"),
    ("é", b"str:\xc3\xa9", "KH 10H KH 6S 5H 3S JD 3H 8C AH KD 6S"),
    (b"7", b"bytes:7", "5D QD 2C JS 10C 2C 7C 4C 7D KS 3D 8S"),
]


@pytest.mark.parametrize("seed, tagged, cards", VECTORS)
def test_the_vectors_and_a_whole_shoe_by_the_documented_algorithm(seed, tagged, cards):
    dealt = cards_of(new_table(OPEN, seed=seed), 312)
    assert " ".join(map(str, dealt[:12])) == cards
    assert dealt == list(documented_draws(tagged, ONE_DECK * 6))


def test_each_shuffle_has_its_own_stream_and_burns_first():
    rules = evolve(OPEN, penetration=0, burn_cards=3)
    for shuffle, cards in enumerate(islice(rounds_of(new_table(rules, seed=1)), 20)):
        assert cards == list(documented_draws(b"int:1", ONE_DECK * 6, shuffle))[3 : 3 + len(cards)]


def test_new_rules_take_the_next_shuffle():
    table = change_rules(new_table(blackjack(), seed=1), evolve(OPEN, decks=1))
    assert cards_of(table, 52) == list(documented_draws(b"int:1", ONE_DECK, shuffle=1))


def test_an_infinite_deck():
    table = new_table(evolve(OPEN, decks=None, burn_cards=2), seed=1)
    for shuffle, cards in enumerate(islice(rounds_of(table), 20)):
        draws = documented_draws(b"int:1", ONE_DECK, shuffle, infinite=True)
        assert cards == list(islice(draws, len(cards)))


def test_a_mid_round_reshuffle_draws_from_the_discards():
    discards = []
    for cards in rounds_of(new_table(evolve(OPEN, decks=1), seed=1)):
        if len(discards) + len(cards) > 52:
            refill = list(documented_draws(b"int:1", discards, refill=1))
            assert cards[52 - len(discards) :] == refill[: len(discards) + len(cards) - 52]
            break
        discards += cards
    assert len(discards) < 52


def test_only_the_words_that_would_bias_a_draw_are_skipped():
    # 2**64 is 1 more than a multiple of 3, so the very last word has no partners.
    assert draw_from(bytearray(b"abc"), (2**64 - 1, 2**64 - 2), replace=True) == b"c"
    assert draw_from(bytearray(b"abcd"), (2**64 - 1,), replace=True) == b"d"


@pytest.mark.parametrize("hash_seed", ["0", "1", "4242"])
def test_the_same_cards_under_any_hash_seed(hash_seed):
    program = (
        "from cardrules import TableRules, deal, new_table;"
        "print(*deal(new_table(TableRules(), seed='ann'), 1).boxes[0].hands[0].cards)"
    )
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    first, _, second = islice(documented_draws(b"str:ann", ONE_DECK * 6), 3)
    assert printed.split() == [str(first), str(second)]


def test_without_a_seed_tables_differ():
    assert cards_of(new_table(OPEN), 40) != cards_of(new_table(OPEN), 40)


def chi_squared(counts, cells):
    expected = counts.total() / len(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells)


def test_every_order_of_a_small_shoe_is_equally_likely():
    rules = evolve(OPEN, decks=1, ranks="9 10 J Q K", ranking=(), penetration=0)
    orders = Counter(
        tuple(card.rank for card in cards)
        for cards in islice(rounds_of(new_table(rules, seed="uniform")), 12_000)
    )
    # The 0.1% and 99.9% points for 119 degrees of freedom.
    assert 77 < chi_squared(orders, list(permutations(rules.ranks, 4))) < 172


def test_every_card_is_equally_likely_to_come_first_across_seeds():
    firsts = Counter(cards_of(new_table(OPEN, seed=seed), 1)[0] for seed in range(5200))
    # The 0.1% and 99.9% points for 51 degrees of freedom.
    assert 25 < chi_squared(firsts, ONE_DECK) < 88


def test_a_seed_may_hold_a_lone_surrogate():
    one, other = (new_table(OPEN, seed=seed).shoe for seed in ("\ud800", "\ud801"))
    assert one != other
