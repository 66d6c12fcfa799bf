"""One interaction, and what Discord makes of the bot's responses to it."""

import asyncio
import time

from discord import InteractionResponseType as Response

from tests.standin.faults import Refused
from tests.standin.waiting import PATIENCE


class Interaction:
    """Awaiting it gives the first answer: a message, a form or autocomplete's choices."""

    def __init__(self, event, channel, pressed=None):
        self.id = int(event["id"])
        self.event, self.channel, self.pressed = event, channel, pressed
        self.sent = time.perf_counter()
        self.acknowledged_after = self.answered_after = None
        self.callbacks = 0
        self.deferred = False
        self.answer = asyncio.get_running_loop().create_future()
        self._original = None
        self._thinking = False
        # "Thinking" was deleted without having been edited.
        self._was_dropped = False

    def __await__(self):
        return self._wait().__await__()

    async def _wait(self):
        try:
            async with asyncio.timeout(PATIENCE):
                return await asyncio.shield(self.answer)
        except TimeoutError:
            raise AssertionError(f"the bot did not answer {self.event['data']}") from None

    def callback(self, body):
        self.callbacks += 1
        if self.acknowledged_after is not None:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        self.acknowledged_after = time.perf_counter() - self.sent
        data = body.get("data") or {}
        match Response(body["type"]):
            case Response.channel_message:
                self._original = self._answer_with(self._post(data))
            case Response.message_update:
                self._original = self._answer_with(self.pressed.edit(data))
            case Response.deferred_channel_message:
                self._original = self.channel.post(data)
                self.deferred = self._thinking = True
            case Response.deferred_message_update:
                self._original, self.deferred = self.pressed, True
            case Response.autocomplete_result:
                self._answer_with([choice["name"] for choice in data["choices"]])
            case Response.modal:
                self._answer_with(data)
        result = {"interaction": {"id": str(self.id), "type": self.event["type"]}}
        if self._original:
            result["interaction"]["response_message_id"] = str(self._original.id)
            result["resource"] = {"type": body["type"], "message": self._original.payload()}
        return result

    def follow_up(self, body):
        self._check_acknowledged()
        # As a first follow-up, Discord still takes it for an edit, but has deprecated that.
        assert not self._thinking, 'a follow-up came before "thinking" was edited'
        if self._was_dropped:
            raise Refused(404, 10008, "Unknown Message")
        return self._answer_with(self._post(body))

    def _post(self, body):
        message = self.channel.post(body)
        message.cause = self
        return message

    def _message(self, key):
        self._check_acknowledged()
        if key == "@original":
            return self.channel.get(self._original and self._original.id)
        return self.channel.get(int(key))

    def edit(self, key, body):
        message = self._message(key)
        self._thinking &= message is not self._original
        return self._answer_with(message.edit(body))

    def delete(self, key):
        message = self._message(key)
        self._was_dropped = self._thinking and message is self._original
        self._thinking &= message is not self._original
        message.delete()

    def _check_acknowledged(self):
        if self.acknowledged_after is None:
            raise Refused(404, 10015, "Unknown Webhook")

    def _answer_with(self, answer):
        if not self.answer.done():
            self.answered_after = time.perf_counter() - self.sent
            self.answer.set_result(answer)
        return answer
