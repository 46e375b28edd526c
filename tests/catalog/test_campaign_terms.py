"""An authored game's usual campaign terms, from its settings to its files."""

from decimal import Decimal

import pytest

from catalog.campaigns import usual_terms
from catalog.content.campaign_names import unknown_campaign_names
from catalog.content.tables import read_content
from catalog.models import Game
from catalog.rules.campaign_terms import CampaignTerms
from tests.catalog.admin_pages import page_of, save
from tests.helpers import SC, words

pytestmark = pytest.mark.django_db
TYPED = {"funds": "500", "money": "Gold", "resources": "Relics; Fame", "tallies": "Kills", "rating": "Renown"}
TYPED |= {"advances": "* Skills", "injuries": "Scars"}
USES = (("* Skills", "advance"), ("Scars", "injury"))
TERMS = CampaignTerms(Decimal(500), "Gold", ("Relics", "Fame"), ("Kills",), "Renown", USES)


def terms(slug=SC):
    return usual_terms(Game.objects.get(slug=slug))


def test_players_get_an_authors_terms_once_they_are_released(boss):
    url = page_of(Game, SC)
    assert terms() == CampaignTerms()
    assert save(boss, url, **TYPED, hold_edits="on").status_code == 302 and terms() == CampaignTerms()
    assert save(boss, url, hold_edits="").status_code == 302 and terms() == TERMS


@pytest.mark.parametrize("kind", ["yaml", "xlsx"])
def test_a_game_file_and_a_workbook_carry_them(boss, run, tmp_path, kind):
    url, path = page_of(Game, SC), tmp_path / f"game.{kind}"
    save(boss, url, **TYPED)
    path.write_bytes(boss.get(url.replace("change/", f"export.{kind}")).getvalue())
    save(boss, url, **dict.fromkeys(TYPED, ""))
    assert terms() == CampaignTerms()
    assert run("import_game", path).status == 0
    assert terms() == TERMS


def test_commas_between_names_are_refused_and_not_taken_for_one_name(boss):
    assert "reads as several names" in words(save(boss, page_of(Game, SC), tallies="Kills, Fame"))
    assert terms() == CampaignTerms()


def test_a_name_that_fits_nothing_is_a_caution():
    content = read_content(Game.objects.get(slug=SC))
    content["option"].append({"name": "Sword skills"})
    content["game"][0].update(TYPED)
    injury, rating = unknown_campaign_names(content)
    assert "“Scars”" in injury and "“Renown”" in rating
