"""What the tests of a process have in common."""

import pytest

# The stand-in outlives a test, so they all run on its event loop.
ON_ONE_LOOP = pytest.mark.asyncio(loop_scope="session")
# The default for a member, and the shared process's own for a server.
USER_LIMIT, SERVER_LIMIT = 200, 500
NO_DATABASE = "I can't use my database just now"
