"""How a template names a script, and how the script's imports get their versioned addresses."""

import json

import pytest
from django.template import Context, Template, TemplateSyntaxError
from django.templatetags.static import static
from lxml import html

from armybuilder.paths import TEMPLATES_DIR

pytestmark = pytest.mark.database_free


def head_with(rf, *names):
    request = rf.get("/")
    request.csp_nonce = "once"
    tags = "".join(f'{{% module "{name}" %}}' for name in names)
    text = Template("{% load modules %}" + tags).render(Context({"request": request}))
    return html.fromstring(f"<html><head>{text}</head></html>").head


def test_imports_of_imports_are_mapped_and_preloaded(rf):
    import_map, *preloads, script = head_with(rf, "play/markup.js")
    imported = "site/morph.js", "play/numbers.js", "play/sentences.js", "play/typing.js"
    addresses = {f"/static/{name}": static(name) for name in imported}
    assert json.loads(import_map.text) == {"imports": addresses} and import_map.get("nonce") == "once"
    assert [link.get("href") for link in preloads] == list(addresses.values())
    assert script.get("src") == static("play/markup.js") and "?v=" in script.get("src")
    assert "/static/site/morph.js" in json.loads(head_with(rf, "play/play.js")[0].text)["imports"]


def test_a_script_with_no_imports_needs_no_inline_map(rf):
    assert [each.get("type") for each in head_with(rf, "site/drop.js")] == ["module"]


def test_a_map_after_another_module_is_refused(rf):
    with pytest.raises(TemplateSyntaxError, match="must be the first module"):
        head_with(rf, "site/drop.js", "play/play.js")


def test_a_misspelt_script_is_refused(rf):
    with pytest.raises(TemplateSyntaxError, match=r"no script site/nothing\.js"):
        head_with(rf, "site/nothing.js")


def test_no_template_names_a_module_by_hand():
    assert [path.name for path in TEMPLATES_DIR.rglob("*.html") if 'type="module"' in path.read_text("utf-8")] == []
