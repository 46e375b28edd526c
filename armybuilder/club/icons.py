"""The club's logo goes in; the icons for a home screen come out."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

SIZES = (180, 192, 512)
_GROUND = "#12161f"
# A launcher may crop all but a circle of four fifths, and this is the square within it.
_SHARE = 0.58


@lru_cache(len(SIZES))
def icon_from(logo: bytes, size: int) -> bytes:
    side = round(size * _SHARE)
    with Image.open(BytesIO(logo)) as whole:
        small = whole.resize((side, side), Image.Resampling.LANCZOS)
    icon, out, margin = Image.new("RGB", (size, size), _GROUND), BytesIO(), (size - side) // 2
    icon.paste(small, (margin, margin), small)
    icon.save(out, "PNG")
    return out.getvalue()
