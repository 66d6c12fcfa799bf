"""The `sweepdice` command. Each subcommand imports what it needs, so that a roll starts fast."""

import argparse
import contextlib
import re
import sys
from collections.abc import Callable, Sequence

import rules


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    # Without a space before it, argparse takes `-1d4` or the `-1,0` of --faces for a flag.
    options = _parser().parse_args([re.sub(r"^-(?=[\d(d])", " -", word) for word in words])
    action: Callable[[argparse.Namespace], int] = options.action
    try:
        return action(options)
    except rules.RuleError as error:
        return _fail(error)


def _parser() -> argparse.ArgumentParser:
    about = "A Discord dice and session bot for N.O.W., Narcissist and NycosRPG."
    parser = argparse.ArgumentParser(prog="sweepdice", description=about)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    run = commands.add_parser("run", help="run the bot on Discord")
    run.add_argument("--or-demo", action="store_true", help="with no token, run the demo instead")
    run.set_defaults(action=_serve, demo=False, port=0)

    demo = commands.add_parser("demo", help="open the practice table in a browser; needs no token")
    demo.add_argument(
        "--port", type=_port, default=0, help="the local port (default: any free one)"
    )
    demo.set_defaults(action=_serve, demo=True, or_demo=False)

    roll = commands.add_parser("roll", help="roll dice, as in: sweepdice roll 5d6 vs 16")
    roll.add_argument("text", nargs="+", metavar="TEXT")
    roll.add_argument("--faces", type=_faces, help="use these faces, such as 3,4,6")
    roll.set_defaults(action=_roll)

    odds = commands.add_parser("odds", help="work out the exact odds of a roll")
    odds.add_argument("text", nargs="+", metavar="TEXT")
    odds.set_defaults(action=_odds)
    return parser


def _faces(text: str) -> list[int]:
    try:
        return [int(face) for face in text.replace(",", " ").split()]
    except ValueError:
        raise argparse.ArgumentTypeError("write whole numbers with commas, such as 3,4,6") from None


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 65536):
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _fail(error: Exception) -> int:
    print(error, file=sys.stderr)
    return 1


def _show(text: str) -> int:
    # An old Windows console cannot encode every sign.
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding))
    return 0


def _roll(options: argparse.Namespace) -> int:
    return _show(str(rules.roll(" ".join(options.text), options.faces)))


def _odds(options: argparse.Namespace) -> int:
    return _show(str(rules.odds(" ".join(options.text))))


def _serve(options: argparse.Namespace) -> int:
    import asyncio

    from bot import demo, live
    from bot.config import StartupError, read_config

    try:
        config = None if options.demo else read_config()
        with contextlib.suppress(KeyboardInterrupt, asyncio.CancelledError):
            if config is None or (options.or_demo and not config.token):
                asyncio.run(demo.run(options.port))
            else:
                asyncio.run(live.run(config))
    except StartupError as error:
        return _fail(error)
    return 0
