"""Loading small community games in tests."""

from catalog.community.loading import plan_loading
from catalog.community.sources import Member
from catalog.community.survey import survey
from catalog.models import Game


def load_game(files, slug="", source="test-data.zip"):
    """Loads or updates the one system in {file name: bytes or text}, and gives its Game."""
    texts = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
    members = [Member(name, len(data), lambda data=data: data) for name, data in texts.items()]
    (game,) = plan_loading(survey(members), source, slug=slug).apply()
    return Game.objects.get(pk=game.pk)


def system(inside="", id="sys", name="Moss Wars"):
    return (
        f'<gameSystem id="{id}" name="{name}" revision="1" battleScribeVersion="2.03" authorName="The Moss Club">'
        '<costTypes><costType id="pts" name=" pts"/></costTypes>'
        f'<forceEntries><forceEntry id="army" name="Army"/></forceEntries>{inside}</gameSystem>'
    )


def catalogue(name, inside="", system="sys", links=(), more=""):
    """Its id is its name in small letters, and `links` are other catalogues' names."""
    linked = "".join(
        f'<catalogueLink id="to-{each}" name="{each}" targetId="{each.lower()}" importRootEntries="true"/>'
        for each in links
    )
    return (
        f'<catalogue id="{name.lower()}" name="{name}" gameSystemId="{system}" battleScribeVersion="2.03" {more}>'
        f"<catalogueLinks>{linked}</catalogueLinks>{inside}</catalogue>"
    )


def units(**costs):
    entries = "".join(
        f'<selectionEntry id="{name.lower()}" name="{name}" type="unit">'
        f'<costs><cost typeId="pts" name="pts" value="{cost}"/></costs></selectionEntry>'
        for name, cost in costs.items()
    )
    return f"<selectionEntries>{entries}</selectionEntries>"


def moss_wars(**snails):
    """Two factions and a library. Give the Snails' units to make another version."""
    return {
        "Moss Wars.gst": system(),
        "Snails.cat": catalogue("Snails", units(**snails or {"Slider": 10, "Shell": 25})),
        "Beetles.cat": catalogue("Beetles", units(Stag=40), links=["Hirelings"]),
        "Hirelings.cat": catalogue("Hirelings", units(Ant=5), more='library="true"'),
    }
