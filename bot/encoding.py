"""Text files as editors and spreadsheets really save them."""

import codecs
import re

from rules.core.errors import RuleError

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
# A NUL, and half of a surrogate pair. The database takes neither.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def encoding_of(content: bytes) -> str:
    """The encoding in which the whole file is text. A file that has none is refused."""
    encoding = _likeliest(content)
    try:
        text = content.decode(encoding)
        if not (control := _CONTROLS.search(text)):
            return encoding
        line = text.count("\n", 0, control.start()) + 1
        where = f"Line {line} holds a control character"
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        where = f"Line {line} is not text in the same encoding as the rest"
    raise RuleError(f"{where}. Save it again as plain UTF-8 text.")


def decode(content: bytes) -> str:
    """The text, with every line ending in a plain line feed."""
    # Some tools add a second mark, and DOS ended a file with Ctrl-Z.
    text = content.decode(encoding_of(content)).lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _likeliest(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the empty half of each Latin letter.
    even, odd = content[0:400:2].count(0), content[1:400:2].count(0)
    if max(even, odd) > len(content[:400]) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    # Windows-1252 hardly ever spells a UTF-8 letter by chance. A file with both is damaged, and
    # reading it as Windows-1252 would garble its names in silence.
    is_utf8 = content.isascii() or not content.decode("utf-8", "ignore").isascii()
    return "utf-8" if is_utf8 else "cp1252"
