"""Limits that play, typing and files share, so that whatever is stored can be imported again."""

from pydantic import AfterValidator, ValidationInfo

# For what play adds to without a limit of its own, such as days or doses.
PLENTY = 1_000_000
# The context in which a sheet from a file is validated. Its audit refuses what is out of range.
FROM_FILE = "file"


def capped(highest: int, lowest: int = 0) -> AfterValidator:
    """For a number that play can push past its limit. It stops there, and the sheet still opens."""

    def cap(number: int, info: ValidationInfo) -> int:
        return number if info.context == FROM_FILE else min(max(number, lowest), highest)

    return AfterValidator(cap)
