"""The pages that a club writes."""

import re

import pytest

from armybuilder.club.models import Invitation, Page, Site
from armybuilder.club.texts import Text
from armybuilder.hosting.backups import restore_backup, write_backup
from tests.club.setting import NEW_PAGE, SIGN_UP, invite, red_logo, set_identity, write_page
from tests.helpers import form_values, words

pytestmark = pytest.mark.django_db
GERMAN = {"Accept-Language": "de-AT"}


def test_every_footer_links_to_the_pages_in_order_and_in_the_readers_language(boss, client):
    write_page(boss, ("en", "Contact", "Write to us."), position=2)
    write_page(boss, ("en", "Privacy", "We keep little."), ("de", "Datenschutz", "Wenig."), ("fr", "", ""))
    for page in (client.get("/"), client.get("/nowhere/"), boss.get("/admin/")):
        assert "Privacy Contact" in words(page)
    assert "Datenschutz Contact" in words(client.get("/", headers=GERMAN))
    assert "Datenschutz Wenig." in words(client.get("/pages/privacy/", headers=GERMAN))
    assert 'class="written" lang="en"' in client.get("/pages/contact/", headers=GERMAN).text


@pytest.mark.database_free
@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("# Us\nOne\nTwo", "<h2>Us</h2>\n<p>One<br />\nTwo</p>"),
        ("[Mail](mailto:a@example.org)", '<p><a href="mailto:a@example.org">Mail</a></p>'),
        ("<script>x</script>", "<p>&lt;script&gt;x&lt;/script&gt;</p>"),
        ("[a](JavaScript:x)", "<p>[a](JavaScript:x)</p>"),
        ("[a](java&#115;cript:x)", "<p>[a](javascript:x)</p>"),
        ("<data:image/png;x>", "<p>&lt;data:image/png;x&gt;</p>"),
        ("![a](https://example.org/a.png)", '<p>!<a href="https://example.org/a.png">a</a></p>'),
        ("|a|\n|-:|", "<table>\n<thead>\n<tr>\n<th>a</th>\n</tr>\n</thead>\n</table>"),
    ],
)
def test_formatting_runs_and_loads_nothing(source, html):
    assert Text("en", source).html.strip() == html


@pytest.mark.parametrize(
    ("versions", "problem"),
    [
        ([("en", "", "")], "Give the page a title and a text"),
        ([("en", "", "Typed")], "Give a title too"),
        ([("en", "A", "Typed"), ("en", "B", "More")], "the same language"),
        ([("en", "Contact", "Typed")], "Another page is at /pages/contact/"),
    ],
)
def test_a_refused_page_says_why_and_keeps_the_typing(boss, versions, problem):
    write_page(boss, ("en", "Contact", "First"))
    page = write_page(boss, *versions).text
    assert problem in page and versions[0][2] in page and Page.objects.count() == 1


def test_a_page_is_edited_deleted_twice_and_saved_after_that(boss, client):
    write_page(boss, ("en", "Rules", "One"))
    url = f"/admin/site/pages/{Page.objects.get().pk}/"
    assert "One</textarea>" in boss.get(url).text
    write_page(boss, ("en", "Club rules", "Two"), url=url, slug="rules")
    assert "saved this meanwhile" in write_page(boss, ("en", "Rules", "Stale"), url=url).text
    assert "Club rules Two" in words(client.get("/pages/rules/"))
    assert "Delete Club rules?" in boss.get(f"{url}delete/").text
    for _ in range(2):
        assert "The page is deleted" in boss.post(f"{url}delete/", follow=True).text
    assert client.get("/pages/rules/").status_code == 404
    write_page(boss, ("en", "Rules", "Three"), url=url)
    assert "Three" in words(client.get("/pages/rules/"))


@pytest.mark.django_db(transaction=True)
def test_a_backup_carries_it_all(boss, tmp_path):
    def everything():
        return [list(model.objects.values()) for model in (Site, Page, Invitation)]

    set_identity(boss, {"de": "Servus"}, name="Club", logo=red_logo())
    write_page(boss, ("en", "Privacy", "Little"), ("de", "Datenschutz", "Wenig"))
    boss.post(SIGN_UP, {"sign_up": "invited"})
    invite(boss)
    before = everything()
    write_backup(tmp_path / "backup.zip")
    Site.objects.all().delete()
    Invitation.objects.all().delete()
    restore_backup(tmp_path / "backup.zip", overwrite=True)
    assert everything() == before and all(before) and before[0][0]["logo"]


def test_a_privacy_notice_starts_as_a_draft_in_the_administrators_language_whose_gaps_must_be_filled(boss, client):
    url = f"{NEW_PAGE}?privacy=yes"
    assert "400 days" in boss.get(url).text and "400 days" not in boss.get(NEW_PAGE).text
    draft = form_values(boss.get(url, headers={"Accept-Language": "de-AT"}), "seen")
    assert draft["form-0-language"] == ["de"] and "400 Tage" in draft["form-0-text"][0]
    assert "still has a gap" in boss.post(url, draft).text and not Page.objects.exists()
    boss.post(url, {**draft, "form-0-text": draft["form-0-text"][0].replace("[…]", "Würfelbude")})
    assert "Würfelbude" in words(client.get(Page.objects.get(is_privacy_notice=True).get_absolute_url()))


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("See https://example.org/a.", "https://example.org/a"),
        ("Write to club@example.org", "mailto:club@example.org"),
        ("[Write](club@example.org)", "mailto:club@example.org"),
        ("[Us](www.example.org/us)", "http://www.example.org/us"),
        ("[Rules](/pages/rules/)", "/pages/rules/"),
        ("ftp://example.org or [this](javascript:go)", None),
    ],
)
def test_an_address_is_linked_as_people_type_it(typed, address):
    assert re.findall('href="([^"]*)"', Text("en", typed).html) == [address] * bool(address)
