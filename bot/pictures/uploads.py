"""Reading a picture that a member has uploaded. Only its pixels are kept."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from rules.core.errors import RuleError

if TYPE_CHECKING:
    from PIL.Image import Image

PORTRAIT_SIDE = 192
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
# Behind whatever is transparent.
BACKGROUND = "#2b2d31"


class Limits(NamedTuple):
    megabytes: int
    megapixels: int

    def check_size(self, size: int) -> None:
        if size > self.megabytes * 2**20:
            raise RuleError(f"That file can have {self.megabytes} MB at most.")


PORTRAIT_LIMITS = Limits(10, 25)


class NotAPicture(RuleError):
    def __init__(self, *_: object) -> None:
        super().__init__("I can't read that as a PNG, JPEG, WebP or GIF picture.")


@contextmanager
def _opened(content: bytes, limits: Limits) -> Iterator["Image"]:
    from PIL import Image

    too_large = RuleError(f"A picture can have {limits.megapixels} megapixels at most.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=FORMATS)
        with image:
            if image.width * image.height > limits.megapixels * 10**6:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except RuleError:
        raise
    except (OSError, ValueError, SyntaxError):
        raise NotAPicture from None


def read_picture(content: bytes, limits: Limits, longest: int) -> tuple["Image", tuple[int, int]]:
    """Upright, opaque and no more than `longest` a side; and the size that it had."""
    from PIL import Image, ImageOps

    with _opened(content, limits) as image:
        sides = sorted(image.size)
        image.draft(None, (longest, longest))
        read = image
        # Pillow would clip 16 bits of grey to white, and scales a palette without smoothing.
        if image.mode == "I;16":
            read = image.point(lambda grey: grey / 256).convert("L")
        elif image.mode in ("P", "1"):
            read = image.convert("RGBA")
        read.thumbnail((longest, longest))
        upright = ImageOps.exif_transpose(read).convert("RGBA")
    flat = Image.new("RGB", upright.size, BACKGROUND)
    flat.paste(upright, mask=upright)
    return flat, (sides[1], sides[0]) if flat.width > flat.height else (sides[0], sides[1])


def as_jpeg(image: "Image") -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85)
    return file.getvalue()


def portrait_from(content: bytes) -> bytes:
    """A small square JPEG."""
    from PIL import ImageOps

    picture, _ = read_picture(content, PORTRAIT_LIMITS, 8 * PORTRAIT_SIDE)
    # A face is usually above the middle.
    return as_jpeg(ImageOps.fit(picture, (PORTRAIT_SIDE, PORTRAIT_SIDE), centering=(0.5, 0.25)))
