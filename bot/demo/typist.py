"""Reads a command that was typed out whole, and not picked from the list."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import app_commands

from rules.core.errors import RuleError

Command = app_commands.Command[Any, ..., Any]
Option = app_commands.Parameter
# The members, channels and files that a line can name.
Things = Mapping[str, object]

TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
WANTED = {Kind.boolean: "True or False", Kind.integer: "a whole number", Kind.number: "a number"}
PICK = "Type / and pick the command from the list."
_QUOTED = r'["“]([^"“”]*)["”]'
_WORD = re.compile(rf"{_QUOTED}(?!\S)|\S+")


def read_line(
    tree: app_commands.CommandTree[Any], line: str, things: Things
) -> tuple[str, dict[str, Any]]:
    """The command's name and its options."""
    for command in tree.walk_commands():
        name = r"\s+".join(command.qualified_name.split())
        found = re.match(rf"\s*/{name}(?!\S)", line, re.IGNORECASE)
        if found and isinstance(command, app_commands.Command):
            return command.qualified_name, read_options(command, line[found.end() :], things)
    raise RuleError(f"There is no such command. {PICK}")


def read_options(command: Command, text: str, things: Things) -> dict[str, Any]:
    """Read `Bomb dice: 3 hidden: yes`. What comes before any name fills the options in order."""
    known = {each.display_name: each for each in command.parameters}
    first, *rest = re.split(rf"\s({'|'.join(known)}):", text) if known else [text]
    options = {}
    for name, value in zip(rest[::2], rest[1::2], strict=True):
        if name in options:
            raise RuleError(f"`{name}` is given twice.")
        options[name] = _convert(value.strip(), known[name], things)
    unnamed = [each for name, each in known.items() if name not in options]
    if first.strip():
        options |= _in_order(first.strip(), unnamed, things)
    for name, option in known.items():
        if option.required and name not in options:
            raise RuleError(f"`/{command.qualified_name}` needs `{name}`.")
    return options


def _in_order(text: str, options: Sequence[Option], things: Things) -> dict[str, Any]:
    """Share the text among as few options as will take it, the required ones at least."""
    fewest = max(sum(each.required for each in options), 1)
    for count in range(fewest, len(options) + 1):
        with suppress(RuleError):
            return _share(text, options[:count], things)
    if not options:
        raise RuleError("The command has no option left for the words after its name.")
    # The plainest reading gives the most useful complaint.
    return _share(text, options[:fewest], things)


def _share(text: str, options: Sequence[Option], things: Things) -> dict[str, Any]:
    option, *later = options
    if not later:
        return {option.display_name: _convert(text, option, things)}
    ends = [word.end() for word in _WORD.finditer(text)][:-1]
    if _is_free_text(option) and _is_free_text(later[0]):
        ends = ends[:1]
    elif _is_free_text(option):
        # In `Guard 2 5`, the amount is the last number.
        ends.reverse()
    refusal = RuleError(f"That needs `{later[0].display_name}` too.")
    for end in ends:
        try:
            value = _convert(_unquoted(text[:end]), option, things)
            rest = text[end:].strip()
            return {option.display_name: value} | _share(_unquoted(rest), later, things)
        except RuleError as error:
            refusal = error
    raise refusal


def _unquoted(text: str) -> str:
    return quoted[1] if (quoted := re.fullmatch(_QUOTED, text)) else text


def _is_free_text(option: Option) -> bool:
    return option.type is Kind.string and not option.choices


def _convert(value: str, option: Option, things: Things) -> object:
    with suppress(KeyError, ValueError):
        if option.choices:
            values = {str(each.value).casefold(): each.value for each in option.choices}
            names = {each.name.casefold(): each.value for each in option.choices}
            return (values | names)[value.casefold()]
        match option.type:
            case Kind.boolean:
                return TRUTHS[value.lower()]
            case Kind.integer:
                return int(value)
            case Kind.number:
                return float(value)
            case Kind.string:
                return value
        return things[value]
    name = option.display_name
    if option.choices:
        raise RuleError(f"`{name}` is one of: {', '.join(each.name for each in option.choices)}.")
    if option.type in WANTED:
        raise RuleError(f"`{name}` is {WANTED[option.type]}.")
    raise RuleError(f"I can't tell what is meant by `{name}`. {PICK}")
