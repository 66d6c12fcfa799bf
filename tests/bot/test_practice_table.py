import os

import pytest

from tests.browser import CHROMIUM, demo_page


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed")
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
    assert list(tmp_path.iterdir()) == []
