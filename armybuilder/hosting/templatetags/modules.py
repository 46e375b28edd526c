"""`{% module "site/builder.js" %}`: the one way in which a template names a script.

Scripts import each other by plain relative paths. An import map sends each such path to its versioned address, and
every import is preloaded, so that all arrive at once. Play's service worker keeps the addresses that it finds there.
"""

import json
import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

_IMPORT = re.compile(r'^import [^";]*"(\.[^"]+)";', re.MULTILINE)


@cache
def _direct_imports(name: str) -> list[str]:
    path = finders.find(name)
    if not isinstance(path, str):
        raise template.TemplateSyntaxError(f"There is no script {name} among the static files.")
    relative = _IMPORT.findall(Path(path).read_text(encoding="utf-8"))
    return [posixpath.normpath(posixpath.join(posixpath.dirname(name), each)) for each in relative]


def _all_imports(name: str) -> list[str]:
    found = [name]
    for each in found:
        found.extend(imported for imported in _direct_imports(each) if imported not in found)
    return found[1:]


@register.simple_tag(takes_context=True)
def module(context: template.Context, name: str) -> SafeString:
    """A script that has imports must be its page's first, since Safari before 18.4 refuses a later import map."""
    imports = _all_imports(name)
    first = context.render_context.dicts[0].setdefault("first_module", name)
    if imports and first != name:
        raise template.TemplateSyntaxError(f"{name} has imports, so it must be the first module of its page.")
    script = format_html('<script type="module" src="{}"></script>', static(name))
    if not imports:
        return script
    addresses = {f"{settings.STATIC_URL}{each}": static(each) for each in imports}
    import_map = format_html(
        '<script type="importmap" nonce="{}">{}</script>',
        context["request"].csp_nonce,
        mark_safe(json.dumps({"imports": addresses})),
    )
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', ((each,) for each in addresses.values()))
    return import_map + preloads + script
