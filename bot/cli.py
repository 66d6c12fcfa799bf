"""The `sweepdice` command. Each subcommand imports what it needs, so that a roll starts fast."""

import argparse
import contextlib
import re
import signal
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path

from bot import StartupError


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    # Without a space before it, argparse takes `-1d4` or the `-1,0` of --faces for a flag.
    options = _parser().parse_args([re.sub(r"^-(?=[\d(d])", " -", word) for word in words])
    action: Callable[[argparse.Namespace], int] = options.action
    # The doctor must run even where a package that the rules need is missing.
    if action is _doctor:
        return action(options)
    from rules import RuleError

    try:
        return action(options)
    except (RuleError, StartupError) as error:
        print(error, file=sys.stderr, flush=True)
    except Exception:
        if not options.pause:
            raise
        traceback.print_exc()
    _pause(options.pause)
    return 1


def _pause(seconds: int) -> None:
    """Docker cannot be told to wait before a restart. A request to stop still ends it at once."""
    if seconds:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):
            time.sleep(seconds)


def _parser() -> argparse.ArgumentParser:
    about = "A Discord dice and session bot for N.O.W., Narcissist and NycosRPG."
    parser = argparse.ArgumentParser(prog="sweepdice", description=about)
    parser.set_defaults(pause=0)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    run = commands.add_parser("run", help="run the bot on Discord")
    run.add_argument("--or-demo", action="store_true", help="with no token, run the demo instead")
    run.add_argument(
        "--pause-on-failure",
        dest="pause",
        type=_seconds,
        default=0,
        metavar="SECONDS",
        help="after a failure, wait this long before exiting, to slow restarts down",
    )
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

    doctor = commands.add_parser(
        "doctor", help="check the settings, database, token and installation; changes nothing"
    )
    doctor.set_defaults(action=_doctor)

    backup = commands.add_parser("backup", help="copy the database to a file, even while in use")
    backup.add_argument("file", type=Path, metavar="FILE")
    backup.set_defaults(action=_back_up)

    restore = commands.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.set_defaults(action=_restore)

    health = commands.add_parser(
        "health", help="ask the running bot, on HEALTH_PORT, if it is well"
    )
    health.set_defaults(action=_health)

    sheet = commands.add_parser("sheet", help="print the characters that an import would read")
    sheet.add_argument("file", metavar="FILE", help="a JSON export, or a CSV, TSV or xlsx roster")
    sheet.add_argument("--game", help="the game, if the file does not show it")
    sheet.set_defaults(action=_sheet)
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


def _seconds(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 86_400):
        raise argparse.ArgumentTypeError("write a whole number of seconds, up to 86400")
    return int(text)


def _show(text: str) -> int:
    # An old Windows console cannot encode every sign.
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding))
    return 0


def _roll(options: argparse.Namespace) -> int:
    import rules

    return _show(str(rules.roll(" ".join(options.text), options.faces)))


def _odds(options: argparse.Namespace) -> int:
    import rules

    return _show(str(rules.odds(" ".join(options.text))))


def _sheet(options: argparse.Namespace) -> int:
    from bot.sheet_files.printing import describe_file

    return _show(describe_file(options.file, options.game))


def _serve(options: argparse.Namespace) -> int:
    import asyncio

    from bot import demo
    from bot.config import read_config
    from bot.runtime import process

    config = None if options.demo else read_config()
    with contextlib.suppress(KeyboardInterrupt, asyncio.CancelledError):
        if config is None or (options.or_demo and not config.token):
            asyncio.run(demo.run(options.port))
        else:
            with asyncio.Runner(loop_factory=process.new_loop) as runner:
                runner.run(process.run(config))
    return 0


def _doctor(_: argparse.Namespace) -> int:
    from bot.doctor import examine

    return examine(_show)


def _back_up(options: argparse.Namespace) -> int:
    import asyncio

    from bot.config import read_config
    from bot.store.db.backups import back_up

    asyncio.run(back_up(read_config().database_url, options.file))
    return _show(f"Backed up to {options.file}.")


def _restore(options: argparse.Namespace) -> int:
    import asyncio

    from bot.config import read_config
    from bot.store.db.backups import restore

    kept = asyncio.run(restore(read_config().database_url, options.file))
    return _show(f"Restored {options.file}." + (f" What it replaced is in {kept}." if kept else ""))


def _health(_: argparse.Namespace) -> int:
    from http.client import HTTPConnection, HTTPException

    from bot.config import read_config

    config = read_config()
    if not config.health_port:
        raise StartupError("HEALTH_PORT is not set, so the bot has no health endpoint.")
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(config.health_host, config.health_host)
    try:
        with contextlib.closing(HTTPConnection(host, config.health_port, timeout=5)) as connection:
            connection.request("GET", "/health")
            answer = connection.getresponse()
            _show(answer.read(200).decode(errors="replace"))
            return int(answer.status != 200)
    except (OSError, HTTPException) as error:
        raise StartupError(
            f"The bot does not answer on port {config.health_port}: {error}."
        ) from None
