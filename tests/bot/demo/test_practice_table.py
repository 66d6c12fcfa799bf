import os

import pytest
from playwright.sync_api import expect

from tests.support.browser import CHROMIUM, demo_page

needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed"
)


@needs_chromium
def test_a_newcomer_rolls_and_ticks_in_a_browser(tmp_path):
    assert CHROMIUM
    with demo_page(tmp_path) as table:
        table.shows("is now the GM")
        table.type("/roll 5d6 vs 16", "Enter")
        table.shows(r"(Success|Failure): \d+ vs 16")
        table.type("/roll", "Tab", "qdr 35", "Enter")
        table.shows(r"d100 \(\d+\) against 35")
        table.type("/countdown bomb dice: 20", "Enter")
        table.shows("20 dice left")
        table.click("Tick")
        table.shows("Tick 1: ")
        table.click("Begin")
        table.shows("Initiative: ")
    assert list(tmp_path.iterdir()) == []


@needs_chromium
def test_on_a_phone_typed_lines_stay_private_and_replies_come_into_view(tmp_path):
    with demo_page(tmp_path, width=390) as table:
        table.shows("is now the GM")
        # Picking from the list resizes the page, which then lost its place.
        for label in ("first", "second", "third"):
            table.type("/roll", "Tab", f"2d6 {label}", "Enter")
            table.has_in_view(label)
        table.type("/macro save sneak 5d1 vs 16", "Enter")
        table.has_in_view("$sneak")
        table.page.locator("#channel-timeline").evaluate("list => list.scrollTo(0, 0)")
        table.type("/roll $sneak", "Enter")
        table.has_in_view("5 vs 16")

        # The bot refuses the first, as there is no session, and the second cannot be read.
        table.type("/session note text: Brutus secret: True", "Enter")
        table.has_in_view("⚠")
        table.type("/sweep ad Cassius", "Enter")
        table.has_in_view("Cassius")
        table.type("/session start title: Ides", "Enter")
        table.has_in_view("Ides")
        table.type("/session note text: Casca secret: True", "Enter")
        table.type("/sweep start when: 1999/03/10", "Enter")
        table.shows("Join")
        table.type("/sweep add Vance", "Enter")
        table.has_in_view("Vance")
        table.type("Ready?", "Enter")
        table.has_in_view("Ready?")

        table.view_as("Player One")
        table.shows("Mara")
        table.has_in_view("Ready?")
        seen = table.page.content()
        assert not [name for name in ("Brutus", "Cassius", "Casca", "Vance") if name in seen]
        table.type("/character edit name: Mara", "Enter")
        expect(table.page.get_by_role("dialog", name="Mara")).to_be_visible()
