"""The print page and what it asks for: the PDF, progress while it is made, and its pages as pictures."""

import json
from collections.abc import Iterator, Mapping

from django.contrib.admin.views.decorators import staff_member_required
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.translation import get_language, ngettext
from django.views.decorators.http import require_POST

from armybuilder.exchange.exports import file_name
from armybuilder.hosting.middleware import Unavailable
from armybuilder.hosting.rates import spend
from armybuilder.printing import output
from armybuilder.printing.orders import Order, order_in
from armybuilder.printing.paper.job import PAPERS_MM, Job
from armybuilder.printing.preview import as_picture, card_preview, reference_card_preview
from armybuilder.printing.queries import narrowing_of
from armybuilder.printing.subjects import Subject, revision_in_words
from armybuilder.printing.turns import planning
from armybuilder.rosters.views.reading import download
from catalog.admin.previews import previewed_card, previewed_unit
from catalog.pages.views import announce_opening, visible_game
from catalog.revisions import current_rules
from catalog.rules.protocol import scenarios_in

_PAPER_COOKIE = "paper"
_LETTER_COUNTRIES = ("-us", "-ca", "-mx", "-ph")
_SINGLE_SHEETS = ("mission", "reference")
_PREVIEW_WIDTH = 900
_PAGES_SHOWN = 12


def usual_paper(request: HttpRequest) -> str:
    if request.COOKIES.get(_PAPER_COOKIE) in PAPERS_MM:
        return request.COOKIES[_PAPER_COOKIE]
    language = request.headers.get("Accept-Language", "").split(",")[0].lower()
    return "letter" if language.endswith(_LETTER_COUNTRIES) else "a4"


def _order(request: HttpRequest, which: Mapping[str, str], *, is_page: bool = False) -> Order:
    return order_in(request, which, usual_paper(request), is_page=is_page)


def _order_and_job(request: HttpRequest, which: Mapping[str, str]) -> tuple[Order, Job]:
    spend(request, "print")
    with planning.turn():
        order = _order(request, which)
        return order, order.job(request)


def _remember_paper(response: HttpResponse | StreamingHttpResponse, job: Job) -> None:
    response.set_cookie(_PAPER_COOKIE, job.options.paper, 400 * 24 * 3600, httponly=True, samesite="Lax")


def _game_choices(request: HttpRequest, subject: Subject) -> dict[str, object]:
    """The scenarios and sides that a game's page offers, and what its address settles that it does not offer."""
    narrowing, by_key = narrowing_of(request.GET), scenarios_in(subject.rules)
    scenarios = list(by_key.values()) if len(by_key) > 1 else []
    # A faction's set force is one side's already.
    can_choose_side = len(subject.scenarios) == 1 and (subject.is_deck or "faction" not in narrowing)
    sides = subject.scenarios[0].sides if can_choose_side else ()
    side = subject.force.side if "side" in narrowing else ""
    settled = {
        "faction": narrowing.get("faction", ""),
        "scenario": "" if scenarios else narrowing.get("scenario", ""),
        "side": "" if sides else side,
    }
    return {"scenarios": scenarios, "sides": sides, "side": side, "narrowing": settled}


def page(request: HttpRequest, **which: str) -> HttpResponse:
    if "slug" in which:
        rules = current_rules(visible_game(request, which["slug"]))
        if rules.unit_list is None and not request.GET.get("faction"):
            return render(request, "printing/factions.html", {"rules": rules})
        announce_opening(request, rules)
    order = _order(request, which, is_page=True)
    force, rules_of_game, form = order.subject.force, order.subject.rules, order.form
    has_other_parts = form["parts"].value() != list(form.usual_parts)
    others = rules_of_game.factions.values() if rules_of_game else ()  # a side may bring another faction
    is_asked_for = "preview" in request.GET
    context = {
        "order": order,
        "force": force,
        "edition": order.subject.playtest or revision_in_words(force.revision),
        "tints": [force.faction, *others],
        "is_tuned": has_other_parts or any(form.data.get(name) for name in ("blanks", "wounds", "against", "language")),
        # Crawlers follow public links, and some run scripts. No deck is printed until somebody asks for it.
        "is_asked_for": is_asked_for,
        "starts_at_once": is_asked_for or order.is_owner or form.data["kind"] in _SINGLE_SHEETS,
        **(_game_choices(request, order.subject) if "slug" in which else {}),
    }
    return render(request, "printing/page.html", context)


def pdf(request: HttpRequest, **which: str) -> HttpResponse:
    order, job = _order_and_job(request, which)
    response = download(output.pdf_of(job), "application/pdf", file_name(job.title, ".pdf"))
    order.remember(request, downloaded=job)
    _remember_paper(response, job)
    return response


def card_pictures(request: HttpRequest, **which: str) -> HttpResponse:
    spend(request, "print")
    order = _order(request, which)
    job = order.job_of_pictures(request)
    order.remember(request)
    return download(output.zip_of(job), "application/zip", file_name(job.title, ".zip"))


def _finished(pages: int) -> dict[str, int | str]:
    if pages > _PAGES_SHOWN:
        status = ngettext(
            "%(pages)s page, the first %(shown)s shown.", "%(pages)s pages, the first %(shown)s shown.", pages
        )
    else:
        status = ngettext("%(pages)s page.", "%(pages)s pages.", pages)
    counts = {"pages": pages, "shown": min(pages, _PAGES_SHOWN)}
    return {**counts, "status": status % counts}


def progress(request: HttpRequest, **which: str) -> StreamingHttpResponse:
    """Lines of JSON in the response itself, so that no other host needs to know of the job."""
    order, job = _order_and_job(request, which)
    order.remember(request)
    names_parts = job.language == get_language()  # their titles are in the printout's language

    def lines() -> Iterator[str]:
        steps = output.printing(job)
        try:
            while True:
                step = next(steps)
                yield json.dumps({"done": step.done, "doing": str(step.doing) if names_parts else ""}) + "\n"
        except StopIteration as done:
            yield json.dumps({**_finished(output.page_count(done.value)), "key": output.job_key(job)[:12]}) + "\n"
        except Unavailable as error:
            yield json.dumps({"detail": str(error)}) + "\n"

    response = StreamingHttpResponse(lines(), content_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})
    _remember_paper(response, job)
    return response


def page_picture(request: HttpRequest, number: int, **which: str) -> HttpResponse:
    spend(request, "preview")
    job = _order(request, which).job(request)
    if not output.is_cached(job):
        spend(request, "print")
    printed = output.pdf_of(job)
    if not 1 <= number <= output.page_count(printed):
        raise Http404
    return HttpResponse(output.picture_of(printed, number - 1, _PREVIEW_WIDTH), content_type="image/png")


@require_POST
@staff_member_required
def unit_preview(request: HttpRequest) -> HttpResponse:
    """The admin posts a unit's unsaved form here."""
    spend(request, "preview")
    return as_picture(*card_preview(*previewed_unit(request)))


@require_POST
@staff_member_required
def reference_card_picture(request: HttpRequest) -> HttpResponse:
    """The admin posts a reference card's unsaved form here."""
    spend(request, "preview")
    return as_picture(*reference_card_preview(*previewed_card(request)))
