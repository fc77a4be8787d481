"""A host's payments and inserted cards, in ``replay``, ``verify`` and a resumed game."""

from cardrules import BLACKJACK, Bet, apply, dumps, play, record_of
from cardrules.effects import HandCard, Insert, Pay
from tests.cli.running import run, words
from tests.cli.test_verify import OPTIONS
from tests.engine.helpers import blackjack, position
from tests.fair.hosts import with_payments


def test_a_replay_shows_payments_and_an_inserted_card(tmp_path):
    bets = [Bet("ann", 10, behind={"bob": 5})]
    table = position(blackjack(max_back_bets=1), "TS 9H 6D 9C", bets=bets)
    for effect in Pay("ann", -1, "fee"), Pay("bob", -2, "fee"), Insert(HandCard(0, 0, 2), "3H"):
        table = apply(table, effect)
    table = apply(play(table, "stand"), Pay("ann", 500, "jackpot"))
    (path := tmp_path / "round.json").write_text(dumps(record_of(table)))
    said = words(run("replay", path).stdout)
    assert "ann's third card is the three of hearts, making 19." in said
    assert "fee costs 1 bob's fee costs 2 jackpot pays 500 had its cards changed" in said
    assert "The payments are the host's own" in said


def test_verify_lists_the_payments_as_the_hosts_own(tmp_path):
    for number, record in enumerate(with_payments(BLACKJACK, 4)):
        (tmp_path / f"{number}.json").write_text(dumps(record))
    assert run("verify", tmp_path, *OPTIONS).stdout.splitlines()[:5] == [
        "Verified 4 rounds of Blackjack.",
        "Every card follows from the seeds, and every wager's result from the rules.",
        "These payments are the host's own, and the shuffle does not vouch for them:",
        "  ann: fee costs 4 in all",
        "  ann: prize pays 12 in all",
    ]


def test_a_resumed_game_shows_a_fee_and_counts_it(tmp_path):
    table = position(BLACKJACK, "TS 9H TD 9C", bankrolls={"ann": 100})
    (path := tmp_path / "game.json").write_text(dumps(apply(table, Pay("ann", -1, "fee"))))
    said = words(run("play", "--save", path, typed=["stand"]).stdout)
    assert "fee costs 1" in said and "Net +9. Bankroll 109." in said
