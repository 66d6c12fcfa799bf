"""`sweepdice doctor`: what is wrong with this host, and what to mend. It changes nothing."""

import asyncio
from collections.abc import AsyncIterator, Callable

from bot import StartupError
from bot.doctor.findings import Finding, Verdict, fault
from bot.doctor.program import check_program


def examine(show: Callable[[str], object]) -> int:
    """Show each finding as it comes, and return the exit status."""
    faults = asyncio.run(_report(show))
    show(f"\nTo mend: {faults}." if faults else "\nNothing to mend.")
    return int(faults > 0)


async def _report(show: Callable[[str], object]) -> int:
    faults = 0
    async for topic, finding in _findings():
        faults += finding.verdict is Verdict.FAULT
        show(f"{finding.verdict:<5} {topic}: {finding.text}")
    return faults


async def _findings() -> AsyncIterator[tuple[str, Finding]]:
    program = check_program()
    yield "Program", program
    if program.verdict is Verdict.FAULT:
        return
    # Only now is it known that these can be imported.
    from bot.config import read_config
    from bot.doctor.application import check_application
    from bot.doctor.database import check_database
    from bot.doctor.settings import check_settings

    try:
        config = read_config()
    except StartupError as error:
        yield "Settings", fault(f"{error} Then run this again, to check the rest.")
        return
    checks = {"Settings": check_settings, "Database": check_database, "Discord": check_application}
    for topic, check in checks.items():
        try:
            async for verdict, text in check(config):
                yield topic, Finding(verdict, config.without_secrets(text))
        except StartupError as error:
            yield topic, fault(config.without_secrets(str(error)))
