from itertools import product

import pytest
from attrs import evolve

from cardrules import (
    BLACKJACK,
    Card,
    InvalidRecord,
    InvalidRules,
    Record,
    Shoe,
    change_rules,
    dumps,
    events,
    fair,
    loads,
    new_table,
    record_of,
    reseed,
)
from cardrules._engine.state import revision
from cardrules.presets import PRESETS, SNACKJACK
from tests.fair.hosts import SEED, SEEDS, honest, rounds

SHOE = evolve(BLACKJACK, decks=1, penetration="3/4", burn_cards=2)
RECORDS = honest(SHOE, 12)


def fault(records, **changes):
    with pytest.raises(InvalidRecord) as raised:
        fair.verify(records, **SEEDS | changes)
    error = raised.value
    if number := error.details["round"]:
        assert error.message.startswith(f"round {number}: ")
    return error


def found(records, **changes):
    error = fault(records, **changes)
    return error.code, error.details["round"]


def records_of(tables):
    return [record_of(table) for table in tables]


def test_the_commitment_is_sha_256():
    abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"  # FIPS 180's example
    assert fair.commitment("abc") == fair.commitment(b"abc") == abc


# Each message was written out from docs/fair.md, and hashed by `printf MESSAGE | sha256sum`.
VECTORS = {
    # cardrules-fair-1:6:secret,
    "3249f6d6915bbd45c370c6e973d343871eab09ffcb7164d56b3bec616fc5b5bf": ["secret"],
    # cardrules-fair-1:6:secret,0:,
    "50795b08408a9d55818279c2a41738aa83469070a75012b9aa88627a1c161b8f": ["secret", ""],
    # cardrules-fair-1:6:secret,3:ann,4:Zoë,
    "13684b8abc58d4e23e222036c0a38a7cb35cded7e250d2a175708eb2e2e9aa28": [b"secret", "ann", "Zoë"],
    # cardrules-fair-1:6:secret,12:0123456789ab,
    "bff0124c57ff76642b3b7bcce3cda2fa9b867ca212548d3738d680a67258ad5d": ["secret", "0123456789ab"],
    # cardrules-fair-1:2:\x00\xff,1:,,
    "78cee7dadb3402cc8889878d72a141b68d268a0a4989db86edc13f5340cd28f4": [b"\x00\xff", ","],
}


@pytest.mark.parametrize(("combined", "seeds"), VECTORS.items())
def test_combine_is_as_the_manual_says(combined, seeds):
    assert fair.combine(seeds[0], iter(seeds[1:])) == combined


def test_no_two_lists_of_seeds_combine_alike():
    pieces = ["", "a", "aa", ",", ":", "1", "0:,", "1:a", "a,1:a"]
    lists = [seeds for length in (1, 2, 3) for seeds in product(pieces, repeat=length)]
    assert len({fair.combine(seeds[0], seeds[1:]) for seeds in lists}) == len(lists)


@pytest.mark.parametrize(
    ("server_seed", "client_seeds"),
    [(7, []), (None, []), ("\ud800", [])]
    + [("s", bad) for bad in ("ann", b"ann", {"ann"}, {"ann": "seed"}, None, [7], [["a"]])],
)
def test_what_could_be_misread_as_seeds_is_refused(server_seed, client_seeds):
    with pytest.raises(InvalidRules) as raised:
        fair.combine(server_seed, client_seeds)
    assert raised.value.code == "invalid_seed"


@pytest.mark.parametrize("preset", PRESETS)
def test_honest_play_passes(preset):
    saved = map(dumps, honest(PRESETS[preset], 25))
    assert fair.verify((loads(text, Record) for text in saved), **SEEDS) == 25


@pytest.mark.parametrize(
    ("rules", "happening"),
    [
        (SHOE, events.Shuffled(burnt=2)),
        (evolve(SHOE, penetration="0.98"), events.DiscardsReshuffled()),
        (evolve(SNACKJACK, penetration="7/8"), events.DiscardsReshuffled()),
        (evolve(SNACKJACK, penetration="7/8", burn_cards=1), events.RoundEnded(void=True)),
        (SNACKJACK, events.RoundEnded(void=True)),
        (evolve(BLACKJACK, decks=None), events.PlayerLeft("bob")),
        (SHOE, events.BoughtIn("ann", 50)),
    ],
)
def test_honest_play_passes_through(rules, happening):
    tables = rounds(new_table(rules, seed=SEED, bankrolls={}), 40, restless=True)
    assert any(happening in table.events for table in tables[1:-1])
    assert fair.verify(records_of(tables), **SEEDS) == 40


@pytest.mark.parametrize("before", [1, 4, 9])
def test_a_table_may_take_the_seed_at_any_step(before):
    table = rounds(new_table(BLACKJACK, seed=1), before)[-1]
    table = reseed(change_rules(table, SHOE), SEED)
    assert fair.verify(records_of(rounds(table, 12)), **SEEDS) == 12


def test_no_records_prove_nothing():
    assert found([]) == found(iter(())) == found([], rounds=0) == ("no_records", None)


def test_the_count_shows_rounds_that_were_dropped_from_the_end():
    assert [fair.verify(RECORDS[:count], **SEEDS) for count in (1, 11)] == [1, 11]
    assert fair.verify(RECORDS, **SEEDS, rounds=12) == 12
    assert found(RECORDS[:11], rounds=12) == found(RECORDS, rounds=11) == ("wrong_count", None)


def test_the_records_can_be_held_to_the_announced_rules():
    assert fair.verify(RECORDS, **SEEDS, rules=SHOE) == 12
    assert found(RECORDS, rules=evolve(SHOE, natural_pays="2:1")) == ("wrong_rules", 1)


