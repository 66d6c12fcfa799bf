"""The games that Sweepdice knows, by the name that commands use."""

from rules.narcissist.sheet import NarcissistSheet
from rules.now.sheet import NowSheet
from rules.nycos.sheet import NycosSheet
from rules.sheet import Sheet

SHEETS: dict[str, type[Sheet]] = {
    "now": NowSheet,
    "narcissist": NarcissistSheet,
    "nycos": NycosSheet,
}
