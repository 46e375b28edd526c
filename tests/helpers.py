"""Shorthand for the things that most tests do."""

import os
import subprocess
import sys
from functools import cache
from io import BytesIO
from pathlib import Path

from lxml import html
from PIL import Image

from armybuilder.exchange.lists import read_list
from armybuilder.paths import FIXTURES_DIR
from armybuilder.rosters.access import army_of
from armybuilder.rosters.models import Roster
from catalog.content.fixture import read_fixture
from catalog.content.planning import checked
from catalog.engines.authored.compile import compile_ruleset
from catalog.engines.authored.notation import read_line
from catalog.models import Unit
from catalog.revisions import publish
from catalog.rules.choices import Choices, numbered

ROOT = Path(__file__).parent.parent
PASSWORD = "correct-horse-9"
SC, SST, GRUNT, ANTS, TI = GAMES = ("starcraft-tmc", "sst-shooter", "stargrunt-biotech", "mecha-ants", "ti3-new-units")
JSON = {"Accept": "application/json"}


@cache
def bundled(slug):
    """A bundled game's Ruleset, with no database."""
    return compile_ruleset(checked(read_fixture((FIXTURES_DIR / f"{slug}.yaml").read_bytes()).content), 1)


def choose(ruleset, *lines, **settings):
    return Choices(selections=numbered(read_line(ruleset, line) for line in lines), **settings)


def listing(game, *lines):
    return "\n".join([f"Game: {game}", *lines]) + "\n"


def army(game, *lines):
    return read_list(listing(game, *lines).encode())


def codes(force):
    return [finding.code for finding in force.findings]


def assert_findings(force, wanted):
    """`wanted` holds each finding's code, and words from its message."""
    assert codes(force) == [code for code, _ in wanted]
    for finding, (_, said) in zip(force.findings, wanted, strict=True):
        assert said in finding.message


def stat(unit, name):
    return next(stat for profile in (*unit.profiles, *unit.weapons) for stat in profile.stats if stat.name == name)


def change_unit(key, game=SC, **values):
    unit = Unit.objects.select_related("game").get(game__slug=game, key=key)
    Unit.objects.filter(pk=unit.pk).update(**values)
    publish(unit.game)


def imported(client, game, *lines):
    """Gives the client a roster, and returns its path."""
    return client.post("/import/", {"text": listing(game, *lines)}).url.partition("?")[0]


def tap(client, path, value, **more):
    return client.post(f"{path}edit/", {"do": value, **more}, headers=JSON)


def stored(path):
    return Roster.objects.get(public_id=path.split("/")[2])


def force_at(path):
    return army_of(stored(path)).force


def words(response):
    return " ".join(html.fromstring(response.text).text_content().split())


def form_values(response, holding):
    """What a browser would send for the form that has the field `holding`."""
    form = next(form for form in html.fromstring(response.text).forms if holding in form.inputs.keys())  # noqa: SIM118
    values = {}
    for name, value in form.form_values():
        if "__prefix__" not in name:
            values.setdefault(name, []).append(value)
    return values


def png(size=(1600, 900), colour="teal"):
    out = BytesIO()
    Image.new("RGB", size, colour).save(out, "PNG")
    return out.getvalue()


def environment(home, **more):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("ARMYBUILDER_", "DJANGO_", "DATABASE_URL"))}
    return {**inherited, "ARMYBUILDER_HOME": str(home), **more}


def command(home, *arguments, **more):
    """Runs manage.py as a process of its own, on SQLite unless DATABASE_URL is given."""
    line = [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]
    return subprocess.run(line, env=environment(home, **more), capture_output=True, text=True, timeout=120)
