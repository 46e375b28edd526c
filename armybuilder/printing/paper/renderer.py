"""The one caller of WeasyPrint. It can fetch our fonts, our drawings and the job's own pictures, and nothing else."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.template import Context, Engine
from weasyprint import CSS, HTML
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from armybuilder.paths import PRINT_STYLES_DIR, TEMPLATES_DIR
from armybuilder.printing.paper.art import emblem_svg, icon_svg
from armybuilder.printing.paper.display_faces import display_font
from armybuilder.printing.paper.fonts import FONT_FILES, NARROW_SPACE
from armybuilder.printing.paper.long_words import broken_up
from catalog.rules.themes import THEMES, USUAL_THEME
from catalog.rules.translating import get_language


class AssetFetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self, pictures: Mapping[str, bytes] | None = None) -> None:
        super().__init__(allowed_protocols=())
        self.pictures = pictures or {}

    def fetch(self, url: str, headers: Any = None) -> Any:
        body: str | bytes
        match url.split("/"):
            case ["asset:font", weight] if weight in FONT_FILES:
                body, kind = FONT_FILES[weight].read_bytes(), "font/ttf"
            case ["asset:display-font", theme] if theme in THEMES:
                body, kind = display_font(theme), "font/ttf"
            case ["asset:icon", name, colour]:
                body, kind = icon_svg(name, f"#{colour}"), "image/svg+xml"
            case ["asset:picture", name] if name in self.pictures:
                body, kind = self.pictures[name], "image/jpeg"
            case ["asset:emblem", name, colour]:
                body, kind = emblem_svg(name, f"#{colour}"), "image/svg+xml"
            case _:
                raise ValueError(f"Not one of our assets: {url[:100]}")
        return URLFetcherResponse(url, body, {"Content-Type": kind})


@cache
def _fonts() -> Any:
    """One a process: remaking it is slow and leaks, and sharing it between threads corrupts it."""
    return FontConfiguration()


@cache
def _stylesheet(name: str) -> Any:
    text = (PRINT_STYLES_DIR / f"{name}.css").read_text(encoding="utf-8")
    return CSS(string=text, font_config=_fonts(), url_fetcher=AssetFetcher())


@cache
def _engine() -> Engine:
    return Engine(
        dirs=[str(TEMPLATES_DIR)], builtins=["catalog.template_tags"], libraries={"i18n": "django.templatetags.i18n"}
    )


def html_of(template: str, context: Mapping[str, Any]) -> str:
    """Without `use_l10n=False`, German would put a width of 12,5mm into a style."""
    values = Context({**context, "language": get_language()}, use_l10n=False)
    html = _engine().get_template(f"print/{template}.html").render(values)
    return broken_up(html.replace(NARROW_SPACE, "\xa0"))


def lay_out_html(
    html: str, stylesheet: str, pictures: Mapping[str, bytes] | None = None, theme: str = USUAL_THEME
) -> Any:
    """A WeasyPrint document: its `pages` can be inspected before `write_pdf()`."""
    source = HTML(string=html, url_fetcher=AssetFetcher(pictures))
    stylesheets = [_stylesheet(name) for name in ("base", *stylesheet.split(), f"themes/{theme}")]
    return source.render(stylesheets=stylesheets, font_config=_fonts())
