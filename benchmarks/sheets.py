"""The worst sheets and files: how long each holds the event loop, and the memory that it takes."""

import asyncio
import gc
import io
import json
import resource
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import openpyxl

from bot.pacing import off_the_loop
from bot.sheet_files.limits import MOST_BYTES
from bot.sheet_files.reading import read_roster
from bot.sheet_files.roster import Member
from bot.sheet_files.writing import export
from rules import RuleError
from rules.engine.sheet import Sheet
from rules.now.catalogue import BOOK, things_in
from rules.now.catalogue.exploits import EXPLOITS
from rules.registry import GAMES

SKILLS = ", ".join(f"craft{n} 5" for n in range(60))
FULL = {
    "now": f"{SKILLS}\nExploits {' + '.join(list(EXPLOITS)[:60])}\n"
    f"Gear {' + '.join(list(things_in(BOOK))[:60])}",
    "narcissist": f"{SKILLS}, Crash points 1",
    "nycos": SKILLS,
}
STARTS = ("", "Gear ", "Gear +", "Notes: x\n", "Now ", "Place ", "Exploits ", "Traits ", "Skills\n")
REPEATS = (
    *("a (", "()", "(", '"', "“", ",", "a, ", "a ", "a\n", "a 1, ", "a 1 ", "1", "1,", " ", "ﷺ"),
    *("ﷺ, ", "ﷺ ", "ﷺ\n", "*", "**a", "_", "a:", " · ", "a · ", "Body 4, ", "STR +1, ", "Aim, "),
    *("Gear a, ", "Size a, ", "Exploits zzz\n", "Life\nState\n", "Derived\nx\nLife\nx\n", "-a "),
)


def texts() -> list[str]:
    repeated = [(start + each * 6000)[:6000] for start in STARTS for each in REPEATS]
    shorter = [start + each * 150 for start in STARTS for each in REPEATS]
    wide = ", ".join(f"{'ﷺ' * 45}{n} 5" for n in range(60))
    most = f"{SKILLS}, Exploits {' + '.join(list(EXPLOITS)[:180])}, HEALTH 30, SPEED 9, HP 8/30"
    return [*repeated, *shorter, *FULL.values(), SKILLS + ", Body 4" * 100, wide, most]


def milliseconds(sheet: Sheet, change: Callable[[Sheet], object]) -> float:
    """Processor time, with the card that answers it."""
    sheet, start = sheet.model_copy(deep=True), time.thread_time()
    with suppress(RuleError):
        change(sheet)
        sheet.sections()
    return (time.thread_time() - start) * 1000


def typed() -> None:
    for name, game in GAMES.items():
        full, times = game.sheet.made_from(FULL[name]), {}
        for text in texts():
            times[text] = milliseconds(full, partial(game.sheet.read, text=text))
        for field in (*full.list_fields, "Notes", "Now", "Age", "Size"):
            for value in (sign + (each * 6000)[:5999] for each in REPEATS for sign in ("", "+")):
                change = partial(game.sheet.set, typed=field, value=value)
                times[f"set {field} {value}"] = milliseconds(full, change)
        for text in sorted(times, key=times.__getitem__)[:-4:-1]:
            print(f"{name:<12}{times[text]:6.0f} ms  {text[:40]!r} ({len(text)})")


def party(game: str) -> list[Member]:
    sheet = GAMES[game].sheet.made_from(FULL[game])
    return [Member(f"C{n}", sheet) for n in range(200)]


def document(characters: object) -> bytes:
    data = {"format": "sweepdice", "version": 1, "characters": characters}
    return json.dumps(data, separators=(",", ":")).encode()


def one_sheet(game: str, **sheet: object) -> bytes:
    return document([{"name": "A", "game": game, "sheet": sheet}])


def workbook(part: str, before: bytes, added: bytes) -> bytes:
    book, plain, file = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.worksheets[0].append(["Name", "STR"])
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(name, content.replace(before, added + before) if part in name else content)
    return file.getvalue()


FILES: dict[str, Callable[[], bytes]] = {
    **{
        f"200 {game} as {kind}": lambda game=game, kind=kind: export(party(game), kind)  # type: ignore[misc]
        for game in GAMES
        for kind in ("json", "csv")
    },
    "600,000 {}": lambda: document([{}] * 600_000),
    "119,000 []": lambda: document([[]] * 119_000),
    '690,000 ""': lambda: one_sheet("now", exploits=[""] * 690_000),
    "59,000 bad gear": lambda: one_sheet("now", gear=[{}] * 59_000),
    "11,000 bad gear": lambda: one_sheet("now", gear=[1] * 11_000),
    "a junior of {}": lambda: one_sheet(
        "narcissist", crash_points=[{"junior": '{"yet":[' + "{}," * 600_000 + "{}]}"}]
    ),
    "one long row": lambda: b"Name" + b",ab;" * 249_000,
    "2 MB of lines": lambda: b"\r" * MOST_BYTES,
    "2 MB of quotes": lambda: b"Name,Notes\nA," + b'" ' * 1_000_000,
    "2 MB of ligatures": lambda: ("Name," + ("ﷺ" * 1300 + ",") * 499 + "\nA").encode(),
    "490,000 cells": lambda: b"Name" + b",ab" * 49 + (b"\nA" + b",ab" * 49) * 9_900,
    "one long xlsx row": lambda: workbook("sheet1", b"</row>", b"<c/>" * 199_000),
    "long xlsx rows": lambda: workbook(
        "sheet1", b"</sheetData>", (b"<row>" + b"<c/>" * 28_000 + b"</row>") * 7
    ),
    "xlsx with other tags": lambda: workbook(
        "sheet1", b"</sheetData>", (b"<row></row>" + b"<a/>" * 28_000) * 7
    ),
    "xlsx styles": lambda: workbook("styles", b"</cellXfs>", b"<xf/>" * 29_000),
}


async def longest_wait(work: Callable[[], object]) -> tuple[float, str]:
    job, longest = asyncio.ensure_future(off_the_loop(work)), 0.0
    while not job.done():
        # The process's clock leaves out the time that other programs had.
        start = time.process_time()
        await asyncio.sleep(0.001)
        longest = max(longest, time.process_time() - start)
    return longest * 1000, str(job.exception() or "read")


def one_file(name: str) -> None:
    content = FILES[name]()
    gc.freeze()
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    wait, outcome = asyncio.run(longest_wait(lambda: read_roster(content)))
    grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) // 1024
    print(f"{name:<26}{len(content) / 1e6:5.1f} MB{wait:6.0f} ms  +{grown} MB  {outcome[:60]}")


if __name__ == "__main__":
    if sys.argv[1:]:
        one_file(sys.argv[1])
    else:
        gc.freeze()
        typed()
        for each in FILES:
            subprocess.run([sys.executable, __file__, each], check=False)
