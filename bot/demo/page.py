"""What the practice table changes about the simulator's page.

The page has no public hooks, so this is the one place that uses its private ones. simcord's
version is pinned.
"""

import asyncio
from collections.abc import Mapping
from typing import Any

import discord
import simcord
from simcord.preview import Preview

from bot.client import Sweepdice
from bot.demo.typist import read_line
from rules.core.errors import RuleError

Receipt = dict[str, Any]
FOLLOWED = ("send_message", "run_command", "click", "select", "modal_submit", "viewer")


class Page:
    def __init__(
        self, preview: Preview, bot: Sweepdice, members: list[simcord.MemberActor]
    ) -> None:
        # The simulator does one thing at a time, and would drop a click that came during another.
        self.turn = asyncio.Lock()
        self._preview, self._bot = preview, bot
        self._things: dict[str, object] = {f"@{each.name}": each for each in members}
        self._things[f"#{preview.channel.name}"] = preview.channel
        self._act, self._prepare = preview._action, preview._prepare_action
        self._finish = preview._finish_action
        preview._finish_action = self._finish_despite_refusals  # type: ignore[assignment]
        preview._action = self._act_and_follow  # type: ignore[method-assign]
        preview._prepare_action = self._prepare_or_read  # type: ignore[method-assign]

    async def _act_and_follow(self, context_id: str | None, body: Mapping[str, Any]) -> Receipt:
        """Bring the reply to one's own action into view, wherever the page was scrolled to."""
        async with self.turn:
            if not isinstance(body, Mapping) or body.get("kind") not in FOLLOWED:
                return await self._act(context_id, body)
            page = self._preview._get_page(context_id)
            # Another viewer has yet to see anything.
            before = 0 if body["kind"] == "viewer" else self._newest(page.viewer)
            receipt = await self._act(context_id, body)
            if (newest := self._newest(page.viewer)) > before:
                page.target_id, page.window_end_id = newest, None
                await self._preview.refresh()
            return receipt

    def _finish_despite_refusals(
        self, page: Any, action: Any, settlement: str, _cursor: int, *rest: Any, **options: Any
    ) -> Receipt:
        """The bot answers its own errors. The page would call them crashes, and keep the line."""
        past_the_errors = self._preview.env.error_cursor
        return self._finish(page, action, settlement, past_the_errors, *rest, **options)

    def _newest(self, viewer: simcord.MemberActor) -> int:
        messages = self._preview.env.backend.messages[self._preview.channel.id].values()
        return max((each.id for each in messages if each.visible_to(viewer.id)), default=0)

    def _prepare_or_read(self, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        """A line that starts with / is run, and never posted: it may hold a secret."""
        plan = self._prepare(page, kind, body)
        if kind != "send_message" or not body["content"].lstrip().startswith("/"):
            return plan
        preview = self._preview

        async def run(action: Any, cursor: int) -> Receipt:
            try:
                name, options = read_line(self._bot.tree, body["content"], self._things)
                command = page.viewer.slash(preview.channel, name, **options)
                return await preview._run_interaction_action(
                    page, action, cursor, command, republish_all=True
                )
            except (RuleError, simcord.SetupError) as error:
                self._refuse(page.viewer, body["content"], error)
                return preview._finish_action(page, action, "settled", cursor)

        return run

    def _refuse(self, member: simcord.MemberActor, line: str, error: Exception) -> None:
        """In private, and with the line, which the page has cleared from its box."""
        backend = self._preview.env.backend
        typed = discord.utils.escape_markdown(" ".join(line.split()))
        backend.create_message(
            self._preview.channel.id,
            backend.bot_user.id,
            f"⚠ {error}\n> {typed}"[:2000],
            flags=discord.MessageFlags.ephemeral.flag,
            interaction_metadata={"user": {"id": str(member.id)}},
            broadcast=False,
        )
