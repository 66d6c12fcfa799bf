"""Heavy odds are counted in a process of their own: a thread would still hold Python's lock."""

import asyncio
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from rules.core.errors import RuleError
from rules.core.house_rules import HouseRules
from rules.dice.notation.tree import Form
from rules.dice.odds.costs import CHEAP
from rules.dice.odds.query import ask
from rules.dice.odds.report import Report, report_of

MOST_AT_ONCE = 2
MOST_WAITING = 8
SECONDS_ALLOWED = 20


class OddsWorker:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MOST_AT_ONCE, "odds")
        self._asking: set[int] = set()

    async def report(self, form: Form, house: HouseRules, user_id: int) -> Report:
        question = ask(form, house)
        if question.work <= CHEAP:
            return report_of(question.answer())
        if user_id in self._asking or len(self._asking) >= MOST_WAITING:
            raise RuleError("I am still working out other odds. Ask again in a moment.")
        self._asking.add(user_id)
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._threads, _in_own_process, form, house)
        finally:
            self._asking.discard(user_id)


def _in_own_process(form: Form, house: HouseRules) -> Report:
    # With -P the folder that the bot runs in cannot shadow the package.
    command = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    try:
        done = subprocess.run(
            command,
            input=pickle.dumps((form, house)),
            stdout=subprocess.PIPE,
            env=environment,
            timeout=SECONDS_ALLOWED,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise RuleError("Those odds took too long. Try fewer dice, or smaller ones.") from None
    answer: Report | RuleError = pickle.loads(done.stdout)
    if isinstance(answer, RuleError):
        raise answer
    return answer


def _work() -> None:
    answer: Report | RuleError
    try:
        answer = report_of(ask(*pickle.load(sys.stdin.buffer)).answer())
    except RuleError as error:
        answer = error
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _work()
