"""The routes of Discord's HTTP API that the bot uses."""

import json

from aiohttp import web

from tests.standin import payloads
from tests.standin.channels import EPHEMERAL
from tests.standin.faults import Refused

API = "/api/v10"


class Rest:
    def __init__(self, discord):
        self._discord = discord
        self._emojis = []

    def routes(self):
        webhook = "/webhooks/{application}/token-{interaction}"
        handlers = {
            **self._discord.application.handlers(),
            "GET /applications/{application}/commands": self._commands,
            "PUT /applications/{application}/commands": self._register,
            "GET /applications/{application}/emojis": lambda *_: {"items": self._emojis},
            "POST /applications/{application}/emojis": self._add_emoji,
            "POST /interactions/{interaction}/{token}/callback": self._callback,
            f"POST {webhook}": self._follow_up,
            f"PATCH {webhook}/messages/{{message}}": self._edit_answer,
            f"DELETE {webhook}/messages/{{message}}": self._delete_answer,
            "GET /channels/{channel}": self._describe,
            "POST /channels/{channel}/messages": self._post,
            "PATCH /channels/{channel}/messages/{message}": self._edit,
            "GET /guilds/{guild}/members/{user}": self._member,
            "* /{anything:.*}": self._unknown,
        }
        for route, handler in handlers.items():
            method, path = route.split()
            yield web.route(method, API + path, self._serving(handler))

    def _serving(self, handler):
        async def serve(request):
            try:
                body = await _body_of(request)
                await self._discord.faults.strike(request.path, afterwards=False)
                result = handler(request, body)
                await self._discord.faults.strike(request.path, afterwards=True)
                return _response(result)
            except Refused as refusal:
                return _response(refusal.body, refusal.status)
            except ConnectionError:
                return _response(None)  # The bot was killed in mid-request.
            except Exception as error:
                self._discord.surprises.append(f"{request.method} {request.path}: {error!r}")
                raise

        return serve

    def _add_emoji(self, request, body):
        assert body["image"].startswith("data:image/png;base64,")
        self._emojis.append({"id": str(len(self._emojis) + 1), "name": body["name"]})
        return self._emojis[-1]

    def _commands(self, request, body):
        return list(self._discord.commands.values())

    def _register(self, request, body):
        given = {"application_id": str(payloads.APPLICATION), "description": ""}
        self._discord.registrations += 1
        self._discord.commands = {
            each["name"]: {**given, **each, "id": str(payloads.snowflake())} for each in body
        }
        return self._commands(request, body)

    def _callback(self, request, body):
        return self._interaction(request).callback(body)

    def _follow_up(self, request, body):
        return self._interaction(request).follow_up(body).payload()

    def _edit_answer(self, request, body):
        return self._interaction(request).edit(request.match_info["message"], body).payload()

    def _delete_answer(self, request, body):
        self._interaction(request).delete(request.match_info["message"])

    def _describe(self, request, body):
        channel = self._channel(request)
        channel.check()
        return payloads.channel(channel.id, channel.guild_id)

    def _post(self, request, body):
        # Only an interaction's answer can be private: here Discord ignores the flag.
        token = request.headers["Authorization"].removeprefix("Bot ")
        channel = self._channel(request)
        # Discord does not say whether a box needs Embed Links, so the worst is assumed.
        has_box = any("accent_color" in each for each in body.get("components") or ())
        channel.check("send_messages", *["embed_links"] * has_box)
        for message in channel.messages.values() if body.get("enforce_nonce") else ():
            if message.body.get("nonce") == body["nonce"]:
                return message.payload()
        return channel.post({**body, "flags": body.get("flags", 0) & ~EPHEMERAL}, token).payload()

    def _edit(self, request, body):
        channel = self._channel(request)
        channel.check()
        message = channel.get(int(request.match_info["message"]))
        if message.private:
            raise Refused(404, 10008, "Unknown Message")
        channel.edits += 1
        return message.edit(body).payload()

    def _member(self, request, body):
        self._discord.member_requests += 1
        return payloads.member(int(request.match_info["user"]))

    def _unknown(self, request, body):
        raise LookupError("the stand-in has no such route")

    def _interaction(self, request):
        return self._discord.interactions[int(request.match_info["interaction"])]

    def _channel(self, request):
        channel = self._discord.channels.get(int(request.match_info["channel"]))
        if channel is None:
            raise Refused(404, 10003, "Unknown Channel")
        return channel


async def _body_of(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return json.loads(await request.read() or "null")


def _response(data, status=200):
    if data is None:
        return web.Response(status=204)
    if isinstance(data, str):
        return web.Response(text=data, status=status, content_type="text/html")
    # discord.py reads JSON only if no charset follows the type, and retries a 429 only with Via.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)
