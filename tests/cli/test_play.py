"""The terminal game, on known cards."""

import random
import sys

import pytest
from attrs import evolve

from cardrules import BLACKJACK, PONTOON, Reason, Shoe, dumps, new_table, view_of
from cardrules.presets import CASINO, EUROPEAN, FREE_BET, PRESETS, SPANISH_21
from cardrules.svg import draw
from tests.cli.running import run, saved, stacked_save, words

WITH_SIDE_BETS = evolve(BLACKJACK, side_bets=["perfect_pairs", "match_the_dealer", "21+3"])


@pytest.fixture
def game(tmp_path):
    """Play the cards with the answers, and give the output and the table that is left."""

    def play(rules, cards, *typed, bankroll=100, options=(), **how):
        path = stacked_save(tmp_path, rules, cards, bankroll)
        return run("play", "--save", path, *options, typed=typed, **how).stdout, saved(path)

    return play


def test_cards_are_drawn_as_cards_and_the_hole_card_is_not(game):
    output, _ = game(BLACKJACK, "10H 9S 6C QD", "10")
    screen = [
        "Dealer: 9 showing",
        "╭───╭─────╮",
        "│9  │░░░░░│",
        "│♠  │░░░░░│",
        "│   │░░░░░│",
        "╰───╰─────╯",
        "▸ Player: 16",
        "╭───╭─────╮",
        "│10 │6    │",
        "│♥  │♣   ♣│",
        "│   │    6│",
        "╰───╰─────╯",
        "stake 10",
        "[h] hit  [s] stand  [d] double for 10  [?] hint  [q] quit",
    ]
    assert "\n".join(screen) in output
    assert "♦" not in output


# The cards come player, dealer, player, dealer, and then as they are drawn. The bet is 10.
ROUNDS = [
    (Reason.BUST, BLACKJACK, "KS 9S 6S 9H QS", "h", "You lose 10: the hand busts with 26."),
    (Reason.DEALER_BUST, BLACKJACK, "KS 6S 3S KH 9S", "s", "win 10: the dealer busts with 25."),
    (Reason.DEALER_PUSHES, FREE_BET, "KS 6S 9S KH 6H", "s", "busts with 22, which is a push"),
    (Reason.HIGHER_TOTAL, BLACKJACK, "5S 9S 6S 9H 9D", "d", "win 20: 20 beats the dealer's 18."),
    (Reason.LOWER_TOTAL, BLACKJACK, "KS 9S 7S 9H", "s", "lose 10: the dealer's 18 beats 17."),
    (Reason.TIE, BLACKJACK, "KS 9S 8S 9H", "s", "You get 10 back: 18 ties with the"),
    (Reason.TIE, PONTOON, "KS 9S 8S 9H", "stick", "and the dealer takes the tie."),
    (Reason.HAND_CLASS, PONTOON, "AS 9S KS 9H", "", "win 20: pontoon pays 2:1."),
    (Reason.HAND_CLASS, SPANISH_21, "6H 9S 7H 9H 8H", "h", "and suited 6-7-8 pays 2:1."),
    (Reason.DEALER_CLASS, PONTOON, "KS 2S QS 2H 2D 3S 3H", "s", "five-card trick beats 20."),
    (Reason.DEALER_NATURAL, CASINO, "KS AS 9S KH", "y", "Insure for 5, at 2:1? [y] yes"),
    (Reason.NO_DEALER_NATURAL, CASINO, "KS AS 9S 8H", "insure 2", "You lose 2 on insurance: the"),
    (
        Reason.ORIGINAL_BET_ONLY,
        evolve(EUROPEAN, dealer_natural_takes="original"),
        "8S KS 8H 9S 9H AS",
        "p,s,s",
        "You get 10 back on hand 2: the dealer's blackjack takes only the opening bet.",
    ),
    (Reason.SURRENDERED, CASINO, "KS 9S 6S 9H", "u", "dealer takes 5 and gives back 5."),
    (
        Reason.SURRENDERED,
        evolve(BLACKJACK, surrender="early"),
        "KS AS 6S KH",
        "yes",
        "Surrender before the dealer peeks? [y] yes [n] no",
    ),
]


@pytest.mark.parametrize(("reason", "rules", "cards", "answers", "sentence"), ROUNDS)
def test_each_result_is_explained(game, reason, rules, cards, answers, sentence):
    output, table = game(rules, cards, "10", *filter(None, answers.split(",")))
    assert reason in [result.reason for result in table.results]
    assert sentence in words(output)


