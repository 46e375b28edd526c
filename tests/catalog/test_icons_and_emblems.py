from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw

from catalog import models as m
from catalog.artwork.pictures import make_emblem
from catalog.content.fixture import read_fixture
from catalog.content.importer import export_game, import_content
from catalog.revisions import current_rules
from catalog.rules.choices import Choices
from tests.catalog.admin_pages import page_of
from tests.catalog.workbooks import workbook
from tests.community.loading import load_game, moss_wars
from tests.helpers import ANTS, army, form_values, words

pytestmark = pytest.mark.django_db


def logo(ink, size=(400, 200)):
    image, out = Image.new("RGBA", size), BytesIO()
    ImageDraw.Draw(image).ellipse((20, 20, 180, 180), fill=ink)
    image.save(out, "PNG")
    return out.getvalue()


def send(client, page, **changes):
    return client.post(page, {**form_values(client.get(page), "seen"), **changes})


def spider():
    return army(ANTS, "CyberSpider").force


@pytest.mark.database_free
@pytest.mark.parametrize(("ink", "keyline"), [((150, 0, 0), (255, 255, 255)), ((255, 255, 255), (20, 24, 31))])
def test_an_emblem_is_trimmed_keeps_its_colour_and_gains_a_contrasting_keyline(ink, keyline):
    emblem = Image.open(BytesIO(make_emblem(logo(ink)).data))
    assert emblem.size == (256, 256) and emblem.getpixel((5, 5))[3] == 0
    assert (emblem.getpixel((128, 20)), emblem.getpixel((128, 5))) == ((*ink, 255), (*keyline, 255))


def test_an_emblem_is_uploaded_shown_carried_in_a_game_file_and_removed(boss, client):
    page = page_of(m.Faction, "spider", ANTS)
    assert "wholly transparent" in words(send(boss, page, new_picture=SimpleUploadedFile("a.png", logo((0, 0, 0, 0)))))
    send(boss, page, new_picture=SimpleUploadedFile("a.png", logo("red")))
    name = spider().faction.emblem_picture
    assert client.get(f"/pictures/{name}.png")["Content-Type"] == "image/png"
    for address in (f"/games/{ANTS}/", f"/games/{ANTS}/units/cyberspider/"):
        assert f"/pictures/{name}.png" in client.get(address).text
    file = read_fixture(export_game(m.Game.objects.get(slug=ANTS)).encode())
    send(boss, page, remove_picture="on")
    assert spider().faction.emblem_picture == ""
    m.Picture.objects.all().delete()
    import_content(file.content, file.pictures)
    assert spider().faction.emblem_picture == m.Picture.objects.get().hash == name


def test_an_icon_is_searched_for_and_saved_and_an_unknown_one_is_refused(boss, client):
    search, page = "/admin/catalog/game/icons/?q=", page_of(m.Unit, "cyberspider", ANTS)
    for typed in ("Spider+Web", "web+spider", "spidre-web"):
        assert boss.get(search + typed).json()["icons"][0]["name"] == "spider-web"
    assert client.get(search + "web").status_code == 302
    assert "Did you mean skull" in words(send(boss, page, icon="skul"))
    send(boss, page, icon="Spider Web")
    assert spider().units[0].icon == "spider-web"


def test_a_workbook_sets_icons_the_theme_and_status_markers(run, tmp_path):
    def imported(icon):
        sheets = {
            "Game": [["Setting", "Value"], ["Theme", "historical"]],
            "Units": [["Name", "Icon"], ["CyberSpider", icon]],
            "Tokens": [["Name", "Is a status marker", "One for every", "Icon"], ["Dazed", "yes", 2, "Sleep"]],
        }
        (tmp_path / "a.xlsx").write_bytes(workbook(**sheets))
        return run("import_units", ANTS, "a.xlsx")

    assert "row 2, column Icon: There is no icon called “robbot”. Did you mean robot" in imported("robbot").err
    assert imported("robot").status == 0
    token = army(ANTS, "CyberSpider").ruleset.tokens[-1]
    assert (spider().theme, spider().units[0].icon) == ("historical", "robot")
    assert (token.is_status, token.one_per, token.icon) == (True, 2, "sleep")


def test_a_host_chooses_a_community_games_theme(boss):
    game = load_game(moss_wars())
    assert "theme" not in m.Revision.objects.get(game=game).content["about"]
    send(boss, page_of(m.Game, game.slug), theme="fantasy")
    rules = current_rules(m.Game.objects.get(pk=game.pk))
    assert rules.evaluate(rules.start(Choices(faction="snails"))).theme == rules.theme == "fantasy"
    assert "fantasy" in words(boss.get(f"/admin/catalog/game/{game.pk}/revisions/"))
