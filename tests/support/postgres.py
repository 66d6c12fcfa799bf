"""A throwaway PostgreSQL server on loopback. `scripts/with-postgres` runs this module."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

# PostgreSQL refuses to run as root.
OWNER = "postgres" if os.name == "posix" and os.geteuid() == 0 else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _programs():
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which("pg_ctl") or max(
        Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=""
    )
    if not found:
        raise SystemExit("PostgreSQL is not installed: there is no pg_ctl on the PATH.")
    return Path(found).parent


class Server:
    def __init__(self, folder):
        self.folder = folder
        self._port, self.password = free_port(), secrets.token_hex(12)
        self.url = f"postgresql://sweepdice:{self.password}@127.0.0.1:{self._port}/postgres"
        (folder / "password").write_text(self.password)
        if OWNER:
            shutil.chown(folder, OWNER)
            shutil.chown(folder / "password", OWNER)
        access = "--username=sweepdice", "--pwfile=password", "--auth=scram-sha-256"
        self._run("initdb", *access, "--encoding=UTF8", "--no-locale", "--no-sync")

    @property
    def is_running(self):
        return (self.folder / "data" / "postmaster.pid").exists()

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "--log=log", f"--options={options}")

    def stop(self):
        """With no checkpoint, as in a crash."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program, *arguments):
        command = [_programs() / program, "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self.folder, user=OWNER, stdout=subprocess.DEVNULL, check=True)


@contextmanager
def throwaway_server():
    with TemporaryDirectory(prefix="sweepdice-postgres-") as folder:
        server = Server(Path(folder))
        try:
            server.start()
            yield server
        finally:
            if server.is_running:
                server.stop()


if __name__ == "__main__":
    # So that the server is stopped in that case too.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with throwaway_server() as server:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"TEST_POSTGRES_URL": server.url}))