def test_a_void_round_is_explained():
    tiny = "--set", "ranks=2 2 2 2 2 2", "--set", "decks=1", "--set", "ranking=[]"
    output = run("play", *tiny, typed=["10", "s"]).stdout
    assert "You get 10 back: the cards ran out, so the round is void." in output
    assert "Bankroll 100." in output


def test_only_legal_actions_are_offered_in_the_tables_words(game):
    output, table = game(PONTOON, "KS 9S 4S 9H 5D", "10", "stick", "TWIST", "s")
    assert "[t] twist  [b] buy for 10  [?] hint" in output
    assert "Cannot stick on 14: this table needs 15; you may twist or buy\n" in output
    assert table.bankrolls["ann"] == 110


def test_a_houses_own_words_can_be_typed_and_never_take_the_quit_key(game):
    rules = evolve(BLACKJACK, terms={"hit": "Quick one", "stand": "卡"})
    output, table = game(rules, "2S 9S 3S 9H 4D KD", "10", "quick  ONE", "u", "卡")
    assert "[u] Quick one  [卡] 卡" in output
    assert table.bankrolls["ann"] == 110


def test_a_free_double_and_a_double_for_less(game):
    output, table = game(FREE_BET, "5S 9S 6S 9H 9D", "10", "d")
    assert "[d] double free" in output
    assert "stake 10 + 10 free" in output
    assert table.bankrolls["ann"] == 120
    _, table = game(
        evolve(BLACKJACK, double_for_less=True), "5S 9S 6S 9H 9D", "10", "double for 2.5"
    )
    assert table.bankrolls["ann"] == 112.5


def test_enter_repeats_the_bets_of_every_box_with_their_side_bets(game):
    cards = "KS 9D 9S KH 9C 9H"
    output, table = game(WITH_SIDE_BETS, f"{cards} {cards}", "10 pairs = 5 20 Match=2", *"ss", "")
    assert "[Enter] bet 10 perfect_pairs=5 20 match_the_dealer=2" in output
    assert "You win 30 on perfect pairs for box 1: mixed pair pays 6:1." in output
    assert "You win 16 on match the dealer for box 2:" in output
    assert "This round: +56" in output
    assert [(box.bet.amount, dict(box.bet.side)) for box in table.boxes] == [
        (10, {"perfect_pairs": 5}),
        (20, {"match_the_dealer": 2}),
    ]
    assert table.turn


def test_the_picture_keeps_every_wager_and_how_it_ended(game):
    rules = evolve(CASINO, side_bets=["perfect_pairs"], burn_cards=0)
    output, _ = game(rules, "9S AS 9H 5D 2C", "10 pairs=2", "y", "s")
    last_screen = output.split("bankroll")[-1]
    assert "stake 10, push\nperfect pairs 2, wins 12\ninsurance 5, loses 5\n" in last_screen


def test_a_losing_side_bet_is_explained(game):
    output, _ = game(WITH_SIDE_BETS, "KS 9D 2H 9C", "10 21+3=5")
    assert "You lose 5 on 21+3: the cards match nothing on the 21+3 pay table." in output


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ("ten", "'ten' is not a bet"),
        ("1,000", "'1,000' could be misread"),
        ("-5", "more than 0"),
        ("101", "You cannot cover 101: the most is 100. Bet less, or type buy in AMOUNT."),
        ("1e999999999", "too large"),
        ("1 1 1 1", "boxes"),
        ("pairs=5", "follows its box's bet"),
        ("10 lucky=5", "does not name one side bet"),
        ("10 e=5", "use perfect_pairs or match_the_dealer"),
        ("10 pairs=1 perfect=2", "given twice"),
        ("hint", "bet first"),
        ("buy in", "Say how much"),
        ("\x1b[2J", r"'\x1b[2J'"),
    ],
)
def test_a_bad_bet_asks_again_and_costs_nothing(game, answer, complaint):
    output, table = game(WITH_SIDE_BETS, "KS 9S QS 9H", answer, "10", "s")
    assert complaint in words(output)
    assert table.bankrolls["ann"] == 110


@pytest.mark.parametrize("answer", ["", "hti", "10", "split", "hit 5", "buy in 5", "record x.json"])
def test_a_bad_action_asks_again_and_changes_nothing(game, answer):
    output, table = game(BLACKJACK, "KS 9S 9D 9H", "10", answer)
    assert output.count("[h] hit") == 2
    assert (table.step, table.bankrolls["ann"]) == (1, 90)


def test_the_first_bet_on_offer_is_a_whole_number_of_chips(game):
    _, table = game(evolve(BLACKJACK, min_bet=5, chip=2), "KS 9S 7S 9H", "")
    assert table.boxes[0].bet.amount == 6