def test_a_commitment_may_be_pasted_in_capitals():
    assert fair.verify(RECORDS, **SEEDS | {"commitment": f" {SEEDS['commitment'].upper()}\n"}) == 12


def test_wrong_seeds():
    assert found(RECORDS, server_seed="secret ") == ("wrong_commitment", None)
    assert found([], commitment=None) == ("wrong_commitment", None)
    assert found(RECORDS, server_seed="x", commitment=fair.commitment("x")) == ("wrong_cards", 1)
    for seeds in ([], ["ann"], ["Zoë", "ann"], ["ann", "Zoë", ""]):
        assert "the players' seeds" in fault(RECORDS, client_seeds=seeds).message


@pytest.mark.parametrize("rules", [SHOE, BLACKJACK, evolve(BLACKJACK, decks=None)])
def test_every_skipped_repeated_or_swapped_round_is_named(rules):
    records = honest(rules, 8)
    for place in range(7):
        before, (one, other), after = records[:place], records[place:][:2], records[place + 2 :]
        code = "wrong_sequence" if place else "wrong_cards"
        assert found([*before, other, *after]) == (code, place + 1)
        assert found([*before, other, one, *after]) == (code, place + 1)
        assert found([*before, one, one, other, *after]) == ("wrong_sequence", place + 2)
        # False steps hide neither a gap nor a repeat.
        assert found([*before, evolve(other, step=one.step)]) == ("wrong_cards", place + 1)
        assert found([*before, one, evolve(one, step=other.step)]) == ("wrong_cards", place + 2)


def test_a_round_that_adds_up_but_has_another_card():
    record = RECORDS[0]
    first = record.cards[0]
    twin = Card(first.rank, "hearts" if first.suit != "hearts" else "clubs")
    hands = ((twin, *record.hands[0][1:]), *record.hands[1:])
    forged = loads(dumps(evolve(record, cards=(twin, *record.cards[1:]), hands=hands)), Record)
    assert f"card 1 is {twin}, where the seed deals {first}" in fault([forged]).message


def short_paid(record):
    result, *others = record.results
    return evolve(record, results=(evolve(result, net=result.net - 1), *others))


@pytest.mark.parametrize(
    "alter",
    [
        short_paid,
        lambda record: evolve(record, actions=record.actions[:-1]),
        lambda record: evolve(record, cards=record.cards[:-1]),
        lambda record: evolve(record, cards=(*record.cards, RECORDS[2].cards[0])),
        lambda record: evolve(record, cards=(None,)),
        lambda record: evolve(record, bets=()),
    ],
)
def test_an_altered_round(alter):
    assert found([RECORDS[0], alter(RECORDS[1]), *RECORDS[2:]]) == ("inconsistent_save", 2)


@pytest.mark.parametrize("rules", [SHOE, BLACKJACK])
def test_a_skipped_shuffle(rules):
    tables = rounds(new_table(rules, seed=SEED), 1)
    tables += rounds(change_rules(change_rules(tables[-1], rules), rules), 1)
    error = fault(records_of(tables))
    assert (error.code, error.details["round"]) == ("wrong_cards", 2)
    assert "these cards begin shuffle 3" in error.message


def test_dealing_past_the_cut_card():
    claimed = evolve(SHOE, penetration="1/20")
    records = [evolve(record, rules=claimed) for record in RECORDS]
    assert "round 2" in (message := fault(records).message) and "a shuffle was due" in message


def test_burning_more_than_the_rules_say():
    records = [evolve(record, rules=SHOE) for record in honest(evolve(SHOE, burn_cards=3), 2)]
    assert found(records) == ("wrong_cards", 1)


def test_starting_the_seed_again():
    tables = rounds(new_table(SHOE, seed=SEED), 2)
    assert found(records_of(tables + rounds(reseed(tables[-1], SEED), 1))) == ("wrong_cards", 3)


def test_changed_rules():
    tables = rounds(new_table(SHOE, seed=SEED), 2)
    tables += rounds(change_rules(tables[-1], evolve(SHOE, natural_pays="6:5"), keep_shoe=True), 1)
    assert found(records_of(tables)) == ("wrong_rules", 3)
    assert "natural_pays" in fault(records_of(tables)).message


def test_a_false_void():
    for place, record in enumerate(RECORDS):
        void = evolve(record, void=True, cards=record.cards[:4])
        assert "the shoe had cards left" in fault([*RECORDS[:place], void]).message


def test_a_stacked_shoe():
    table = new_table(SHOE, shoe=Shoe.stacked("9S 9H AS 9D 9C KS"))
    assert found(records_of(rounds(table, 1))) == ("wrong_cards", 1)


def test_other_things_than_records():
    assert found(RECORDS[0]) == ("wrong_kind", None)
    assert found([RECORDS[0], dumps(RECORDS[1])]) == ("wrong_kind", 2)


def test_older_records_are_checked_as_far_as_they_can_be(monkeypatch):
    monkeypatch.setattr(revision, "PRESENT", revision.PRESENT + 1)
    assert fair.verify(RECORDS, **SEEDS) == 12
    records = [RECORDS[0], short_paid(RECORDS[1]), *RECORDS[2:]]
    assert found(records) == ("revised_rules", 2)
    assert "cards of 12 rounds are the seed's" in fault(records).message
    assert found([*records[:2], *records[3:]]) == ("wrong_cards", 3)
    assert found([*records[:2], *records[1:]]) == ("wrong_sequence", 3)
    assert found([*records[:5], *records[6:]]) == ("wrong_sequence", 6)
