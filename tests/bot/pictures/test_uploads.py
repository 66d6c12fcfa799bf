import io

import pytest
from PIL import Image

from bot.pictures.uploads import portrait_from


@pytest.mark.parametrize(
    ("mode", "grey", "kind"),
    [("I;16", 100 * 257, "PNG"), ("LA", (100, 255), "PNG"), ("CMYK", (0, 0, 0, 155), "JPEG")],
)
def test_a_picture_keeps_its_shade_in_any_mode(mode, grey, kind):
    file = io.BytesIO()
    Image.new(mode, (1600, 1600), grey).save(file, kind)
    assert Image.open(io.BytesIO(portrait_from(file.getvalue()))).getpixel((9, 9)) == (
        100,
        100,
        100,
    )
