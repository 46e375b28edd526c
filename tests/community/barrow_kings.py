"""A faction of Lantern War whose data says nothing of who may join whom, and a page to build it on."""

from tests.community import builders as b
from tests.community.loading import load_game
from tests.community.small_game import FILES, SYSTEM
from tests.helpers import force_at
from tests.rosters.live_page import LivePage

_LEADS = "This model can be attached to:\n■ Royal Barrow Guard\n■ Bone Archer"


def _stats(name, wounds):
    return b.profile(name, "Unit", {"M": '5"', "Sv": "4+", "W": wounds})


def _squad(name, member, *parts):
    members = b.model(member, b.least(5), b.most(10), b.cost(10), _stats(member, 1))
    return b.unit(name, b.heading("troops"), members, *parts)


def _character(name, *parts):
    return b.model(name, b.heading("commander"), b.tagged("character"), b.cost(70), b.link("warlord"), *parts)


def files(*guard_parts, king_wounds=4):
    when_led = b.when("atLeast", 1, "any", "self", field="associations")
    catalogue = b.catalogue_file(
        "Barrow Kings",
        SYSTEM,
        b.category("Character"),
        _character("King", _stats("King", king_wounds), b.profile("Leader", "Abilities", {"Description": _LEADS})),
        _character("Seer", _stats("Seer", 3)),
        _squad("Barrow Guard", "Guardian", b.cost(0), b.modifier("increment", "pts", 25, when_led), *guard_parts),
        _squad("Bone Archers", "Archer"),
        b.model("Chariot", b.heading("support"), b.cost(60), _stats("Chariot", 6)),
    )
    return {**FILES, "Barrow Kings.cat": catalogue}


class Barrow(LivePage):
    """A roster of these units. Lines are named by their unit."""

    def __init__(self, client, *keys):
        self.game = load_game(files())
        super().__init__(client, client.post(f"/games/{self.game.slug}/start/", {"start": "barrow-kings"}).url)
        for key in keys:
            assert self.tap(f"add {key}").status_code == 200

    @property
    def force(self):
        return force_at(self.path)

    def units(self, name):
        return [unit for unit in self.force.units if unit.name == name]

    def line(self, name):
        return self.units(name)[0].line

    def do(self, verb, *names):
        return self.tap(" ".join([verb, *(str(self.line(name)) for name in names)]))

    def open(self, name):
        self.look(open=self.line(name))

    def correct(self, name, **counts):
        self.open(name)
        return self.type(f"count-form-{self.line(name)}", **counts)

    def words(self, part):
        return " ".join(self.page.get_element_by_id(part).text_content().split())


def pairs(force):
    return [(leader.name, unit.name) for unit in force.units for leader in force.leaders_of(unit)]


def counts(force):
    """Of each unit that has a correction: its models, and the wounds of each or 0."""
    corrected = (unit for unit in force.units if unit.usual_figures or unit.wounds_each)
    return [(unit.name, unit.figures, unit.wounds_each) for unit in corrected]
