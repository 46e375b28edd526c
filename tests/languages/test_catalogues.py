"""What lint finds in a .po file, and in a template."""

import polib
import pytest

from scripts.catalogues import faults_in
from scripts.sentences import unmarked_in

pytestmark = pytest.mark.database_free
ADDED = "Added <b>%(name)s</b>."
MISSING, OTHER_BLANKS = f"“{ADDED}” has no translation", f"the translation of “{ADDED}” has other blanks"


def faults(folder, sentence, compiled=True, **translation):
    sentences, catalogue = polib.POFile(), polib.POFile()
    sentences.append(polib.POEntry(**sentence))
    catalogue.append(polib.POEntry(**sentence, **translation))
    catalogue.save(str(folder / "django.po"))
    (catalogue if compiled else sentences).save_as_mofile(str(folder / "django.mo"))
    return list(faults_in(folder / "django.po", sentences))


@pytest.mark.parametrize(
    ("translation", "wanted"),
    [
        ({"msgstr": "<b>%(name)s</b> hinzugefügt."}, []),
        ({"msgstr": ""}, [MISSING]),
        ({"msgstr": "<b>%(name)s</b> hinzugefügt.", "flags": ["fuzzy"]}, [MISSING]),
        ({"msgstr": "<b>%(Name)s</b> hinzugefügt."}, [OTHER_BLANKS]),
        ({"msgstr": "%(name)s hinzugefügt."}, [OTHER_BLANKS]),
        ({"msgstr": "<b>%(name)s</b> zu 100 % hinzugefügt."}, [OTHER_BLANKS]),
    ],
)
def test_a_translation_needs_its_blanks_and_tags(tmp_path, translation, wanted):
    assert faults(tmp_path, {"msgid": ADDED}, **translation) == wanted


def test_only_the_first_form_may_leave_out_its_number(tmp_path):
    sentence = {"msgid": "One unit", "msgid_plural": "{count} units"}
    assert faults(tmp_path, sentence, msgstr_plural={0: "Eine Einheit", 1: "{count} Einheiten"}) == []
    assert faults(tmp_path, sentence, msgstr_plural={0: "Eine Einheit", 1: "Einheiten"}) != []


def test_a_translation_that_was_not_compiled(tmp_path):
    (fault,) = faults(tmp_path, {"msgid": "Add"}, compiled=False, msgstr="Hinzufügen")
    assert "out of date" in fault


def test_a_templates_unmarked_and_glued_text():
    source = '<p title="A hint">{% translate "Add" %} {{ count }} unit{{ count|pluralize }}</p><b>PDF</b>{# Why #}'
    assert list(unmarked_in(source)) == ["|pluralize", "A hint", "unit"]
