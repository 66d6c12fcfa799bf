import subprocess
import sys
import zipfile
from pathlib import Path

import discord
import pytest

from bot.cli import main
from bot.config import read_config
from bot.interactions.command_sync import invite_link

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def bare_folder(tmp_path, monkeypatch):
    """No real token is in reach, and logins go nowhere."""

    async def refuse(*_):
        raise discord.LoginFailure

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(discord.http.HTTPClient, "static_login", refuse)
    for name in ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)


def test_roll_and_odds(capsys):
    assert main(["roll", "2d6", "+", "1", "luck", "--faces", "3,4,6,2"]) == 0
    assert capsys.readouterr().out == "**15** · 2d6 (3, 4) + 1 luck (6!+2)\n"
    assert main(["roll", "dF", "-1d4", "--faces", "-1,2"]) == 0
    assert capsys.readouterr().out.startswith("**−3**")
    assert main(["odds", "5d6 vs 16"]) == 0
    assert capsys.readouterr().out.startswith("69.5% chance")
    assert main(["roll", "4d6kk3"]) == 1
    assert capsys.readouterr().err.endswith("4d6kk3\n   ^\n")


@pytest.mark.parametrize(
    ("env_file", "reason"),
    [
        (b"", "DISCORD_TOKEN is not set"),
        (b"DISCORD_TOKEN=wrong", "refused DISCORD_TOKEN"),
        (b"DISCORD_TOKEN=x\nDATABASE_URL=sweepdice.db", "must be like"),
        (b"DISCORD_TOKEN=x\nSHARD_COUNT=two", "SHARD_COUNT"),
        (b"DISCORD_TOKEN=x\nSHARD_IDS=0,1", "needs SHARD_COUNT"),
        ("DISCORD_TOKEN=x".encode("utf-16"), "refused DISCORD_TOKEN"),
        (b"DISCORD_TOKEN=x\n\x00\x01", "Line 2 holds a control character"),
    ],
)
def test_a_bad_start_is_one_clear_line(env_file, reason, capsys):
    Path(".env").write_bytes(env_file)
    assert main(["run"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert reason in line


def test_an_env_file_from_notepad_is_read():
    Path(".env").write_bytes(
        b"\xef\xbb\xbfDISCORD_TOKEN=abc \r\nSHARD_COUNT=4\r\nSHARD_IDS=0, 1\r\n"
    )
    config = read_config()
    assert (config.token, config.shard_count, config.shard_ids) == ("abc", 4, [0, 1])


def test_the_invite_link_asks_for_threads():
    wanted = int(invite_link(1).partition("permissions=")[2].partition("&")[0])
    assert discord.Permissions(wanted).send_messages_in_threads


def test_the_wheel_holds_every_file_and_runs_away_from_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    for package in ("bot", "cogs", "rules"):
        for path in (ROOT / package).rglob("*.*"):
            assert path.suffix == ".pyc" or (tmp_path / path.relative_to(ROOT)).exists()
    script = (
        "import asyncio, cogs; print(cogs.__file__)\n"
        "from bot.store.db.database import Database\n"
        "async def main(d): await d.open(); await d.close()\n"
        "asyncio.run(main(Database('sqlite:///new.db')))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).startswith(
        str(tmp_path)
    )
    assert (tmp_path / "new.db").stat().st_size


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_an_env_file_is_read_however_it_was_saved(encoding, ending):
    lines = ["Zoë’s bot", "", " discord_token = abc ", "DATABASE_URL=sqlite:///café.db", ""]
    Path(".env").write_bytes(ending.join(lines).encode(encoding))
    config = read_config()
    assert (config.token, config.database_url) == ("abc", "sqlite:///café.db")


def test_sheet_prints_what_an_import_would_read(capsys):
    Path("party.csv").write_text("Name;Player;Age\nMara;ana;34\n")
    assert main(["sheet", "party.csv", "--game", "narcissist"]) == 0
    shown = capsys.readouterr().out
    assert shown.startswith("Mara (Narcissist)") and "Age: 34y" in shown and "Player" in shown
    for file, reason in (
        ("party.csv", "Row 2: Is this"),
        ("none.csv", "Cannot read"),
        (".", "Cannot"),
    ):
        assert main(["sheet", file]) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert reason in line
    assert [path.name for path in Path().iterdir()] == ["party.csv"]
