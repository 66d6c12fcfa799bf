"""What members can send to the bot: its commands as Discord is told of them, and its routes.

Run from a release's checkout, it prints that release's list for tests/fixtures.
"""

import asyncio
import inspect
import json
import math

from discord import AppCommandOptionType as Kind

from bot.client import Sweepdice
from bot.config import Config

PLACES = ("contexts", "integration_types")
FLOORS, CEILINGS = ("min_value", "min_length"), ("max_value", "max_length")


def interface_of(bot):
    commands = {}
    for top in (each.to_dict(bot.tree) for each in bot.tree.get_commands()):
        access = {key: top[key] for key in (*PLACES, "default_member_permissions")}
        for name, options in _leaves(top):
            commands[f"/{name}"] = access | {"options": dict(map(_option, options))}
    routes = {name: _arguments(handler) for name, handler in bot.routes.items()}
    return {"commands": dict(sorted(commands.items())), "routes": dict(sorted(routes.items()))}


def _leaves(command):
    options = command.get("options", [])
    if not (options and Kind(options[0]["type"]) in (Kind.subcommand, Kind.subcommand_group)):
        return [(command["name"], options)]
    return [(f"{command['name']} {name}", own) for each in options for name, own in _leaves(each)]


def _option(option):
    kept = ("required", "autocomplete", "channel_types", *FLOORS, *CEILINGS)
    facts = {"type": Kind(option["type"]).name} | {k: option[k] for k in kept if k in option}
    if choices := option.get("choices"):
        facts["choices"] = {each["name"]: each["value"] for each in choices}
    return option["name"], facts


def _arguments(handler):
    """The fewest and the most parts that an address can have after its route."""
    _, *parameters = inspect.signature(handler).parameters.values()
    named = [each for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
    takes_any = any(each.kind is each.VAR_POSITIONAL for each in parameters)
    # An address is at most 100 characters long.
    return [sum(each.default is each.empty for each in named), 100 if takes_any else len(named)]


def breaks(old, new):
    """All that could be sent to the old interface and cannot be sent to the new one."""
    for name, command in old["commands"].items():
        if name in new["commands"]:
            yield from (f"{name}: {why}" for why in _command_breaks(command, new["commands"][name]))
        else:
            yield f"{name} is gone"
    for name, (fewest, most) in old["routes"].items():
        if name not in new["routes"]:
            yield f"the route {name} is gone"
        elif new["routes"][name][0] > fewest or new["routes"][name][1] < most:
            yield f"the route {name} no longer takes {fewest} to {most} arguments"


def _command_breaks(old, new):
    yield from (f"fewer {key}" for key in PLACES if not set(old[key]) <= set(new[key]))
    if new["default_member_permissions"] not in (None, old["default_member_permissions"]):
        yield "it needs other permissions"
    required = _required(old)
    yield from (f"{name} is newly required" for name in _required(new) if name not in required)
    if list(new["options"])[: len(required)] != required:
        yield f"its options no longer begin with {required}"
    for name, option in old["options"].items():
        if name in new["options"]:
            yield from (f"{name} {why}" for why in _option_breaks(option, new["options"][name]))
        else:
            yield f"{name} is gone"


def _required(command):
    return [name for name, option in command["options"].items() if option["required"]]


def _option_breaks(old, new):
    if old["type"] != new["type"]:
        yield f"is no longer of type {old['type']}"
    if old.get("autocomplete") and not new.get("autocomplete"):
        yield "has lost its autocomplete"
    if "choices" in new and "choices" not in old:
        yield "is newly limited to choices"
    for label, value in old.get("choices", {}).items():
        if new.get("choices", {}).get(label) != value:
            yield f"has lost the choice {label}"
    kinds_before, kinds = old.get("channel_types"), new.get("channel_types")
    if kinds and not (kinds_before and set(kinds_before) <= set(kinds)):
        yield "takes fewer kinds of channel"
    for key in FLOORS:
        if new.get(key, -math.inf) > old.get(key, -math.inf):
            yield f"has a higher {key}"
    for key in CEILINGS:
        # Text may be given a first limit, since none at all lets one member hold up the bot.
        is_first_length = key == "max_length" and key not in old
        if new.get(key, math.inf) < old.get(key, math.inf) and not is_first_length:
            yield f"has a lower {key}"


async def _print_interface():
    bot = Sweepdice(Config.model_construct())
    await bot.load_extension("cogs")
    print(json.dumps(interface_of(bot), indent=1, ensure_ascii=False))


if __name__ == "__main__":
    asyncio.run(_print_interface())
