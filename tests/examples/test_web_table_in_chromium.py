"""Players in real Chromium, against the server as its command starts it.

The screenshots are left in the test's temporary folder; choose that with ``--basetemp``.
"""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from threading import Thread
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from attrs import evolve
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from cardrules import Shoe, new_table
from cardrules.presets import BAN_LUCK, BLACKJACK, CASINO, HAND_HELD, HOME_PONTOON, PONTOON
from cardrules.side_bets import PERFECT_PAIRS
from examples.web_table.app import create_app
from examples.web_table.room import Room
from examples.web_table.slips import Slip
from examples.web_table.store import Store

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(
    CHROMIUM is None, reason="chromium is not on PATH: install it, as with apt-get install chromium"
)


@contextmanager
def serving(database, *, port=0, turn_seconds=600):
    options = [f"--database={database}", f"--port={port}", f"--turn-seconds={turn_seconds}"]
    with subprocess.Popen(
        [sys.executable, "-m", "examples.web_table", *options],
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def clock():
    """The server's time, which moves only when a test moves it."""
    return SimpleNamespace(now=0)


@pytest.fixture(scope="module")
def site(tmp_path_factory, clock):
    """The store and the address of one server, for the tests that need not stop it."""
    database = tmp_path_factory.mktemp("web") / "tables.sqlite3"
    app = create_app(database, clock=lambda: clock.now)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield Store(database), f"http://127.0.0.1:{server.port}/"
    server.shutdown()


# Most of a test's time would go on the page's own pauses, between polls and after a press.
HURRY = "const wait = setTimeout; window.setTimeout = (then, ms) => wait(then, ms / 4);"


@pytest.fixture
def new_page(browser):
    def new_page(width=1280, height=800, hurry=True, **device):
        context = browser.new_context(viewport={"width": width, "height": height}, **device)
        page = context.new_page()
        if hurry:
            page.add_init_script(f"{{ {HURRY} }}")
        return page

    yield new_page
    for context in browser.contexts:
        context.close()


def room_with(names, rules, cards):
    """A room in which each name is also its browser's cookie."""
    room = Room(new_table(rules, shoe=Shoe.stacked(cards), bankrolls={}))
    for name in names:
        room.sit(name, name, now=0)
    return room


def visit(page, address, room_id, name):
    page.context.add_cookies([{"name": "browser", "value": name, "url": address}])
    page.goto(f"{address}tables/{room_id}/")
    expect(page.locator(".mine .plate")).to_contain_text(name)


def button(page, name):
    """The button, once the page has stopped taking a press for a repeat of the last."""
    found = page.get_by_role("button", name=re.compile(f"^{name}( costs .*| .* in all)?$"))
    found.wait_for()
    page.wait_for_function("!('busy' in document.body.dataset)", polling=20)
    return found


def press(page, name):
    button(page, name).click()


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Sit down")
    expect(page.locator(".mine .plate")).to_have_text(f"{name} 200")


def test_two_players_finish_a_round_across_a_restart(new_page, tmp_path):
    # Ann splits eights and makes 8-3-9 and 8-K. Bob holds 16. The dealer has 7 over a queen.
    database = tmp_path / "tables.sqlite3"
    room_id = Store(database).add(room_with([], HAND_HELD, "8S KH 7D 8H 6C QS 3D 9C KD"))
    ann = new_page(1100, 800)
    bob = new_page(390, 720)

    with serving(database) as address:
        assert urlsplit(address).hostname == "127.0.0.1"
        for page in ann, bob:
            page.goto(f"{address}tables/{room_id}/")
        bob.get_by_label("Your name").fill("Bo")
        sit(ann, "Ann")
        expect(bob.locator(".plate")).to_have_text("Ann 200")
        expect(bob.get_by_label("Your name")).to_have_value("Bo")
        expect(bob.get_by_label("Your name")).to_be_focused()
        sit(bob, "Bob")

        bob.get_by_label("Amount").fill("500")
        press(bob, "Bet")
        expect(bob.get_by_role("alert")).to_have_text(
            "You cannot cover that. You can bet up to 200."
        )
        bob.get_by_label("Amount").fill("25")
        button(bob, "Bet").hover()
        bob.mouse.down()
        press(ann, "Bet")
        expect(bob.locator(".next")).to_contain_text("10")  # Redrawn under Bob's finger.
        bob.mouse.up()
        for page, own, others in (ann, "8 of spades", "K of hearts"), (bob, "K of hearts", "8 of"):
            expect(page.get_by_role("img", name=own)).to_be_visible()
            expect(page.get_by_role("img", name="face down")).to_have_count(3)
            assert others not in page.content()
        expect(bob.locator("main button")).to_have_count(0)

        press(ann, "Split")
        press(ann, "Hit")
        expect(ann.locator(".in-turn .total")).to_have_text("20")

    expect(ann.get_by_role("alert")).to_contain_text("The server does not answer")
    press(ann, "Stand")
    expect(ann.get_by_role("alert")).to_contain_text("may not have reached")
    with serving(database, port=urlsplit(address).port):
        expect(ann.get_by_role("alert")).to_have_text("")
        ann.screenshot(path=tmp_path / "in-play.png")
        press(ann, "Stand")
        expect(ann.locator(".in-turn .total")).to_have_text("18")
        press(ann, "Stand")
        press(bob, "Stand")
        for page in ann, bob:
            expect(page.locator(".result > b")).to_have_text(["won 10", "won 10", "lost 25"])
            expect(page.locator(".plate")).to_have_text(["Ann 220", "Bob 175"])
        expect(bob.get_by_label("Amount")).to_have_value("25")

        press(bob, "Leave")
        press(bob, "Stay")
        press(bob, "Buy 200 chips")
        expect(bob.locator(".mine .plate")).to_have_text("Bob 375")
        press(bob, "Leave")
        press(bob, "Leave the table")
        expect(ann.locator(".plate")).to_have_text(["Ann 220", "Bob left"])


def test_the_keyboard_keeps_its_place_and_a_second_enter_does_nothing(new_page, site):
    store, address = site
    room_id = store.add(room_with(["Ann"], BLACKJACK, "2S 9D 3S 9H 4C 5C 6C"))
    page = new_page(hurry=False)
    page.clock.install(time=0)
    visit(page, address, room_id, "Ann")
    page.get_by_label("Amount").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("your turn. 2 of spades, 3 of spades, 5")
    hit = button(page, "Hit")
    page.keyboard.press("Tab")
    expect(hit).to_be_focused()

    page.clock.pause_at(3600)  # The page's time stands still, so the second press is quick.
    page.keyboard.press("Enter")
    expect(page.locator(".in-turn .total")).to_have_text("9")
    page.keyboard.press("Enter")
    page.clock.resume()
    expect(button(page, "Hit")).to_be_focused()
    press(page, "Stand")
    expect(page.get_by_role("log")).to_contain_text("Ann loses 10: the dealer's 18 beats 9.")
    expect(page.get_by_role("alert")).to_have_text("")


@pytest.mark.parametrize("boxes", ["1", "0"])
def test_last_rounds_back_bet_does_not_return_unseen(new_page, site, boxes):
    store, address = site
    room_id = store.add(room_with(["Ann", "Bob"], CASINO, "TS " * 20))
    ann, bob = new_page(), new_page(390, 720)
    visit(ann, address, room_id, "Ann")
    visit(bob, address, room_id, "Bob")
    press(ann, "Bet")
    bob.get_by_text("Back bets").click()
    bob.get_by_label("Behind Ann").fill("50")
    bob.get_by_label("Boxes").fill(boxes)
    expect(button(bob, "Bet")).to_have_text(f"Bet {50 + 10 * int(boxes)} in all")
    press(bob, "Bet")
    for page in [ann, bob][: 1 + int(boxes)]:
        press(page, "Stand")

    expect(bob.get_by_role("status")).to_contain_text("Place your bet")
    bob.locator("#more").evaluate("panel => panel.open = false")
    bob.get_by_label("Amount").fill("5")
    press(ann, "Bet")
    expect(bob.locator(".next")).to_contain_text("10")
    expect(button(bob, "Bet")).to_have_text("Bet 5 in all")
    press(bob, "Bet")
    expect(button(ann, "Stand")).to_be_visible()
    assert ann.locator(".plate").all_text_contents() == ["Ann 190", "Bob 195"]


def test_a_turn_waits_while_every_page_is_closed_and_runs_out_while_one_is_open(
    new_page, site, clock
):
    store, address = site
    room_id = store.add(room_with(["Ann", "Bob"], BLACKJACK, "TS " * 20))
    ann, bob = new_page(), new_page()
    for page, name in (ann, "Ann"), (bob, "Bob"):
        visit(page, address, room_id, name)
        press(page, "Bet")
    expect(button(ann, "Stand")).to_be_visible()
    for page in ann, bob:
        page.goto("about:blank")
    clock.now += 100

    visit(ann, address, room_id, "Ann")
    assert "your turn" in ann.get_by_role("status").text_content()
    press(ann, "Stand")
    expect(ann.get_by_role("status")).to_contain_text("Waiting for Bob")
    for left in range(30, 0, -3):
        expect(ann.get_by_role("timer")).to_have_text(f"{left} s")
        clock.now += 3
    expect(ann.get_by_role("status")).to_contain_text("Bob ran out of time")


def middle_of(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_second_tap_after_a_bust_presses_nothing(new_page, site):
    # Ann stands on 20. Bob holds 16 and draws a king, which ends the round.
    store, address = site
    room_id = store.add(room_with(["Ann", "Bob"], BLACKJACK, "KS KH 9D QS 6H 9C KD"))
    ann, bob = new_page(), new_page(390, 720, hurry=False, has_touch=True, is_mobile=True)
    bob.clock.install(time=0)
    posts = []
    bob.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    for page, name in (bob, "Bob"), (ann, "Ann"):
        visit(page, address, room_id, name)
        press(page, "Bet")
    press(ann, "Stand")
    expect(button(bob, "Hit")).to_be_visible()
    hit = middle_of(button(bob, "Hit"))
    highest = min(each.bounding_box()["y"] for each in bob.locator("#controls button").all())

    bob.clock.pause_at(3600)  # From here the page's time moves only as the test says.
    bob.touchscreen.tap(*hit)
    expect(bob.locator(".mine .result")).to_contain_text("lost 10")
    bob.clock.run_for(700)
    for place in hit, middle_of(bob.locator("#press-bet")):
        bob.touchscreen.tap(*place)
    bob.clock.resume()
    press(bob, "Sit out")  # Once Ann sees this, any earlier press has arrived.
    expect(ann.locator(".state")).to_have_text("sitting out")
    with store.room(room_id) as room:
        assert (room.table.bankrolls["Bob"], room.table.banker) == (190, None)
    assert [url.rsplit("/", 1)[1] for url in posts] == ["bet", "act", "sit_out"]
    # However late the tap, it finds no chips to buy and no bank to take.
    for name in "Buy 200 chips", "Take the bank":
        assert middle_of(button(bob, name))[1] < highest - 44


def test_two_players_each_choose_a_language(new_page, site):
    store, address = site
    room_id = store.add(room_with(["Ann", "Bob"], PONTOON, "KS KH 2H 4D QH 3C"))
    ann, bob = new_page(locale="de-AT"), new_page(390, 720)
    visit(ann, address, room_id, "Ann")
    visit(bob, address, room_id, "Bob")
    press(bob, "Language")
    bob.get_by_role("link", name="中文").click()
    press(bob, "下注 共10")
    press(ann, "Setzen insgesamt 10")
    button(ann, "Bleiben Warum nicht.").click(force=True)  # Playwright spares a greyed button.
    expect(ann.get_by_role("alert")).to_contain_text("brauchst du 15")
    expect(bob.get_by_role("status")).to_contain_text("正在等待Ann")
    expect(bob.get_by_role("timer")).to_have_text("30秒")


LAYOUT_FAULTS = """() => {
  const faults = [];
  const check = (selector, fault, isFaulty) => {
    const shown = [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
    for (const part of shown)
      if (isFaulty(part, part.getBoundingClientRect())) faults.push(`${fault}: ${part.outerHTML}`);
  };
  check("button, #clock, .in-turn .cards", "out of view", (_, box) =>
    box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth);
  check("button, input, a, summary", "small target", (_, box) => box.width < 44 || box.height < 44);
  check("body *", "small text", (part) => parseFloat(getComputedStyle(part).fontSize) < 12);
  check("html, #felt, .chip, button", "overflows", (part) => part.scrollWidth > part.clientWidth);
  return faults;
}"""


def look_at(page, picture):
    page.screenshot(path=picture)
    assert page.evaluate(LAYOUT_FAULTS) == [], picture.name


@pytest.mark.slow
def test_seven_players_fit_a_phone_and_a_laptop(new_page, site, tmp_path):
    names = ["Ann", "W" * 20, "Cy", "Di", "Ed", "Flo", "Gus"]
    room = room_with(names, evolve(CASINO, side_bets=[PERFECT_PAIRS]), "8S " * 40)
    (store, address), scenes = site, {}
    for name in names:
        scenes["betting"] = store.add(room)
        behind = {"Ann": "5"} if name == "Cy" else {}
        room.bet(name, Slip("112.50", 1, {"perfect_pairs": "5"}, behind), room.table.step, now=0)
    for name in names:
        scenes["playing"] = store.add(room)
        room.act(name, "stand", None, None, room.table.step, now=0)
    scenes["settled"] = store.add(room)

    room = room_with(names, BAN_LUCK, "8S " * 40)
    room.take_bank("Gus", now=0)
    for name in names[:-1]:
        room.bet(name, Slip("4"), room.table.step, now=0)
    for name in names[:-1]:
        room.act(name, "stand", None, None, room.table.step, now=0)
    scenes["banking"] = store.add(room)

    page = new_page()
    sizes = [(390, 720), (1280, 800)]
    for language, (scene, room_id), (width, height) in product(
        ["zh", "de", "en"], scenes.items(), sizes
    ):
        page.set_extra_http_headers({"Accept-Language": language})
        page.set_viewport_size({"width": width, "height": height})
        visit(page, address, room_id, "Gus")
        look_at(page, tmp_path / f"{scene}-{width}-{language}.png")
    press(page, "Compare Di ?, box 4")
    expect(page.get_by_label("Di").locator(".result")).to_contain_text("even")


def test_three_play_home_pontoon_until_the_bank_passes(new_page, site, tmp_path):
    # Ann makes a pontoon. Bob buys a four onto 5-6. Cat twists from 9-3 to 17.
    store, address = site
    room_id = store.add(
        room_with(["Ann", "Bob", "Cat"], HOME_PONTOON, "AS 5H 9D KS 6H 3D 4C 5D" + " 2S" * 9)
    )
    ann, bob, cat = pages = new_page(), new_page(390, 720), new_page(390, 720)
    for page, name in zip(pages, ["Ann", "Bob", "Cat"], strict=True):
        visit(page, address, room_id, name)
    press(cat, "Take the bank")
    expect(ann.locator("#banker")).to_have_text("Bank: Cat 200")
    press(bob, "Bet")
    expect(ann.locator(".next")).to_contain_text("10")
    ann.get_by_label("Amount").fill("95")
    press(ann, "Bet")
    expect(ann.get_by_role("alert")).to_contain_text(
        "bank cannot cover that. You can bet up to 90."
    )
    ann.get_by_label("Amount").fill("10")
    press(ann, "Bet")
    expect(button(ann, "Raise")).to_be_visible()
    ann.get_by_label("Amount").fill("15")
    press(ann, "Raise")
    press(bob, "Decline")
    expect(button(bob, "Buy")).to_be_visible()
    bob.get_by_label("Amount").fill("12")
    press(bob, "Buy")
    expect(bob.locator(".in-turn .total")).to_have_text("15")
    look_at(bob, tmp_path / "buying.png")
    press(bob, "Stick")
    press(cat, "Twist")
    expect(cat.locator(".dealer .in-turn .total")).to_have_text("17")
    expect(cat.get_by_role("img", name="face down")).to_have_count(3)
    press(cat, "Stick")
    for page in pages:
        expect(page.locator("#banker")).to_have_text("Bank: Ann 250")
        expect(page.locator(".plate")).to_have_text(["Ann 250", "Bob 178", "Cat 172"])
    look_at(cat, tmp_path / "passed.png")
    press(ann, "Give up the bank")
    expect(ann.locator("#banker")).to_have_text("Bank: the house")


@pytest.mark.slow
def test_a_table_opened_in_the_lobby_plays_on_when_its_player_does_nothing(new_page, tmp_path):
    page = new_page()
    with serving(tmp_path / "tables.sqlite3", turn_seconds=0.1) as address:
        page.goto(address)
        press(page, "Pontoon")
        sit(page, "👩‍💻 Jo")
        press(page, "Bet")
        expect(page.locator(".result")).to_have_count(1)
        page.get_by_role("link", name="Lobby").click()
        expect(page).to_have_url(address)
