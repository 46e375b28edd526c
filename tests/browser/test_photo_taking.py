from io import BytesIO

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from armybuilder.rosters.models import Photo
from tests.helpers import SC, listing

pytestmark = pytest.mark.database_free


def choose_photo(page, file):
    page.goto("/import/")
    page.locator("[name=text]").fill(listing(SC, "Marine"))
    page.get_by_role("button", name="Import").click()
    page.locator("#line-1 .opener").click()
    page.get_by_text("Photo", exact=True).click()
    page.get_by_label("Add a photo").set_input_files(file)
    expect(page.get_by_alt_text("Photo of Marine")).to_be_visible()


def test_a_photo_past_the_limit_is_made_small_by_the_phone_and_stays_upright(visit):
    exif, out = Image.Exif(), BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (2000, 1000), "red").save(out, "JPEG", exif=exif)
    page = visit()
    file = {"name": "mini.jpg", "mimeType": "image/jpeg", "buffer": out.getvalue() + bytes(11 * 2**20)}
    choose_photo(page, file)
    assert Image.open(BytesIO(Photo.objects.get().data)).size == (450, 900)
    page.get_by_role("button", name="Remove photo").click()
    expect(page.get_by_label("Add a photo")).to_be_attached()


def test_a_light_file_with_more_pixels_than_the_site_takes_is_made_small_too(visit):
    out = BytesIO()
    Image.new("RGB", (5000, 3000), "red").save(out, "WEBP", method=0)
    choose_photo(visit(), {"name": "mini.webp", "mimeType": "image/webp", "buffer": out.getvalue()})
    assert Image.open(BytesIO(Photo.objects.get().data)).size == (900, 540)
