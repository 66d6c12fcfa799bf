"""The URLs that hosted databases hand out."""

import asyncio
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import text

from bot import StartupError
from bot.store.db.database import Database
from tests.support.postgres import OWNER, throwaway_server

NOWHERE = "postgresql://ana:open-sesame@127.0.0.1:1/club"


@asynccontextmanager
async def opened(url):
    database = Database(url)
    try:
        await database.open()
        yield database
    finally:
        await database.close()


async def ask(database, query):
    async with database.backend.writer.begin() as connection:
        return await connection.scalar(text(query))


async def refusal(url):
    with pytest.raises(StartupError) as caught:
        async with opened(url):
            pass
    (line,) = str(caught.value).splitlines()
    assert "sesame" not in line
    return line


@pytest.mark.parametrize(
    "parameter",
    [
        "channel_binding=require",
        "gssencmode=require",
        "sslmode=always",
        "ssl=perhaps",
        "sslrootcert=missing.crt",
        "sslrootcert=system&sslmode=require",
        "connect_timeout=soon",
        "pgbouncer=perhaps",
        "connection_limit=1",
        "schema=public",
        "keepalives=1",
        "port=abc",
        "port=99999",
        "host=a:1&host=b",
    ],
)
async def test_what_cannot_be_honoured_is_named_before_connecting(parameter):
    name = parameter.partition("=")[0]
    assert (await refusal(f"{NOWHERE}?{parameter}")).startswith(f"In DATABASE_URL, {name} ")


@pytest.mark.parametrize("password", ["open@sesame", "op@en/sesame", "op@en/x?sesame=1"])
async def test_a_password_with_an_at_sign_is_not_taken_for_an_address(password):
    assert "%40" in await refusal(f"postgresql://ana:{password}@127.0.0.1:1/club")


async def test_connect_timeout_ends_the_wait_for_a_silent_server():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://ana:x@127.0.0.1:{silent.getsockname()[1]}/club?connect_timeout=0.1"
        # The default is ten seconds.
        assert "Timeout" in await asyncio.wait_for(refusal(url), 9)


async def test_parameters_reach_the_server(postgres_url):
    query = (
        "application_name=dice%20bot&options=-c%20lock_timeout%3D7s&connect_timeout=5"
        "&channel_binding=prefer&sslmode=prefer&target_session_attrs=read-write"
    )
    async with opened(f"{postgres_url}?{query}") as database:
        assert await ask(database, "SHOW application_name") == "dice bot"
        assert await ask(database, "SHOW lock_timeout") == "7s"
    assert "options" in await refusal(f"{postgres_url}?options=-c%20nonsense%3D1")


async def test_through_a_pooler_no_statement_outlasts_its_transaction(postgres_url):
    async def left_behind(query):
        async with opened(f"{postgres_url}?{query}") as database:
            await database.remember("key", query)
            assert await database.recall("key") == query
            return await ask(database, "SELECT count(*) FROM pg_prepared_statements")

    assert await left_behind("pgbouncer=true") == 0
    assert await left_behind("pgbouncer=false") > 0


def certificate(folder, name):
    subject = "-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"
    files = "-keyout", f"{name}.key", "-out", f"{name}.crt"
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files]
    subprocess.run(command, cwd=folder, user=OWNER, check=True, capture_output=True)
    return folder / f"{name}.crt"


@pytest.fixture
def secure_server(postgres_url):
    """Its URL, its own certificate, and a stranger's."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    with throwaway_server() as server:
        server.stop()
        data = server.folder / "data"
        certificates = certificate(data, "server"), certificate(data, "stranger")
        (data / "postgresql.auto.conf").write_text("ssl = on")
        server.start()
        yield server.url, *certificates


async def test_the_server_is_held_to_sslrootcert(secure_server):
    url, own, strangers = secure_server
    for query in ("ssl=true", "sslmode=require", f"sslmode=verify-full&sslrootcert={own}"):
        async with opened(f"{url}?{query}") as database:
            assert await ask(database, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
    for root in (strangers, "system"):
        line = await refusal(f"{url}?sslmode=verify-full&sslrootcert={root}")
        assert "sslrootcert" in line and "certificate verify failed" in line
