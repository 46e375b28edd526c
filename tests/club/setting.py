"""Filling in the admin's pages for the site, as its administrator would."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from armybuilder.club.models import Invitation, the_site

IDENTITY, NEW_PAGE, SIGN_UP = "/admin/site/", "/admin/site/pages/new/", "/admin/site/sign-up/"


def boxes(*versions):
    fields = {f"form-{n}-{name}": value for n, version in enumerate(versions) for name, value in version.items()}
    return {"form-TOTAL_FORMS": len(versions), "form-INITIAL_FORMS": len(versions), **fields}


def set_identity(boss, welcome=None, **fields):
    versions = [{"language": language, "text": text} for language, text in (welcome or {"en": ""}).items()]
    return boss.post(IDENTITY, {"seen": the_site().version, **boxes(*versions), **fields})


def write_page(boss, *versions, url=NEW_PAGE, **fields):
    named = [dict(zip(("language", "title", "text"), version, strict=True)) for version in versions]
    return boss.post(url, {"seen": 0, "position": 1, **boxes(*named), **fields})


def invite(boss, places=1):
    asked = {"sign_up": the_site().sign_up, "invite": "yes", "places": places, "days": 7}
    assert boss.post(SIGN_UP, asked).status_code == 302
    return Invitation.objects.latest("pk")


def red_logo():
    data = BytesIO()
    Image.new("RGB", (1200, 1200), "red").save(data, "PNG")
    return SimpleUploadedFile("logo.png", data.getvalue())
