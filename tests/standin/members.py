"""What a member can do. Each method sends its interaction at once; await that for the answer."""

from discord import ComponentType, InteractionType

from tests.standin import payloads
from tests.standin.interactions import Interaction

_OWNERS = "authorizing_integration_owners"


class Member:
    def __init__(self, discord, channel, user_id=None):
        self.id = user_id or payloads.snowflake()
        self.channel = channel
        self._discord = discord
        self._whereabouts = _whereabouts(channel, self.id)

    def at(self, channel):
        return Member(self._discord, channel, self.id)

    def __call__(self, command, /, **options):
        data = _command(self._discord.commands, command, options)
        return self._send(InteractionType.application_command, data)

    def offered(self, command, option, typed=""):
        data = _command(self._discord.commands, command, {option: typed}, focused=option)
        return self._send(InteractionType.autocomplete, data)

    def press(self, message, label):
        (button,) = [each for each in message.controls if each.get("label") == label]
        data = {"component_type": button["type"], "custom_id": button["custom_id"]}
        return self._send(InteractionType.component, data, message)

    def choose(self, message, value):
        menus = [each for each in message.controls if "options" in each]
        (menu,) = [each for each in menus if value in [o["value"] for o in each["options"]]]
        data = {"component_type": menu["type"], "custom_id": menu["custom_id"], "values": [value]}
        return self._send(InteractionType.component, data, message)

    def submit(self, form, **answers):
        """Send a form, leaving the questions that are not named as they were."""
        filled = [
            {"type": label["type"], "component": _filled(label["component"], answers)}
            for label in form["components"]
        ]
        assert not answers, f"the form does not ask for {answers}"
        data = {"custom_id": form["custom_id"], "components": filled}
        return self._send(InteractionType.modal_submit, data)

    def _send(self, kind, data, pressed=None):
        key = str(payloads.snowflake())
        event = {**self._whereabouts, "id": key, "token": f"token-{key}", "type": kind.value}
        event |= {"data": data, "app_permissions": str(self.channel.permissions.value)}
        if pressed:
            event["message"] = pressed.payload()
        if pressed and pressed.cause:
            # A press comes by the installation that made the message, whoever presses.
            event[_OWNERS] = pressed.cause.event[_OWNERS]
        return self._discord.deliver(Interaction(event, self.channel, pressed))


def _whereabouts(channel, user_id):
    guild_id = channel.guild_id
    # Where the bot is absent, the command comes from the member's own installation.
    owners = {"0": str(guild_id or 0)} if channel.has_bot else {"1": str(user_id)}
    event = {
        "application_id": str(payloads.APPLICATION),
        "version": 1,
        "channel_id": str(channel.id),
        "channel": payloads.channel(channel.id, guild_id),
        "attachment_size_limit": 10 << 20,
        _OWNERS: owners,
    }
    if guild_id:
        return {
            **event,
            "context": 0,
            "guild_id": str(guild_id),
            "member": payloads.member(user_id),
        }
    return {**event, "context": 1 if channel.has_bot else 2, "user": payloads.user(user_id)}


def _command(registered, path, values, focused=None):
    """Only a command that the bot has registered can be sent, and only with its own options."""
    name, *subcommands = path.lstrip("/").split()
    declared = registered[name]
    data = inner = {"id": declared["id"], "name": name, "type": declared["type"]}
    for word in subcommands:
        declared = _option(declared, word)
        inner["options"] = [{"name": word, "type": declared["type"]}]
        (inner,) = inner["options"]
    inner["options"] = [
        {"name": key, "type": _option(declared, key)["type"], "value": value}
        | ({"focused": True} if key == focused else {})
        for key, value in values.items()
    ]
    return data


def _option(declared, name):
    (option,) = [each for each in declared["options"] if each["name"] == name]
    return option


def _filled(control, answers):
    key = control["custom_id"]
    sent = {"type": control["type"], "custom_id": key}
    if control["type"] == ComponentType.text_input.value:
        return {**sent, "value": answers.pop(key, control.get("value") or "")}
    preset = [each["value"] for each in control["options"] if each.get("default")]
    return {**sent, "values": [answers.pop(key)] if key in answers else preset}
