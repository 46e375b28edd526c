import pytest

from catalog.datasets import downloads, sources
from catalog.models import DataFile, Game
from tests.community.loading import catalogue, load_game, local_github, moss_wars, system, units, zipped

pytestmark = pytest.mark.database_free


@pytest.fixture
def github(settings):
    with local_github(settings) as server:
        yield server


def test_a_game_is_fetched_through_a_redirect_and_updated(run, github):
    github.repositories["moss/wars"] = zipped(moss_wars())
    assert "Loaded moss-wars." in run("import_catalogues", "github:moss/wars").out
    assert github.asked[0] == "/moss/wars/archive/HEAD.zip"
    assert "No changes to moss-wars." in run("update_catalogues").out
    github.repositories["moss/wars"] = zipped(moss_wars(Slider=12, Shell=25))
    assert "cost 10 pts → 12 pts" in run("update_catalogues", "Moss Wars", "--dry-run").out
    assert Game.objects.get(slug="moss-wars").current.number == 1
    assert "Updated moss-wars." in run("update_catalogues").out
    assert Game.objects.get(slug="moss-wars").current.number == 2


def stall(handler):
    handler.answer(200, b"PK", **{"Content-Length": 100})
    handler.server.closing.wait(5)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (404, "no public repository moss/wars"),
        (429, "Try again in 60 seconds"),
        (503, "answered 503"),
        (stall, "stalled"),
        (lambda handler: handler.server.closing.wait(5), "stalled"),
        (lambda handler: None, "cut off"),
        (lambda handler: handler.answer(200, b"PK", **{"Content-Length": 100}), "cut off"),
        (lambda handler: handler.answer(200, b"64\r\nPK", **{"Transfer-Encoding": "chunked"}), "cut off"),
        (lambda handler: handler.answer(200, zipped(moss_wars())[:-60]), "cut off"),
        (lambda handler: handler.answer(302, Location=handler.path), "redirects"),
        (lambda handler: handler.answer(200, **{"Content-Length": 2**30}), "MB zipped"),
        (lambda handler: handler.answer(200, bytes(9000)), "MB zipped"),
        (b"<html>Sign in to this network</html>", "cut off or damaged"),
    ],
)
def test_a_failed_download_says_why_and_changes_nothing(run, github, monkeypatch, answer, said):
    monkeypatch.setattr(downloads, "STALL_SECONDS", 0.3 if said == "stalled" else 20)
    monkeypatch.setattr(sources, "MAX_ZIPPED_BYTES", 8000)
    github.repositories["moss/wars"] = answer
    result = run("import_catalogues", "github:moss/wars")
    assert (result.status, said in result.err) == (2, True), result.err
    assert not DataFile.objects.exists()


@pytest.mark.parametrize(
    "name",
    ["moss", "moss/..", "../wars", "moss/wars/x", "moss/w?x", "@x/y", "http://x.test/a/b", "a/b@c/../d", "a/..@b"],
)
def test_only_a_repository_can_be_named(run, github, name):
    assert "OWNER/REPO" in run("import_catalogues", f"github:{name}").err
    assert github.asked == []


@pytest.mark.parametrize(
    ("text", "ref"),
    [
        (" moss/war.s ", ""),
        ("https://github.com/moss/war.s.git", ""),
        ("github.com/moss/war.s/", ""),
        ("https://github.com/moss/war.s#readme", ""),
        ("https://github.com/moss/war.s?tab=readme-ov-file", ""),
        ("https://github.com/moss/war.s/releases", ""),
        ("https://github.com/moss/war.s/tree/main", "@main"),
        ("github:https://github.com/moss/war.s/blob/main/Snails.cat#L3", "@main"),
        ("https://github.com/moss/war.s/releases/tag/v1.2", "@v1.2"),
        ("github:moss/war.s@next/season", "@next/season"),
    ],
)
def test_a_pasted_address_names_its_repository(text, ref):
    assert downloads.repository_named(text) == f"moss/war.s{ref}"


def test_a_tag_is_loaded_and_updates_keep_to_it(run, github):
    github.repositories |= {"moss/wars": zipped(moss_wars(Slider=99)), "moss/wars@v1": zipped(moss_wars())}
    assert "no tag or branch v9" in run("import_catalogues", "github:moss/wars@v9").err
    assert "Loaded moss-wars." in run("import_catalogues", "github:moss/wars@v1").out
    assert "No changes to moss-wars." in run("update_catalogues").out
    assert "Updated moss-wars." in run("import_catalogues", "github:moss/wars").out


def test_an_update_takes_only_loaded_systems_and_outlasts_a_failure(run, github):
    def pond(cost):
        return {"p.gst": system(id="pond", name="Pond"), "f.cat": catalogue("Frogs", units(Frog=cost), "pond")}

    load_game(moss_wars(), source="github:moss/gone")
    load_game(pond(1), source="github:moss/pond")
    github.repositories["moss/pond"] = zipped(pond(2) | {"b.gst": system(units(Newt=1), id="bog", name="Bog")})
    result = run("update_catalogues")
    assert (result.status, "moss/gone" in result.err, "Updated pond." in result.out) == (2, True, True)
    assert not Game.objects.filter(system_id="bog").exists()


def test_only_a_game_from_github_is_fetched_again(run, github):
    load_game(moss_wars())
    assert "No game here came from GitHub" in run("update_catalogues").out
    assert "did not come from GitHub" in run("update_catalogues", "moss-wars").err
    github.repositories["moss/wars"] = zipped(moss_wars())
    assert "No changes" in run("import_catalogues", "github:moss/wars").out
    assert run("update_catalogues", "moss-wars").status == 0
