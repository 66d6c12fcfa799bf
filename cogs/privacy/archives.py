"""An export, as zip files of JSON that are each small enough to attach."""

import asyncio
import io
import json
from collections import Counter
from collections.abc import AsyncIterable
from zipfile import ZIP_DEFLATED, ZipFile

from bot.store.privacy.export import Row

# Discord takes 10 MiB, and an archive is closed with the page that takes it past this.
ROOM = 5_000_000


async def archives_of(pages: AsyncIterable[tuple[str, list[Row]]]) -> list[bytes]:
    archives, written = [io.BytesIO()], Counter[str]()
    async for name, rows in pages:
        if archives[-1].tell() > ROOM:
            archives.append(io.BytesIO())
        written[name] += 1
        stem = name.lower().replace(" ", "-") + (f"-{written[name]}" if written[name] > 1 else "")
        await asyncio.to_thread(_add, archives[-1], f"{stem}.json", rows)
    return [each.getvalue() for each in archives if each.tell()]


def _add(archive: io.BytesIO, filename: str, rows: list[Row]) -> None:
    text = json.dumps({"version": 1, "rows": rows}, ensure_ascii=False, indent=1)
    with ZipFile(archive, "a", ZIP_DEFLATED) as zipped:
        zipped.writestr(filename, text.encode(errors="replace"))
