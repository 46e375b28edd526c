"""The yardstick: the same cards, markup and styles as one ordinary HTML sheet. Run in a site's environment.

Writes the sheet into a folder for Chromium, then prints it with WeasyPrint once for each line of standard input.
"""

import re
import sys
from pathlib import Path

import django

django.setup()

from django.template.loader import render_to_string  # noqa: E402

from armybuilder.exchange.lists import read_list  # noqa: E402
from armybuilder.paths import PRINT_STYLES_DIR  # noqa: E402
from armybuilder.printing.paper import renderer  # noqa: E402
from armybuilder.printing.paper.cards.deck import deck_context  # noqa: E402
from armybuilder.printing.paper.cards.lettering import stat_rows  # noqa: E402
from armybuilder.printing.paper.job import Deck, Options  # noqa: E402
from armybuilder.printing.plan import plan  # noqa: E402
from armybuilder.printing.subjects import roster_subject  # noqa: E402

# Absolute positions are the quickest way for WeasyPrint to lay out a sheet, so the yardstick is not a slow one.
STYLE = """@page { size: A4; margin: 16mm 10mm } section { position: relative; height: 264mm; break-after: page }
.slot { position: absolute; width: 63mm; height: 88mm; background: #0a1628 }
.slot > * { position: absolute; break-before: auto !important; page: auto !important }
.slot .layer { left: 0; top: 0; z-index: 1 } .cell { background: #0a1628 } .badge { left: 4mm; top: 4mm; width: 7mm }
.slot .card { top: 13.3mm; left: 2.2mm; right: 2.2mm; bottom: 6.6mm; padding: 1.2mm 1.6mm; background: #fff }
.slot .label { bottom: 8mm } .boxes { left: 9mm; right: 3mm; bottom: 7mm; font-size: 7pt }
.boxes span { display: inline-block; width: 4.4mm; margin-right: .5mm; border: .2mm solid; text-align: center }"""
CELL = '<div class="cell" style="left: {0.x}mm; top: {0.y}mm; width: {0.width}mm; height: {0.height}mm"></div>'

folder, job = Path(sys.argv[1]), plan("cards", roster_subject(read_list(sys.argv[2].encode())), Options(each=True))
deck = job.parts[0]
assert isinstance(deck, Deck)
context = deck_context(job, deck)
cards = [
    f'<div class="slot" style="left: {n % 3 * 63}mm; top: {n % 9 // 3 * 88}mm">'
    + render_to_string(
        "print/card.html", {**context, "card": {**context["cards"][index], "is_laid_out": True}, "number": n}
    )
    + "".join(CELL.format(box) for _, cells in stat_rows(context["faces"][index]) for _, box in cells)
    + f'<img class="badge" src="asset:icon/{deck.cards[index].unit.icon}/ffffff"><div class="boxes">'
    + "".join(f"<span>{box}</span>" for track in deck.cards[index].unit.tracks for box in track.boxes)
    + f'</div><div class="caption">{job.caption} {stamp}</div></div>'
    for n, (index, stamp) in enumerate(deck.copies)
]
slots = "".join(f"<section>{''.join(cards[first : first + 9])}</section>" for first in range(0, len(cards), 9))
colours = render_to_string("print/card_colours.css", context)
html = f"<!doctype html><meta charset=utf-8><style>{colours}{STYLE}</style>{slots}"


def saved(found: re.Match[str]) -> str:
    name = re.sub(r"\W", "-", found[0]) + (".ttf" if "font" in found[0] else ".svg")
    (folder / name).write_bytes(renderer.AssetFetcher().fetch(found[0]).read())
    return name


styles = "".join(
    (PRINT_STYLES_DIR / f"{name}.css").read_text() for name in ("base", "cards", f"themes/{job.options.theme}")
)
(folder / "sheet.html").write_text(re.sub(r'asset:[^"]+', saved, html.replace("<style>", f"<style>{styles}")))
for _ in sys.stdin:
    document = renderer.lay_out_html(html, "cards", theme=job.options.theme)
    (folder / "weasyprint.pdf").write_bytes(document.write_pdf())
    print(len(document.pages), flush=True)
