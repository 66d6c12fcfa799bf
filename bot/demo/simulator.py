"""All that the practice table and the tests need of simcord's private parts, its backend included.

No other module may use them. simcord's version is pinned.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any
from unittest.mock import patch

import discord
import simcord
from simcord import Preview
from simcord.backend.cdn import CDN_BASE
from simcord.http import router

from bot.client import Sweepdice
from bot.demo.typist import read_line
from rules.core.errors import RuleError

Receipt = dict[str, Any]
FOLLOWED = ("send_message", "run_command", "click", "select", "modal_submit", "viewer")


def settle_after(seconds: float) -> None:
    """Change the 50 ms of quiet that every simulator waits for after most commands."""
    simcord.Env._settle_internal.__kwdefaults__["idle"] = seconds  # type: ignore[index]


def answering_through(wrap: Callable[[Any], Any]) -> AbstractContextManager[object]:
    """Wrap the function with which the simulator answers each of the bot's requests."""
    return patch.object(router, "dispatch", wrap(router.dispatch))


async def send_unshown(
    member: simcord.MemberActor, channel: simcord.ChannelHandle, kind: int, data: dict[str, Any]
) -> simcord.InteractionResult:
    """The public ways only press what the member can see."""
    return await member._dispatch_interaction(kind, channel, data)


class Backend:
    """What the simulated Discord holds."""

    def __init__(self, env: simcord.Env) -> None:
        self._backend = backend = env.backend
        # By channel, and then by id.
        self.messages = backend.messages
        self.channels, self.delete_overwrite = backend.channels, backend.delete_overwrite
        self.file_at, self.new_id = backend.cdn.get, backend.snowflake
        self.give_role, self.delete_channel = backend.add_member_role, backend.delete_channel

    def add_emoji(self, name: str, image: bytes) -> None:
        """The simulator throws away the picture of one that is uploaded."""
        emoji = self._backend.create_application_emoji(name)
        self._backend.cdn._blobs[f"{CDN_BASE}/emojis/{emoji.id}.png"] = image

    def name_the_bot(self) -> None:
        self._backend.bot_user.name = "Sweepdice"


class Page:
    """What the practice table changes about the simulator's page, which has no public hooks."""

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
