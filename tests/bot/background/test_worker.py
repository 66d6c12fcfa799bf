import os
import time

import pytest

from bot.background.worker import Worker
from rules import roll
from rules.core.errors import RuleError


@pytest.fixture
def worker():
    yield (made := Worker(1, 3, "too heavy"))
    made.close()


async def test_one_process_does_job_after_job_and_hands_faults_back(worker, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    first = await worker.run(os.getpid)
    with pytest.raises(RuleError, match="sides"):
        await worker.run(roll, "1d0")
    with pytest.raises(RuntimeError, match="ValueError"):
        await worker.run(int, "x")
    assert await worker.run(os.getpid) == first != os.getpid()
    assert await worker.run(os.getenv, "DISCORD_TOKEN") is None


@pytest.mark.parametrize(("job", "argument"), [(time.sleep, 60), (os._exit, 1)])
async def test_a_job_that_hangs_or_dies_is_refused_and_the_next_is_done(worker, job, argument):
    with pytest.raises(RuleError, match="too heavy"):
        await worker.run(job, argument)
    assert await worker.run(abs, -2) == 2
