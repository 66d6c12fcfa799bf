"""`sweepdice demo` in a real Chromium."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = "--disable-background-networking --disable-component-update --disable-quic --disable-sync"


class Page:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list")

    def type(self, *keys):
        """Text is typed, and Enter and Tab are pressed."""
        box = self.page.locator("#channel-composer-input")
        # The last line stays there until it has been answered.
        expect(box).to_have_value("", timeout=20_000)
        box.click()
        for each in keys:
            if each in ("Enter", "Tab"):
                self.page.keyboard.press(each)
            else:
                self.page.keyboard.type(each, delay=15)
            self.page.wait_for_timeout(300)

    def click(self, label):
        self.messages.get_by_role("button", name=label, exact=True).last.click()

    def shows(self, pattern):
        expect(self.messages).to_contain_text(re.compile(pattern), timeout=20_000)

    def has_in_view(self, text):
        """Without scrolling."""
        last = self.messages.get_by_text(text).filter(visible=True).last
        expect(last).to_be_in_viewport(timeout=20_000)

    def view_as(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self.page.wait_for_timeout(500)


@contextmanager
def demo_page(folder, width=1000, height=800):
    command = [sys.executable, "-m", "bot", "demo"]
    # The demo must leave the live database alone.
    env = os.environ | {"DATABASE_URL": f"sqlite:///{folder}/live.db"}
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())
                page = browser.new_page(viewport={"width": width, "height": height})
                page.goto(url)
                yield Page(page)
        finally:
            demo.terminate()
    assert demo.returncode == 0
