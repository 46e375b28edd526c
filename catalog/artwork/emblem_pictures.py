"""An uploaded logo goes in; a square PNG comes out that can be drawn, untinted, on any ground."""

from io import BytesIO

from django.utils.translation import gettext
from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from catalog.rules.errors import InputError

EMBLEM_SIDE = 256
_KEYLINE = 7
_FAINT = 24  # an opacity that is no more than a glow or a shadow
_LIGHT = 170


def _grown(mask: Image.Image) -> Image.Image:
    """By the keyline's width, with round corners."""
    return mask.filter(ImageFilter.GaussianBlur(_KEYLINE / 2)).point(lambda level: min(255, max(0, level - 4) * 24))


def _keyline_colour(logo: Image.Image, solid: Image.Image) -> str:
    """The opposite of the logo's rim, so that one of the two stands out on white and on a deep colour alike."""
    rim = ImageChops.multiply(solid, _grown(ImageOps.invert(solid)))
    return "#14181f" if ImageStat.Stat(logo.convert("L"), rim).mean[0] > _LIGHT else "#ffffff"


def _solid_part(image: Image.Image) -> Image.Image:
    return image.getchannel("A").point(lambda opacity: 255 * (opacity > _FAINT))


def as_emblem(upload: Image.Image) -> bytes:
    bounds = _solid_part(upload).getbbox()
    if bounds is None:
        raise InputError(gettext("This picture is wholly transparent, so there is nothing to show."))
    cropped = upload.crop(bounds)
    scale = (EMBLEM_SIDE - 2 * (_KEYLINE + 2)) / max(cropped.size)
    fitted = cropped.resize((max(1, round(cropped.width * scale)), max(1, round(cropped.height * scale))))
    logo = Image.new("RGBA", (EMBLEM_SIDE, EMBLEM_SIDE))
    logo.paste(fitted, ((EMBLEM_SIDE - fitted.width) // 2, (EMBLEM_SIDE - fitted.height) // 2))
    solid = _solid_part(logo)
    emblem, out = Image.new("RGBA", logo.size, _keyline_colour(logo, solid)), BytesIO()
    emblem.putalpha(_grown(solid))
    emblem.alpha_composite(logo)
    emblem.save(out, "PNG")
    return out.getvalue()
