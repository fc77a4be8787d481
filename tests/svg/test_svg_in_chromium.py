"""Text widths are estimated, so a real browser checks that no words run into each other."""

import shutil
from itertools import combinations

import pytest
from playwright.sync_api import sync_playwright

from cardrules.svg import draw
from tests.svg.scenes import scenes

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")

MEASURE = """pictures => pictures.map(picture => [picture, ...picture.querySelectorAll("text")].map(
    element => ({...element.getBoundingClientRect().toJSON(), text: element.textContent})
))"""


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 1 and down > 4  # A line's box has some air above and below.


@pytest.mark.skipif(CHROMIUM is None, reason="chromium is not on PATH")
def test_text_stays_in_the_picture_and_clear_of_other_text():
    views = scenes()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--no-sandbox"])
        page = browser.new_page()
        page.set_content(f"<body dir='rtl'>{''.join(map(draw, views.values()))}")
        measured = page.eval_on_selector_all("svg", MEASURE)
        assert page.get_by_role("img", name="Blackjack, as Cy sees it").count() == 1
        assert page.locator("script").count() == 0
    for scene, (picture, *texts) in zip(views, measured, strict=True):
        for text in texts:
            assert picture["left"] < text["left"] <= text["right"] < picture["right"], scene
        clashes = [(a["text"], b["text"]) for a, b in combinations(texts, 2) if overlap(a, b)]
        assert not clashes, scene