def test_a_player_without_money_can_buy_in(game):
    output, table = game(BLACKJACK, "KS 9S 7S 9H", "10", "s", "buy in 7.50", bankroll=10)
    assert "You cannot cover the smallest bet" in output
    assert "Rounds played: 1. Net -10. Bankroll 7.50." in output
    assert table.bankrolls["ann"] == 7.5


def test_a_table_that_checks_no_funds_takes_no_buy_in(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(dumps(new_table(BLACKJACK, shoe=Shoe.stacked("KS 9S 7S 9H"))))
    output = run("play", "--save", path, typed=["buy in 5", "help", "100", "s"]).stdout
    assert "you need not buy in" in output and "buy in AMOUNT" not in output
    assert saved(path).bankrolls == {"player": -100}


def test_limits_pay_table_rules_and_help_on_request(game):
    rules = evolve(WITH_SIDE_BETS, min_bet=5, max_bet=500, chip=1, natural_pays="6:5")
    output = words(game(rules, "KS", "limits", "pays", "rules", "?")[0])
    for expected in ("Bet 5 to 500 Boxes up to 3", "Blackjack 6:5", "6 decks", "5 perfect_pairs=1"):
        assert expected in output


def test_hints_on_request_or_always(game):
    cards = "KS 6S QS 9H"
    assert "Hint" not in game(BLACKJACK, cards, "10")[0]
    assert "Hint: stand +0.70" in game(BLACKJACK, cards, "10", "?")[0]  # As in any printed table.
    assert "Hint: stick" in game(PONTOON, cards, "10", options=["--hints"])[0]


def test_the_game_goes_on_without_the_analysis_extra(game, monkeypatch):
    monkeypatch.setitem(sys.modules, "cardrules.analysis", None)
    output, table = game(BLACKJACK, "KS 9S QS 9H", "10", "s", options=["--hints"])
    assert "No hint" in output
    assert table.bankrolls["ann"] == 110


def test_the_game_goes_on_where_a_hint_has_no_exact_answer(game):
    rules = evolve(BLACKJACK, target=60, dealer_stands_on=56, ranking=())
    output, table = game(rules, "KS 9S KH 9H KD KD KD 5D KD", "10", "?", "s", options=["--hints"])
    assert output.count("No hint: no exact answer") == 2
    assert table.bankrolls["ann"] == 110


def test_names_stay_text(game):
    output, _ = game(evolve(BLACKJACK, name="[red]:smile:[/x]"), "KS")
    assert "[red]:smile:[/x], bankroll 100" in output


def test_colour_only_where_it_is_wanted(game):
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm-256color"}
    one_round = BLACKJACK, "AH 9S KS 9H", "10"
    assert "38;5;" in game(*one_round, env=terminal)[0]
    assert "38;5;" not in game(*one_round, env=terminal | {"NO_COLOR": "1"})[0]
    assert "\x1b" not in game(*one_round)[0]


def test_a_terminal_without_unicode_gets_letters(game):
    output, _ = game(BLACKJACK, "10H 9S 6C QD", "10", charset="ascii")
    assert "+---+-----+\n|10 |6    |\n|H  |C   C|" in output


@pytest.mark.parametrize(
    ("cards", "total"), [("AS 9S 5H 9H 5D", "21"), ("AS 9S 5H 9H 4D", "soft 20")]
)
def test_the_terminal_and_the_picture_word_a_total_alike(game, cards, total):
    output, table = game(BLACKJACK, cards, "10", "h")
    assert f"Player: {total}\n" in output
    assert f">{total}</text>" in draw(view_of(table))


def test_a_long_hand_wraps_in_a_narrow_terminal(game):
    output, _ = game(BLACKJACK, "2S 9H 2S 9H" + " 2S" * 8, "1", *"h" * 8, env={"COLUMNS": "30"})
    assert "│2  │2  │2  │2  │2  │2    │\n" in output.split("Player: 20")[1]
    assert "\n│2  │2  │2  │2    │\n" in output.split("Player: 20")[1]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("preset", PRESETS)
def test_mashing_the_keys_on_every_preset_stays_within_80_columns(preset):
    keys = ["", "", "1 2 3", "2 buster=1", *"hhssdpuyntb", "insure 0.5", "pays", "é"]
    typed = random.Random(preset).choices(keys, k=70)
    side_bet = [] if PRESETS[preset].banker_chooses else ["--set", "side_bets=buster"]
    output = run("play", preset, "--seed", 1, *side_bet, typed=typed).stdout
    assert "Rounds played: 0." not in output
    assert max(map(len, output.splitlines())) <= 80
