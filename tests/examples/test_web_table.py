"""The web table's routes, on a stacked shoe and a clock that the test moves."""

import html
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from urllib.parse import quote, urlencode

import pytest
from attrs import evolve

from cardrules import LANGUAGES, Bet, CustomCard, Shoe, apply, new_table
from cardrules.effects import HandCard, Insert, Pay
from cardrules.presets import (
    BAN_LUCK,
    BLACKJACK,
    CASINO,
    DOUBLE_DOWN_MADNESS,
    FREE_BET,
    HAND_HELD,
    HOME_PONTOON,
    PONTOON,
    PRESETS,
    SEVEN_AND_A_HALF,
    SEVENTEEN_AND_FOUR,
    SWITCH,
)
from cardrules.side_bets import PERFECT_PAIRS
from examples.web_table.app import create_app
from examples.web_table.room import Room
from examples.web_table.store import Store

# Face down, ann holds 2S 3S and bob KH 9H. The dealer shows 7D over JD. Then come 4C and 5C.
CARDS = "2S KH 7D 3S 9H JD 4C 5C"
TENS = "TS " * 200  # Every hand is 20, and pushes.
RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
RANKS = dict(zip(RANK_NAMES.split(), "A23456789TJQK", strict=True)) | {"10": "T"}


class Server:
    def __init__(self, database, room_id=None):
        self.now = 0
        self.database = database
        self.room_id = room_id
        self.languages = {}
        self.store = Store(database)
        self.restart()

    def restart(self):
        self.app = create_app(self.database, turn_seconds=30, clock=lambda: self.now)

    def ask(self, browser, path, form=None):
        client = self.app.test_client()
        if browser:
            client.set_cookie("browser", f"secret-of-{quote(browser)}")
        if browser in self.languages:
            client.set_cookie("language", self.languages[browser])
        method = "GET" if form is None else "POST"
        return client.open(f"/tables/{self.room_id}/{path}", method=method, data=form)

    def post(self, browser, verb, **form):
        return self.ask(browser, verb, {"step": self.room.table.step} | form)

    def do(self, browser, verb, **form):
        answer = self.post(browser, verb, **form)
        assert answer.status_code == 204, answer.text

    def refusal(self, browser, verb, **form):
        before, answer = self.room, self.post(browser, verb, **form)
        after = replace(self.room, news=before.news, notices=before.notices)
        assert (answer.status_code, after) == (409, before)
        return answer.json["message"]

    def bet(self, *browsers):
        for browser in browsers:
            self.do(browser, "bet", amount="10")

    def stand(self, *browsers):
        for browser in browsers:
            self.do(browser, "act", action="stand")

    def wait(self, seconds):
        """Let time pass with a page open, and return what is left on the clock."""
        end = self.now + seconds
        while True:
            self.now = end if self.room.waiting_since is None else min(self.now + 3, end)
            left = self.ask("spectator", "felt").json["seconds_left"]
            if self.now == end:
                return left

    def felt(self, browser, **typed):
        return self.ask(browser, f"felt?{urlencode(typed)}").json["html"]

    def text(self, browser, **typed):
        """What the page says, leaving out the news, which would repeat it."""
        page = re.sub(r'<p id="line-.*?</p>', "", self.felt(browser, **typed))
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())

    def cards_sent_to(self, browser):
        """Every card that the answer names, whether on the felt or in the news."""
        named = re.findall(r"(\w+) of (spades|hearts|diamonds|clubs)", self.felt(browser))
        return {RANKS.get(rank.lower(), rank) + suit[0].upper() for rank, suit in named}

    @property
    def banker(self):
        return self.room.table.banker

    @property
    def owners(self):
        return [box.owner for box in self.room.table.boxes]

    @property
    def room(self):
        with self.store.room(self.room_id) as room:
            return room


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for all the tests, each in a room of its own, since compiling the templates is slow."""
    return Server(tmp_path_factory.mktemp("web") / "tables.sqlite3")


@pytest.fixture
def table_of(server):
    def table_of(names, rules=BLACKJACK, cards=TENS, banker=None):
        room = Room(new_table(rules, shoe=Shoe.stacked(cards), bankrolls={}))
        for name in names.split():
            room.sit(f"secret-of-{quote(name)}", name, now=0)
        server.now, server.languages, server.room_id = 0, {}, server.store.add(room)
        if banker:
            server.do(banker, "take_bank")
        return server

    return table_of


@pytest.fixture
def seated(table_of):
    return table_of("ann bob", HAND_HELD, CARDS)


@pytest.fixture
def dealt(seated):
    for name in "bob", "ann":
        seated.post(name, "bet", amount="10")
    assert seated.room.table.turn.player == "ann"
    return seated


def test_each_browser_is_sent_only_its_own_cards(dealt):
    def cards_sent_to(browser):
        return set(re.findall(r"\w+ of (?:spades|hearts|diamonds|clubs)", dealt.felt(browser)))

    up_card = {"7 of diamonds", "seven of diamonds"}  # On the felt, and in the news.
    assert cards_sent_to("ann") == up_card | {"2 of spades", "3 of spades"}
    assert cards_sent_to("bob") == up_card | {"K of hearts", "9 of hearts"}
    assert cards_sent_to("spectator") == up_card
    assert "secret-of" not in dealt.felt("ann")


@pytest.mark.parametrize("browser", ["bob", "spectator", None])
def test_only_the_browser_in_turn_can_act(dealt, browser):
    before = dealt.room
    assert dealt.post(browser, "act", action="hit").status_code == 409
    assert dealt.room == before


def test_requests_at_once_for_one_step_draw_one_card(dealt):
    step = dealt.room.table.step
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda _: dealt.post("ann", "act", action="hit", step=step), range(4))
    assert sorted(answer.status_code for answer in answers) == [204, 409, 409, 409]
    assert dealt.room.table.turn.hand.total == 9


@pytest.mark.parametrize("form", [{"action": "hit"}, {"action": "hit", "step": "x"}, {"step": 1}])
def test_an_action_needs_a_name_and_a_step(dealt, form):
    before = dealt.room
    assert dealt.ask("ann", "act", form).status_code == 400
    assert dealt.room == before


def test_the_turn_passes_when_the_clock_runs_out(dealt):
    assert dealt.wait(29) == 1
    assert "Waiting for <bdi>ann" in dealt.felt("bob")
    assert dealt.wait(1) == 30
    assert 'value="stand"' in dealt.felt("bob")


@pytest.mark.parametrize(
    ("rules", "cards", "total"),
    [
        (DOUBLE_DOWN_MADNESS, "2S 9D 9C 9H 5C", 16),
        (SEVENTEEN_AND_FOUR, "JS TD 8H 7C", 17),
        (BLACKJACK, "6S 9D 6H 9C", 12),
        (BLACKJACK, "AS 9D 2H 9C 5C", 18),  # Soft 18 cannot bust either, but is worth keeping.
    ],
)
def test_one_who_times_out_draws_while_no_card_can_bust(table_of, rules, cards, total):
    server = table_of("ann", rules, f"{cards} {TENS}")
    server.bet("ann")
    server.wait(30)
    assert server.room.table.boxes[0].hands[0].total == total


@pytest.mark.parametrize(("browser", "verb"), [("di", "sit"), ("cy", "come_back")])
def test_one_who_joins_the_betting_late_has_time_to_bet(table_of, browser, verb):
    server = table_of("ann bob cy")
    server.do("cy", "sit_out")
    server.bet("ann")
    server.wait(29)
    server.do(browser, verb, name=browser)
    assert server.wait(29) == 1
    server.bet(browser)
    server.wait(1)
    assert server.owners == ["ann", browser]


def test_a_player_who_does_not_bet_is_dealt_out(seated):
    seated.post("bob", "bet", amount="10")
    seated.wait(30)
    assert [box.owner for box in seated.room.table.boxes] == ["bob"]


def test_a_restart_costs_no_turn_however_long_it_takes(dealt):
    before = dealt.felt("ann")
    dealt.now = 1000
    dealt.restart()
    assert dealt.felt("ann") == before


@pytest.mark.parametrize("amount", ["", "0", "-5", "201", "1e999999999", "nan"])
def test_a_bad_bet_is_refused_before_it_can_spoil_the_deal(seated, amount):
    assert seated.post("ann", "bet", amount=amount).status_code == 409
    assert seated.room.bets == {}


@pytest.mark.parametrize(
    "name",
    [
        *(" ", "\u2800", "\u3164\u200b", "\u200d\ufe0f", "\u0301"),
        *("ann", "ann\u200b", "a\u2800nn", "ann\ufe0f"),
        *("x" * 21, "x" + "\u0301" * 100, "a\nb", "\u202eann", "\u200f"),
    ],
    ids=ascii,
)
def test_a_blank_taken_long_or_steering_name_gets_no_seat(seated, name):
    assert "name" in seated.refusal("cy", "sit", name=name)


@pytest.mark.parametrize(
    "name", ["👩\u200d💻 Jo", "山田\u3000太郎", "علی\u200cقلی", "कि" * 20, "❤\ufe0f", "😀" * 20]
)
def test_a_name_in_any_script_gets_a_seat(seated, name):
    seated.do("cy", "sit", name=name)
    assert f">{name}</bdi>" in seated.felt("ann")


@pytest.mark.parametrize(
    "pasted", ["דב\u200f", "\u202aדב\u202c", "\u200e דב", "\ufeffד\u202eב\u200b"], ids=ascii
)
def test_a_pasted_name_loses_its_direction_marks(seated, pasted):
    seated.do("cy", "sit", name=pasted)
    assert ">דב buys in for 200.<" in seated.felt("ann")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_name_stays_text_wherever_it_is_shown(table_of, language):
    server, name = table_of("ann", CASINO), '"><i>{cy}%(name)s%'
    server.languages["ann"] = language
    server.do("cy", "sit", name=name)
    server.bet("cy")
    pages = [server.felt("ann")]
    server.do("ann", "bet", amount="10", **{f"behind:{name}": "5"})
    server.stand("ann")
    server.do("cy", "act", action="double")
    pages.append(server.felt("ann"))
    server.do("cy", "leave")
    server.wait(30)
    pages.append(server.felt("ann"))
    server.do("cy", "sit", name=name)
    server.bet("ann")
    server.wait(30)
    assert name in server.room.notices[0][language]
    for page in *pages, server.felt("ann"):
        assert "&#34;&gt;&lt;i&gt;{cy}%(name)s%" in page
        assert "<i>" not in page


# What the page says


@pytest.mark.parametrize(
    ("rules", "cards", "action", "said"),
    [
        (PONTOON, "KS 2H QD 3C 4H 2D 6S", "stick", "lost 10 The dealer's five-card trick beats 20"),
        (BLACKJACK, "KS 9H 6D 9C QS", "hit", "lost 10 The hand busts with 26"),
        (BLACKJACK, "KS 9H QD 9C", "stand", "won 10 20 beats the dealer's 18"),
        (CASINO, "KS 9H 6D 9C", "surrender", "lost 5 The hand is given up"),
    ],
)
def test_a_result_says_which_way_the_chips_went_and_why(table_of, rules, cards, action, said):
    server = table_of("ann", rules, cards)
    server.bet("ann")
    server.do("ann", "act", action=action)
    assert said in server.text("ann")


def test_a_forbidden_action_is_greyed_with_its_reason_in_the_tables_words(table_of):
    server = table_of("ann", PONTOON, "KS 2H 4D 3C")
    server.bet("ann")
    assert "Twist Stick Why not? Buy costs 10 Split Why not?" in server.text("ann")
    why = "You cannot stick on 14: this table needs 15."
    assert server.refusal("ann", "act", action="stand") == why
    assert f'title="{why}"' in server.felt("ann")
    assert re.findall(r'"(\w+)" aria-disabled="true"', server.felt("ann")) == ["stand", "split"]
    assert "Dealer must twist on soft 17" in server.text("ann")


def test_insurance_is_a_question_with_a_price_and_then_a_stake(table_of):
    server = table_of("ann bob", CASINO, "KS KH AD 9S 9H KD")
    server.bet("ann", "bob")
    assert "insurance? It pays 2:1 if the dealer has blackjack." in server.text("ann")
    assert "Insure costs 0.01 to 5" in server.text("ann")
    too_much = server.refusal("ann", "act", action="insure", amount="6")
    assert too_much == "The most that you can stake on insurance is 5."
    server.do("ann", "act", action="insure", amount="2.50")
    assert "10 2.50 insurance" in server.text("bob")
    server.do("bob", "act", action="decline")
    assert "insurance won 5" in server.text("ann")


def test_a_free_stake_is_marked(table_of):
    server = table_of("ann", FREE_BET, "6S 9H 5D 9C KS")
    server.do("ann", "bet", amount="7")
    assert "Hit Stand Double free Split" in server.text("ann")
    server.do("ann", "act", action="double")
    assert "7 7 free won 14" in server.text("ann")


@pytest.mark.parametrize(
    ("cards", "action", "asked", "price"),
    [
        ("6S 9H 5D 9C", "double", "for free", "free"),
        ("6S 9H 6D 9C", "double", "for 5", "costs 5"),
        ("6S 9H 6D 9C", "split", "for free", "free"),
        ("KS 9H KD 9C", "split", "for 5", "costs 5"),
    ],
)
def test_a_back_bettor_is_told_what_they_would_follow_and_its_price(
    table_of, cards, action, asked, price
):
    server = table_of("ann bob", evolve(FREE_BET, max_back_bets=1), f"{cards} 2S")
    server.bet("ann")
    server.do("bob", "bet", amount="", boxes=0, **{"behind:ann": "5"})
    server.do("ann", "act", action=action)
    assert f"ann has chosen to {action}. Will you follow, {asked}?" in server.text("bob")
    assert f"Follow {price} Decline" in server.text("bob")


def test_the_total_of_what_is_typed_stands_on_the_bet_button(table_of):
    server = table_of("ann bob cy", evolve(CASINO, side_bets=[PERFECT_PAIRS]))
    server.bet("bob")
    typed = {"amount": "7,50", "boxes": 3, "side:perfect_pairs": "2", "behind:bob": "4"}
    assert "Bet 32.50 in all" in server.text("ann", **typed)
    assert "in all" not in server.text("ann", **typed | {"amount": "seven"})
    assert "in all" not in server.text("ann", **typed | {"boxes": ""})
    assert "Bet 20 in all" in table_of("ann", SWITCH).text("ann", amount="10", boxes=1)


def test_each_player_is_told_the_net_of_the_round(table_of):
    # Against 19, Ann's 8-8 of mixed colours loses 10 and wins 6:1 on 4, and her 20 wins 10 less 4.
    rules = evolve(BLACKJACK, side_bets=[PERFECT_PAIRS])
    server = table_of("ann bob cy di", rules, "8S KS 9S TS 9D 8H QH 8C 9H TD")
    server.do("di", "sit_out")
    server.do("ann", "bet", amount="10", boxes=2, **{"side:perfect_pairs": "4"})
    server.bet("bob", "cy")
    server.stand("ann", "ann", "bob")
    assert "last round" not in server.text("ann")
    server.stand("cy")
    assert "You won 20 in the last round." in server.text("ann")
    assert "You lost 10 in the last round." in server.text("bob")
    assert "You broke even in the last round." in server.text("cy")
    assert "last round" not in server.text("di")


# Bets


def test_boxes_side_bets_and_back_bets_are_dealt_in_seat_order(table_of):
    server = table_of("ann bob cy", evolve(CASINO, side_bets=[PERFECT_PAIRS]))
    server.do("bob", "bet", amount="20", boxes=2, **{"side:perfect_pairs": "1"})
    server.do("cy", "bet", amount="", boxes=0, **{"behind:bob": "3"})
    server.do("ann", "bet", amount="10", **{"behind:bob": "4", "side:perfect_pairs": ""})
    assert [box.bet for box in server.room.table.boxes] == [
        Bet("ann", 10),
        Bet("bob", 20, side={"perfect_pairs": 1}, behind={"cy": 3, "ann": 4}),
        Bet("bob", 20, side={"perfect_pairs": 1}),
    ]


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"boxes": 0}, "Bet on a box of your own"),
        ({"behind:cy": "5"}, "behind one that has a bet"),
        ({"behind:ann": "5"}, "behind your own box"),
        ({"behind:bob": "191"}, "You can bet up to 9. You can bet up to 190 behind bob."),
        ({"side:buster": "5"}, "does not offer that bet"),
        ({"boxes": 0, "side:buster": "5", "behind:bob": "5"}, "needs a box of your own"),
        ({"boxes": 4}, "room for 3"),
        ({"amount": "ten"}, "above 0, such as 10 or 7.50"),
        ({"amount": "1,000"}, "no thousands separator"),
        ({"behind:bob": "1.000"}, "no thousands separator"),
    ],
)
def test_a_bet_that_cannot_be_dealt_is_refused_with_its_cause(table_of, form, message):
    server = table_of("ann bob cy", CASINO)
    server.bet("bob")
    assert message in server.refusal("ann", "bet", **{"amount": "10"} | form)


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("7,50", "7.50"),
        ("\uff11\uff10", "10"),
        (" \uff17。\uff15 ", "7.50"),
        ("١٢", "12"),
        ("9,", "9"),
    ],
)
def test_an_amount_is_read_as_any_keyboard_types_it(table_of, typed, amount):
    server = table_of("ann bob", evolve(CASINO, side_bets=[PERFECT_PAIRS]), "KS KH AD 9S 9H KD")
    server.do("ann", "bet", amount="30", **{"side:perfect_pairs": "0,00"})
    server.do("bob", "bet", amount=typed, **{"side:perfect_pairs": typed, "behind:ann": typed})
    assert [box.bet for box in server.room.table.boxes] == [
        Bet("ann", 30, behind={"bob": amount}),
        Bet("bob", amount, side={"perfect_pairs": amount}),
    ]
    server.do("ann", "act", action="insure", amount=typed)
    assert server.room.table.bankrolls["ann"] == 170 - Fraction(amount)


def test_a_box_is_kept_for_everyone_who_has_yet_to_bet(table_of):
    server = table_of("ann bob cy di")
    server.do("ann", "bet", amount="10", boxes=3)
    assert "room for 2" in server.refusal("bob", "bet", amount="10", boxes=3)
    server.do("di", "sit_out")
    server.do("bob", "bet", amount="10", boxes=3)
    server.bet("cy")
    assert server.owners == ["ann"] * 3 + ["bob"] * 3 + ["cy"]


def test_a_back_bet_goes_with_its_box_and_its_bettor_is_asked_again(table_of):
    server = table_of("ann bob cy", CASINO)
    server.bet("ann")
    server.do("bob", "bet", amount="10", boxes=0, **{"behind:ann": "5"})
    server.do("ann", "leave")
    assert server.wait(60) is None
    assert "Place your bet" in server.text("bob")
    assert dict(server.room.table.bankrolls) == {"bob": 200, "cy": 200}


@pytest.mark.parametrize("verb", ["sit_out", "leave", "take_bank"])
@pytest.mark.parametrize("boxes", [0, 1])
def test_a_back_bettor_is_told_when_the_box_goes(table_of, verb, boxes):
    server = table_of("ann bob cy di", CASINO)
    server.bet("ann", "di")
    server.do("bob", "bet", amount="10", boxes=boxes, **{"behind:ann": "5"})
    server.wait(20)
    server.do("ann", verb)
    assert "ann no longer has a box, so bob's bet behind it is taken back." in server.text("bob")
    assert server.wait(0) == 30


def test_a_notice_outlasts_the_deal_that_follows_at_once_but_not_the_next(table_of):
    server = table_of("ann bob cy", CASINO)
    server.do("bob", "sit_out")
    server.bet("cy")
    server.wait(30)
    assert "ann ran out of time and sits out. It is your turn" in server.text("cy")
    server.stand("cy")
    server.bet("cy")
    assert "ran out" not in server.text("cy")


def test_the_last_bet_is_offered_again(table_of):
    server = table_of("ann")
    server.do("ann", "bet", amount="12.50", boxes=2)
    server.stand("ann", "ann")
    server.restart()
    assert 'name="amount" value="12.50"' in server.felt("ann")
    assert 'name="boxes" type="number" value="2"' in server.felt("ann")


def test_chips_can_be_bought_for_the_double_in_hand_and_when_they_run_out(table_of):
    server = table_of("ann", cards="6S KH 5D KC 2S")
    server.do("ann", "bet", amount="200")
    assert server.refusal("ann", "act", action="double") == "You cannot cover 200: the most is 0."
    assert 'action="buy_chips"' in server.felt("ann")
    server.do("ann", "buy_chips")
    server.do("ann", "act", action="double")
    assert "out of chips" in server.text("ann")
    assert 'action="buy_chips"' in server.felt("ann")
    server.do("ann", "buy_chips")
    assert server.room.table.bankrolls["ann"] == 200


# Coming, going and staying away


def test_others_comings_and_goings_spoil_no_press_and_reset_no_clock(table_of):
    server = table_of("ann bob")
    step = server.room.table.step
    server.do("bob", "buy_chips")
    server.do("ann", "bet", amount="10", step=step)
    server.bet("bob")
    step = server.room.table.step
    server.wait(10)
    server.do("cy", "sit", name="cy")
    server.do("bob", "leave")
    assert (server.wait(0), server.room.table.step) == (20, step)
    server.do("ann", "act", action="stand", step=step)
    assert server.post("ann", "bet", amount="10", step=step).json["code"] == "stale_step"


@pytest.mark.parametrize("verb", ["leave", "sit_out"])
def test_the_deal_comes_as_soon_as_the_last_one_to_bet_goes(seated, verb):
    seated.bet("ann")
    seated.do("bob", verb)
    assert seated.room.table.turn.player == "ann"


def test_leaving_takes_the_bet_along_and_stops_the_clock(seated):
    seated.bet("ann")
    seated.do("ann", "leave")
    assert seated.wait(30) is None
    assert dict(seated.room.table.bankrolls) == {"bob": 200}


def test_one_who_leaves_in_turn_is_played_out_and_the_next_gets_a_full_clock(dealt):
    dealt.wait(20)
    dealt.do("ann", "leave")
    assert dealt.wait(0) == 30
    assert "ann 190 leaving" in dealt.text("bob")
    assert "taken" in dealt.refusal("cy", "sit", name="ann")
    dealt.stand("bob")
    assert dict(dealt.room.table.bankrolls) == {"bob": 210}


def test_a_newcomer_is_not_shown_a_namesakes_hand_or_bet_as_their_own(table_of):
    server = table_of("ann")
    server.do("ann", "bet", amount="33")
    server.do("ann", "leave")
    server.do("cy", "sit", name="ann")
    mine, left = re.findall(r'<section class="seat.*?</section>', server.felt("cy"), re.DOTALL)
    assert ("mine" in mine, "of spades" in mine) == (True, False)
    assert ("<b>left</b>" in left, "of spades" in left, " own" in left) == (True, True, False)
    assert 'name="amount" value="10"' in server.felt("cy")
    server.bet("cy")
    assert "your turn" in server.text("cy")
    assert "left" not in server.text("cy")


def test_one_time_out_ends_all_of_a_players_hands_and_later_rounds_do_not_wait(table_of):
    # Ann holds 2-2 and 2-3 in Pontoon, so she has to twist several times.
    server = table_of("ann bob", PONTOON, "2S 2H KS 9D 2D 3C KH 9C 4S 8S 4H 7H " + TENS)
    server.do("ann", "bet", amount="10", boxes=2)
    server.bet("bob")
    assert server.wait(30) == 30
    assert [box.hands[0].total for box in server.room.table.boxes] == [16, 16, 20]
    assert "ann ran out of time and sits out. It is your turn." in server.text("bob")
    server.stand("bob")
    for _ in range(3):
        server.bet("bob")
        assert server.owners == ["bob"]
        assert "You are sitting out" in server.text("ann")
        server.stand("bob")
    server.restart()
    assert "You are sitting out" in server.text("ann")
    server.do("ann", "come_back")
    server.bet("bob")
    assert "Waiting for ann" in server.text("bob")
    server.bet("ann")
    assert server.owners == ["ann", "bob"]


def test_a_time_out_on_insurance_ends_the_hand_unless_the_player_comes_back(table_of):
    server = table_of("ann bob cy", CASINO, "KS KH KD AD 9S 9H 9D 7C")
    server.bet("ann", "bob", "cy")
    server.wait(30)
    server.wait(30)
    server.do("bob", "come_back")
    server.do("cy", "act", action="decline")
    server.stand("bob", "cy")
    assert dict(server.room.table.bankrolls) == {"ann": 210, "bob": 210, "cy": 210}


def test_one_who_lets_the_betting_clock_run_out_is_waited_for_once(table_of):
    server = table_of("ann bob")
    server.bet("bob")
    server.wait(30)
    assert "ann ran out of time" in server.text("bob")
    server.stand("bob")
    server.bet("bob")
    server.stand("bob")
    server.bet("ann")  # Betting is coming back.
    assert "Waiting for bob" in server.text("ann")


def test_a_table_that_everyone_has_deserted_comes_to_rest(dealt):
    assert [dealt.wait(30) for _ in range(3)] == [30, None, None]
    assert dict(dealt.room.table.bankrolls) == {"ann": 190, "bob": 210}


def test_a_full_table_gives_away_only_the_seat_of_one_who_has_long_sat_out(table_of):
    server = table_of("a b c d e f g")
    server.do("c", "sit_out")
    server.wait(599)
    server.do("b", "sit_out")
    assert "full" in server.refusal("h", "sit", name="h")
    server.wait(1)
    assert "taken" in server.refusal("h", "sit", name="a")
    server.do("h", "sit", name="h")
    assert "".join(server.room.table.bankrolls) == "abdefgh"
    assert "Take a seat" in server.text("c")


# A player as banker


def test_home_pontoon_is_played_until_the_bank_passes_and_no_hidden_card_is_sent(table_of):
    # Ann makes a pontoon. Bob buys the 4C onto 5H 6H. Cat's 9D 8D sticks.
    server = table_of("ann bob cat", HOME_PONTOON, "AS 5H 9D KS 6H 8D 4C " + TENS, banker="cat")

    def sent():
        return [server.cards_sent_to(name) for name in ("ann", "bob", "cat", "spectator")]

    assert "Bank: cat 200" in server.text("ann")
    assert "You hold the bank. Waiting for ann and bob" in server.text("cat")
    assert 'action="bet"' not in server.felt("cat")
    assert "You hold the bank" in server.refusal("cat", "bet", amount="10")
    server.bet("ann", "bob")
    assert sent() == [{"AS"}, set(), set(), set()]
    assert "Raise costs 0.01 to 40 Decline" in server.text("ann")
    assert "follow" not in server.text("ann").lower()
    too_much = server.refusal("ann", "act", action="raise", amount="41")
    assert too_much == "The most that you can stake is 40."
    server.do("ann", "act", action="raise", amount="15")
    server.do("bob", "act", action="decline")
    assert "Buy costs 10 to 20" in server.text("bob")
    server.do("bob", "act", action="double", amount="12")
    anns = {"AS", "KS"}
    assert sent() == [anns, anns | {"5H", "6H", "4C"}, anns, anns]
    server.stand("bob")
    public = anns | {"9D", "8D"}
    assert sent() == [public, public | {"5H", "6H", "4C"}, public, public]
    assert "play the bank's hand. 9 of diamonds, 8 of diamonds, 17" in server.text("cat")
    server.stand("cat")
    assert dict(server.room.table.bankrolls) == {"ann": 250, "bob": 178, "cat": 172}
    assert "Bank: ann 250 cat is 28 down on this round" in server.text("bob")
    assert "Place your bet" in server.text("cat")
    assert server.room.waiting_for() == ["bob", "cat"]


def test_a_ban_luck_banker_compares_a_chosen_box_and_sees_no_other(table_of):
    cards = "KS 9S KH 7D QS 8S 3H 8D 3C 2D 9C " + TENS
    server = table_of("ann bob cat", BAN_LUCK, cards, banker="cat")
    server.do("ann", "bet", amount="5", boxes=2)
    server.bet("bob")
    server.stand("ann", "ann")
    server.do("bob", "act", action="hit")
    server.stand("bob")
    assert "cannot compare on 15" in server.refusal("cat", "act", action="compare", box=2)
    server.do("cat", "act", action="hit")
    assert "Compare ann , box 1 Compare ann , box 2 Compare bob , box 3" in server.text("cat")
    assert server.cards_sent_to("cat") == {"7D", "8D", "2D"}
    assert server.post("cat", "act", action="compare", box="x").status_code == 400
    server.do("cat", "act", action="compare", box=2)
    assert server.cards_sent_to("cat") == {"7D", "8D", "2D", "KH", "3H", "3C"}
    assert "not open" in server.refusal("cat", "act", action="compare", box=2)
    server.do("cat", "act", action="hit")
    assert dict(server.room.table.bankrolls) == {"ann": 210, "bob": 190, "cat": 200}


def test_a_box_has_one_number_on_the_felt_the_button_and_the_news(table_of):
    server = table_of("ann bob cat", BAN_LUCK, banker="cat")
    server.do("ann", "bet", amount="5")
    server.do("bob", "bet", amount="5", boxes=2)
    server.stand("ann", "bob", "bob")
    assert re.search("ann 195 Box 1 .* bob 190 Box 2 .* Box 3 .* cat 200", server.text("cat"))
    button = re.search('<form id="[^"]*box-2".*?</form>', server.felt("cat"), re.DOTALL)[0]
    assert ('name="box" value="2"' in button, "bob</bdi>, box 3" in button) == (True, True)
    server.do("cat", "act", action="compare", box=2)
    assert "compare with bob&#39;s box 3" in server.felt("cat")


@pytest.mark.parametrize("game", sorted({*PRESETS} - {"snackjack"}))  # It has only eight cards.
def test_a_new_bank_covers_a_full_table_of_the_bets_that_the_page_offers(table_of, game):
    rules = PRESETS[game]
    banker, *others = names = "abcdefg"[: rules.max_boxes // rules.boxes_per_bet]
    server = table_of(" ".join(names), rules, "AS " * 99, banker=banker)
    offered = re.search('name="amount" value="(.*?)"', server.felt("b"))[1]
    for name in others:
        server.do(name, "bet", amount=offered)
    assert sorted(set(server.owners)) == others


def test_the_banker_is_told_of_a_bet_that_the_bank_cannot_cover(table_of):
    server = table_of("ann bob cy di", BAN_LUCK, banker="di")
    server.bet("ann", "bob")
    for _ in range(2):
        assert "bank cannot cover" in server.refusal("cy", "bet", amount="10")
    told = "The bank is too small for cy's bet: di can buy more chips."
    assert told in server.text("di")
    assert html.unescape(server.felt("di")).count(told) == 2  # Above the prompt, and in the news.
    server.do("di", "buy_chips")
    assert told not in server.text("di")
    server.bet("cy")
    assert server.owners == ["ann", "bob", "cy"]


def test_a_hand_that_has_twisted_is_told_why_it_cannot_buy(table_of):
    server = table_of("ann", HOME_PONTOON, "2S 9D 3S 8D 4S")
    server.bet("ann")
    server.do("ann", "act", action="decline")
    server.do("ann", "act", action="hit")
    assert "once you have chosen to twist" in server.refusal("ann", "act", action="double")


def test_totals_are_shown_in_halves(table_of):
    server = table_of("ann", SEVEN_AND_A_HALF, "KS 5D 7S")
    server.bet("ann")
    assert "K of spades, ½" in server.text("ann")
    assert "Dealer must stand on 5 " in server.text("ann")
    server.do("ann", "act", action="decline")
    server.do("ann", "act", action="hit")
    assert re.findall('class="total">(.*?)<', server.felt("ann")) == ["5", "7½"]


@pytest.mark.parametrize(
    ("form", "message"),
    [
        # Cat's 200 pays 2:1 on 100, and Bob has 60 of that.
        ({"amount": "41"}, "cat's bank cannot cover that. You can bet up to 40."),
        ({"amount": "30", "boxes": 2}, "You can bet up to 20 on each box."),
        # Perfect pairs pays up to 25:1, from the 60 that is left.
        ({"side:perfect_pairs": "5"}, "You can bet up to 2.40 on perfect pairs."),
        ({"amount": "90", "side:perfect_pairs": "9"}, "Bet less in all."),
    ],
)
def test_a_bet_beyond_the_bank_is_refused_to_the_later_bettor_in_any_seat(table_of, form, message):
    rules = evolve(PONTOON, side_bets=[PERFECT_PAIRS])
    server = table_of("ann bob cat", rules, banker="cat")
    server.do("bob", "bet", amount="60")
    assert message in server.refusal("ann", "bet", **{"amount": "10"} | form)
    server.wait(30)
    assert server.owners == ["bob"]


def test_a_bettor_must_cover_what_the_bank_can_collect(table_of):
    server = table_of("ann", evolve(BAN_LUCK, chip="0.50"))
    assert server.post("ann", "bet", amount="67").json == {
        "code": "insufficient_funds",
        "message": "You cannot cover that, as the bank may collect it 3 times."
        " You can bet up to 66.50.",
    }
    server.do("ann", "bet", amount="66.50")


def test_nobody_is_waited_for_whose_bet_the_bank_could_not_cover(table_of):
    server = table_of("ann bob cat", HOME_PONTOON, banker="cat")
    server.do("ann", "buy_chips")
    server.do("ann", "bet", amount="100")
    assert (server.owners, server.room.away) == (["ann"], {})
    assert "The bank can cover no more bets" in server.text("bob")
    assert "cat's bank cannot cover 100" in server.refusal("ann", "act", action="double")


def test_a_new_banker_keeps_the_bets_that_they_can_cover(table_of):
    server = table_of("ann bob cat di", BAN_LUCK)
    server.do("ann", "bet", amount="50")
    server.bet("bob", "cat")
    server.wait(20)
    server.do("cat", "take_bank")
    assert ([*server.room.bets], server.wait(0)) == (["bob"], 30)
    assert "cannot cover ann's bet, so it is taken back. Place your bet" in server.text("ann")
    assert server.refusal("bob", "take_bank") == "cat holds the bank."
    assert server.refusal("bob", "give_up_bank") == "You do not hold the bank."
    server.do("cat", "give_up_bank")
    assert server.room.waiting_for() == ["ann", "cat", "di"]


def test_the_deal_comes_when_the_last_to_bet_takes_the_bank_which_stays_for_the_round(table_of):
    server = table_of("ann cat")
    server.bet("ann")
    server.do("cat", "take_bank")
    assert server.refusal("cat", "give_up_bank") == "Wait for this round to end."
    server.stand("ann")
    assert server.banker == "cat"


@pytest.mark.parametrize("how", ["leave", "sit_out", "time_out"])
def test_the_hand_of_a_banker_who_goes_is_played_out_and_the_house_takes_over(table_of, how):
    server = table_of("ann cat", HOME_PONTOON, "KS 2D 9S 3D 4D KD " + TENS, banker="cat")
    server.bet("ann")
    server.do("ann", "act", action="decline")
    server.stand("ann")
    if how == "time_out":
        server.wait(30)
    else:
        server.do("cat", how)
    assert (server.room.table.dealer.total, server.banker) == (19, None)
    assert "Bank: the house cat" in server.text("ann")
    server.bet("ann")
    assert server.room.table.turn.player == "ann"


@pytest.mark.parametrize("verb", ["leave", "sit_out"])
def test_the_bets_stand_when_the_banker_goes_before_the_deal(table_of, verb):
    server = table_of("ann bob cat", SEVENTEEN_AND_FOUR, banker="cat")
    server.bet("ann")
    server.do("cat", verb)
    server.bet("bob")
    assert (server.owners, server.banker) == (["ann", "bob"], None)


def test_a_broke_banker_gives_up_the_bank_and_needs_chips_to_take_it_again(table_of):
    server = table_of("ann cat", PONTOON, "AS 9D KH 8D " + TENS, banker="cat")
    server.do("ann", "bet", amount="100")
    assert server.banker is None
    assert "cat can no longer cover a bet" in server.text("ann")
    assert "buy chips first" in server.refusal("cat", "take_bank")
    server.do("cat", "buy_chips")
    server.do("cat", "take_bank")


def test_a_bank_that_goes_round_skips_one_who_sits_out(table_of):
    server = table_of("ann bob cat", SEVENTEEN_AND_FOUR, banker="ann")
    server.do("bob", "sit_out")
    server.bet("cat")
    server.do("cat", "act", action="decline")
    server.stand("cat", "ann")
    assert server.banker == "cat"


# Languages


def test_each_player_reads_the_same_round_in_their_own_language(table_of):
    server = table_of("ann bob cy", PONTOON, "KS KH KD 2H 4D QH QD 3C 9H " + TENS)
    server.languages = {"ann": "de", "bob": "zh"}
    assert server.refusal("ann", "bet", amount="201").endswith("Du kannst bis zu 200 setzen.")
    assert "最多可下200" in server.refusal("bob", "bet", amount="201")
    server.bet("ann", "bob", "cy")
    assert "Nehmen Bleiben Warum nicht? Kaufen kostet 10" in server.text("ann")
    assert "brauchst du 15" in server.refusal("ann", "act", action="stand")
    assert "轮到ann" in server.refusal("bob", "act", action="hit")
    server.wait(30)
    for name, notice, news in [
        ("ann", "ann hat die Zeit überschritten", "ann verliert 10"),
        ("bob", "ann超时", "ann拿到红心9"),
        ("cy", "ann ran out of time", "ann loses 10"),
    ]:
        assert (notice in server.text(name), news in server.felt(name)) == (True, True)


@pytest.mark.parametrize("game", ["casino", "home_pontoon", "ban_luck", "switch"])
def test_a_chinese_page_has_no_english_but_the_rules_card(table_of, game):
    def english_in(page):
        page = re.sub("<pre.*</pre>|<nav.*?</nav>", "", page, flags=re.DOTALL)
        labels = re.findall('(?:aria-label|title|data-text|data-unsure)="(.*?)"', page)
        return re.findall(
            "[a-z]{2,}", " ".join([html.unescape(re.sub("<[^>]*>", " ", page)), *labels])
        )

    server = table_of("甲 乙", PRESETS[game], "8S " * 99)
    server.languages = dict.fromkeys("甲乙", "zh")
    server.do("甲", "take_bank")
    pages = [
        server.ask("乙", "").text,
        server.app.test_client().get("/", headers={"Accept-Language": "zh"}).text,
        server.felt("乙"),
    ]
    server.bet("乙")
    while server.room.table.turn:
        pages += map(server.felt, "甲乙")
        server.wait(30)
    assert english_in("".join([*pages, server.felt("乙")])) == []


def test_the_language_is_the_browsers_own_until_the_player_chooses(seated):
    client, address = seated.app.test_client(), f"/tables/{seated.room_id}/"

    def language_for(accepted):
        page = client.get(address, headers={"Accept-Language": accepted}).text
        return re.search('<html lang="(.*?)"', page)[1]

    assert [*map(language_for, ["de-AT", "zh-CN,zh;q=0.9,en;q=0.8", "fr"])] == ["de", "zh", "en"]
    assert client.get(f"/language/zh?table={seated.room_id}").location == address
    assert client.get("/language/fr").status_code == 404
    assert language_for("de") == "zh"
    assert "黑杰克</th><td>3:2" in client.get(address).text
    client.set_cookie("language", "fr")
    assert language_for("de") == "de"


# Older releases' databases


def old_database(folder, release):
    path = folder / "old.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        script = Path(__file__).with_name(f"web_table_{release}.sql")
        database.executescript(script.read_text(encoding="utf-8"))
    return path


def test_a_round_that_release_0_1_0_left_in_progress_is_played_on(tmp_path):
    # Ann has split eights for 10 each, and holds 8-3. Bob has 25 on 16. The dealer has 17.
    server = Server(old_database(tmp_path, "0_1_0"), "playing")
    server.now = 2000  # The server stopped at 1000.
    assert "your turn. 8 of spades, 3 of diamonds, 11" in server.text("ann")
    assert server.wait(0) == 30
    stale = server.post("ann", "act", action="hit", step=server.room.table.step - 1)
    assert stale.json["code"] == "stale_step"
    server.do("ann", "act", action="hit")
    server.stand("ann", "ann", "bob")
    assert dict(server.room.table.bankrolls) == {"ann": 220, "bob": 175}


def test_a_bet_that_release_0_1_0_took_is_dealt_the_same_cards(tmp_path):
    server = Server(old_database(tmp_path, "0_1_0"), "betting")
    server.bet("bob")
    hands = [box.hands[0] for box in server.room.table.boxes]
    assert [hand.stake for hand in hands] == [Fraction(15, 2), 10]
    assert [str(card) for hand in hands for card in hand.cards] == ["5S", "6C", "7S", "AC"]


def test_a_raised_hand_that_release_0_2_0_left_against_a_banker_is_played_on(tmp_path):
    # Ann has raised to 15 and holds 19. Bob banks with 15, and draws a two.
    server = Server(old_database(tmp_path, "0_2_0"), "home")
    assert server.cards_sent_to("ann") == {"9S", "KH"}
    server.stand("ann")
    server.do("bob", "act", action="hit")
    server.stand("bob")
    assert dict(server.room.table.bankrolls) == {"ann": 215, "bob": 185}
    assert "bob is 15 down on this round" in server.text("ann")


def test_the_news_that_release_0_2_0_stored_stays_in_english_and_goes_on_in_any_language(tmp_path):
    server = Server(old_database(tmp_path, "0_2_0"), "home")
    server.languages["ann"] = "de"
    server.stand("ann")
    lines = re.findall(r'<p id="line-\d+">(.*?)</p>', server.felt("ann"))
    assert (lines[0], lines[12]) == (
        "ann buys in for 200.",
        "bob peeks, and does not have pontoon.",
    )
    assert "bleiben" in lines[13]


def test_a_double_that_release_0_3_0_left_to_be_followed_is_played_on(tmp_path):
    # Ann has doubled 10 on 11, with 4 of Bob's behind her, and gets a nine. Bob has 7.50 on 20.
    server = Server(old_database(tmp_path, "0_3_0"), "following")
    server.languages["bob"] = "de"
    assert "bob setzt 7,50." in server.felt("bob")
    server.do("bob", "act", action="accept")
    server.stand("bob")
    assert dict(server.room.table.bankrolls) == {"ann": 220, "bob": Fraction("215.50")}


def test_an_insured_round_that_release_0_2_0_left_is_played_on(tmp_path):
    # Ann has insured 10 on 19, with 5 of Bob's behind her. Bob has 20 on 11. The dealer has 18.
    server = Server(old_database(tmp_path, "0_2_0"), "insured")
    assert "5 bob behind 5 insurance" in server.text("ann")
    server.do("bob", "act", action="decline")
    server.do("bob", "act", action="decline")
    server.stand("ann")
    server.do("bob", "act", action="double")
    assert dict(server.room.table.bankrolls) == {"ann": 205, "bob": 245}


# The lobby


@pytest.mark.parametrize("game", PRESETS)
def test_every_game_in_the_lobby_can_be_played_out(server, game):
    client = server.app.test_client()
    assert f'value="{game}"' in client.get("/").text
    address = client.post("/tables", data={"game": game}).location
    assert PRESETS[game].name in client.get(address).text
    client.post(address + "sit", data={"name": "ann"})
    client.post(address + "bet", data={"amount": "10", "step": 0})
    for _ in range(10):
        server.now += 3
        client.get(address + "felt")
    assert 'class="result' in client.get(address + "felt").json["html"]


def test_a_bet_at_switch_takes_two_of_the_boxes(table_of):
    server = table_of("ann bob cy", SWITCH)
    assert "full" in server.refusal("dee", "sit", name="dee")
    assert "room for 2" in server.refusal("ann", "bet", amount="10", boxes="2")
    server.bet("ann", "bob")
    assert "10 on 2 boxes" in server.text("cy")
    server.bet("cy")
    assert "exchange the second cards" in server.text("ann")
    assert server.felt("ann").count("hand in-turn") == 2


def test_the_lobby_adds_side_bets_to_a_game_that_can_have_them(seated):
    client = seated.app.test_client()
    address = client.post("/tables", data={"game": "casino", "side": ["21+3", "buster"]}).location
    client.get(address)
    client.post(address + "sit", data={"name": "ann"})
    assert re.findall('name="side:(.*?)"', client.get(address + "felt").json["html"]) == [
        "21+3",
        "buster",
    ]
    no_up_card = client.post("/tables", data={"game": "pontoon", "side": "21+3"})
    assert no_up_card.status_code == 400
    assert "cannot have those side bets" in no_up_card.text


def test_an_unknown_game_or_table_is_refused(seated):
    client = seated.app.test_client()
    assert client.post("/tables", data={"game": "snap"}).status_code == 400
    assert client.get("/tables/nowhere/").status_code == 404


def test_a_custom_card_shows_its_label_as_text(table_of):
    rules = evolve(BLACKJACK, custom_cards=[CustomCard("JS:<i>joker", (-3, 0))])
    server = table_of("ann", rules, "JS:<i>joker 9H 6D 8C")
    server.bet("ann")
    assert "J♠* <i>joker counts -3/0" in server.text("ann")
    assert "<i>joker" not in server.felt("ann")


def test_a_hosts_payments_and_inserted_card_are_shown(table_of):
    server = table_of("ann", cards="TS 9H 6D 9C")
    server.bet("ann")
    with server.store.room(server.room_id) as room:
        for effect in (
            Pay("ann", -1, "fee"),
            Pay("ann", 50, "prize"),
            Insert(HandCard(0, 0, 2), "3H"),
        ):
            room.table = apply(room.table, effect)
    text = server.text("ann")
    assert "prize paid 50 fee cost 1" in text
    assert server.cards_sent_to("ann") == {"TS", "6D", "3H", "9H"}
