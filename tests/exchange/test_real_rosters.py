"""Players' real files, from the folder that REAL_ROSTERS names: `rosters/` and their totals in `rosters.json`."""

import json
import re
import zipfile
from xml.etree import ElementTree

import pytest

from armybuilder.exchange.lists import read_list
from tests.pdfs import assert_legible, in_order, pages_of, printed, squeezed
from tests.real_data import FOLDER, listed_in, needs_real_data

FILES = listed_in("rosters.json")
pytestmark = [
    pytest.mark.django_db,
    pytest.mark.database_free,
    needs_real_data,
]


def texts_in_json(node, wanted=False):
    if isinstance(node, dict) and not node.get("hidden"):
        yield from (str(node[name]) for name in ("name", "description", "$text") if wanted and name in node)
        for name in ("roster", "forces", "selections", "rules", "profiles", "characteristics"):
            for child in node.get(name, []) if name != "roster" else [node.get(name)]:
                if name != "characteristics" or "$text" in child:
                    yield from texts_in_json(child, name in ("rules", "profiles", "characteristics"))


def visible_texts(path, presentation):
    """Read without the product's reader, so that the two cannot share a blind spot."""
    if path.suffix == ".json":
        return list(texts_in_json(json.loads(path.read_text())))
    root = ElementTree.fromstring((next(zipfile.Path(path).iterdir()) if path.suffix == ".rosz" else path).read_bytes())
    shown = [e for tag in ("profile", "rule") for e in root.iterfind(f".//{{*}}{tag}") if e.get("hidden") != "true"]
    shown = [
        e for e in shown if presentation.profile_use(e.get("typeName") or e.get("profileTypeName", "")) != "hidden"
    ]
    parts = [part for e in shown for tag in ("characteristic", "description") for part in e.iterfind(f".//{{*}}{tag}")]
    return [*(e.get("name") for e in shown), *(part.text or part.get("value") or "" for part in parts)]


def plain(text):
    return squeezed(re.sub(r"[*^\u200b\xad]", "", text))


@pytest.mark.parametrize("about", FILES, ids=lambda about: about["file"])
def test_it_imports_and_prints_whole(about):
    path = FOLDER / "rosters" / about["file"]
    army = read_list(path.read_bytes())
    assert {name: float(value) for name, value in army.force.costs} == about["stated_totals"]
    assert any(f.code == "total-differs" for f in army.force.findings) == (about["total_matches_sum"] is False)
    pages = pages_of(printed("pack", army))
    for page in pages:
        assert_legible(page, 4)
    text = plain("".join(page.text for page in pages))
    assert ("Thisrosterisempty" in text) == ("no selections" in about["oddities"])

    def is_there(wanted):
        """A long text may run over a page, with a footer and a header in between."""
        starts = (match.start() for match in re.finditer(re.escape(wanted[:20]), text))
        return wanted in text or (
            len(wanted) > 40 and any(in_order(wanted, text[n : n + len(wanted) + 500]) for n in starts)
        )

    texts = set(map(plain, visible_texts(path, army.force.presentation)))
    assert [wanted for wanted in texts if not is_there(wanted)] == []


def test_three_forms_give_one_force():
    forces = [read_list(path.read_bytes()).force for path in (FOLDER / "rosters").glob("sce-001-minimal.*")]
    assert forces == [forces[0]] * 3
