"""A job's photos and emblems, each embedded once however many cards show it."""

from collections.abc import Mapping
from io import BytesIO

import pikepdf
from PIL import Image, ImageOps

from armybuilder.printing.paper.canvas import Canvas
from armybuilder.printing.paper.cards.positions import Box
from catalog.artwork.emblems import EMBLEMS
from catalog.rules.game_parts import Faction

_MOST_CROPPED = 1.35  # at the sides, where a miniature has room to spare
_DOTS_A_MM = 12


class Images:
    def __init__(self, pdf: pikepdf.Pdf, pictures: Mapping[str, bytes]) -> None:
        self.pdf, self.pictures = pdf, pictures
        self.embedded: dict[tuple[str, int, int], pikepdf.Object] = {}

    def has(self, name: str) -> bool:
        return name in self.pictures

    def draw_photo(self, canvas: Canvas, name: str, room: Box) -> None:
        size = round(room.width * _DOTS_A_MM), round(room.height * _DOTS_A_MM)
        if (name, *size) not in self.embedded:
            with Image.open(BytesIO(self.pictures[name])) as photo:
                self.embedded[name, *size] = self._as_jpeg(_filling(photo.convert("RGB"), size))
        canvas.picture(self.embedded[name, *size], room)

    def draw_emblem(self, canvas: Canvas, faction: Faction, box: Box, colour: str) -> None:
        name = faction.emblem_picture
        if not self.has(name):
            canvas.symbol(EMBLEMS[faction.emblem], 100, box.grown(-box.width * 0.04), colour, even_odd=True)
            return
        if (name, 0, 0) not in self.embedded:
            with Image.open(BytesIO(self.pictures[name])) as emblem:
                self.embedded[name, 0, 0] = self._with_transparency(emblem.convert("RGBA"))
        canvas.picture(self.embedded[name, 0, 0], box)

    def _with_transparency(self, image: Image.Image) -> pikepdf.Object:
        embedded = self._image(image.convert("RGB").tobytes(), image.size, "/DeviceRGB")
        embedded.SMask = self._image(image.getchannel("A").tobytes(), image.size, "/DeviceGray")
        return embedded

    def _as_jpeg(self, image: Image.Image) -> pikepdf.Object:
        out = BytesIO()
        image.save(out, "JPEG", quality=85)
        embedded = self._image(out.getvalue(), image.size, "/DeviceRGB")
        embedded.Filter = pikepdf.Name.DCTDecode
        return embedded

    def _image(self, data: bytes, size: tuple[int, int], colours: str) -> pikepdf.Object:
        image = self.pdf.make_stream(data, Subtype=pikepdf.Name.Image, ColorSpace=pikepdf.Name(colours))
        image.Width, image.Height, image.BitsPerComponent = *size, 8
        return image


def _filling(photo: Image.Image, size: tuple[int, int]) -> Image.Image:
    """It keeps its whole height, from head to base. What it leaves bare is filled with a wash of its colours."""
    whole = ImageOps.contain(photo, size)
    kept = whole.width, min(size[1], round(whole.height * _MOST_CROPPED))
    filled = photo.resize((2, 2), Image.Resampling.BOX).resize(size)
    filled.paste(ImageOps.fit(photo, kept), ((size[0] - kept[0]) // 2, (size[1] - kept[1]) // 2))
    return filled
