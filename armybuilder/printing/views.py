"""The print page and what it asks for: the PDF, progress while it is made, and its pages as pictures."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace

from django.contrib.admin.views.decorators import staff_member_required
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.timesince import timesince
from django.views.decorators.http import require_POST

from armybuilder.exchange.exports import file_name
from armybuilder.hosting.middleware import Unavailable
from armybuilder.hosting.rates import spend
from armybuilder.printing import output
from armybuilder.printing.forms import PrintForm
from armybuilder.printing.paper.job import PAPERS_MM, Job, Options
from armybuilder.printing.plan import Enemy, enemy_faction, enemy_roster, kinds_for, parts_for, plan, plan_pictures
from armybuilder.printing.preview import card_preview
from armybuilder.printing.subjects import Subject, game_subject, roster_subject
from armybuilder.rosters.access import army_of, keeper_of, own_roster, readable_roster
from armybuilder.rosters.photos import with_photos
from armybuilder.rosters.reading_views import download, roster_path, share_url
from armybuilder.rosters.updates import pending_update
from catalog.admin.previews import previewed_unit
from catalog.opening import current_rules
from catalog.revisions import current_revision
from catalog.rules.errors import InputError
from catalog.views import visible_game

_PAPER_COOKIE = "paper"
_LETTER_COUNTRIES = ("-us", "-ca", "-mx", "-ph")
_NARROWING = ("faction", "scenario", "side")
_ROSTER_PREFIX = "roster:"
_PREVIEW_WIDTH = 900


@dataclass(frozen=True)
class _Order:
    subject: Subject
    form: PrintForm
    back: str
    back_to: str

    def options(self) -> Options:
        if not self.form.is_valid():
            errors = self.form.errors.items()
            raise InputError(*(f"{self.form[name].label}: {messages[0]}" for name, messages in errors))
        return self.form.options()

    def job(self, request: HttpRequest) -> Job:
        options = self.options()
        return plan(self.form.cleaned_data["kind"], self.subject, options, self._enemy(request))

    def _enemy(self, request: HttpRequest) -> Enemy | None:
        against = self.form.cleaned_data.get("against", "")
        if against.startswith(_ROSTER_PREFIX):
            return enemy_roster(self.subject, army_of(own_roster(request, against.removeprefix(_ROSTER_PREFIX))))
        return enemy_faction(self.subject, against) if against else None


def _order(request: HttpRequest, slug: str = "", **which: str) -> _Order:
    if slug:
        revision = current_revision(visible_game(request, slug))
        subject = game_subject(revision, {name: request.GET.get(name) for name in _NARROWING})
        back = reverse("catalog:game", args=[slug])
    else:
        roster = readable_roster(request, **which)
        is_outdated = bool(pending_update(roster))
        army, photos = with_photos(roster, army_of(roster))
        subject = roster_subject(army, share_url=share_url(request, roster), is_outdated=is_outdated)
        subject = replace(subject, photos=tuple(photos.items()))
        back = roster_path(roster, is_owner="roster_id" in which)
    data, enemies = _chosen(request, subject), _enemies(request, subject)
    form = PrintForm(data, kinds_for(subject), enemies, is_foreign=subject.force.has_datasheets, subject=subject)
    return _Order(subject, form, back, "game" if slug else "roster")


def _chosen(request: HttpRequest, subject: Subject) -> dict[str, object]:
    """The address's options over the usual ones. The page always sends an empty `parts`, to tell none from all."""
    query = request.GET
    parts = [part for each in query.getlist("parts") for part in each.split(",") if part]
    return {
        "kind": "cards" if subject.is_deck else "pack",
        "paper": usual_paper(request),
        "theme": subject.force.theme,
        **query.dict(),
        "parts": parts if "parts" in query else list(parts_for(subject)),
        "only": [name for name in query.getlist("only") if name],
    }


def usual_paper(request: HttpRequest) -> str:
    if request.COOKIES.get(_PAPER_COOKIE) in PAPERS_MM:
        return request.COOKIES[_PAPER_COOKIE]
    language = request.headers.get("Accept-Language", "").split(",")[0].lower()
    return "letter" if language.endswith(_LETTER_COUNTRIES) else "a4"


def _enemies(request: HttpRequest, subject: Subject) -> dict[str, str]:
    """An opponent's list becomes one of these by being copied from its link, or imported."""
    if not subject.ruleset or not subject.ruleset.attack:
        return {}
    enemies = {"": "Every unit", **{faction.key: faction.name for faction in subject.ruleset.factions.values()}}
    rosters = keeper_of(request).rosters().filter(revision__game__slug=subject.ruleset.slug, deleted_at=None)
    namesakes = Counter[str]()
    for roster in rosters.order_by("-updated_at")[:30]:
        faction = enemies.get(roster.choices["faction"], "")
        label = f"My roster: {roster.choices['name'] or faction}"
        namesakes[label] += 1
        if namesakes[label] > 1:
            label += f" ({namesakes[label]}, changed {timesince(roster.updated_at, depth=1)} ago)"
        enemies[_ROSTER_PREFIX + roster.public_id] = label
    return enemies


def _remember_paper(response: HttpResponse | StreamingHttpResponse, job: Job) -> None:
    response.set_cookie(_PAPER_COOKIE, job.options.paper, 400 * 24 * 3600, httponly=True, samesite="Lax")


def page(request: HttpRequest, **which: str) -> HttpResponse:
    if "slug" in which and not request.GET.get("faction"):
        rules = current_rules(visible_game(request, which["slug"]))
        if rules.ruleset is None:  # which is what it takes to print a whole game at once
            return render(request, "printing/factions.html", {"rules": rules})
    order = _order(request, **which)
    narrowing = {name: request.GET[name] for name in _NARROWING if request.GET.get(name)}
    ruleset = order.subject.ruleset
    can_choose = ruleset and "slug" in which and len(ruleset.scenarios) > 1 and "side" not in narrowing
    scenarios = ruleset.scenarios.values() if ruleset and can_choose else ()
    if scenarios:
        narrowing.pop("scenario", None)
    context = {"order": order, "force": order.subject.force, "narrowing": narrowing, "scenarios": scenarios}
    lacks_a_part = order.form["parts"].value() != list(order.form.every_part)
    context["is_tuned"] = lacks_a_part or any(request.GET.get(name) for name in ("blanks", "wounds", "against"))
    return render(request, "printing/page.html", {**context, "tints": [order.subject.force.faction]})


def pdf(request: HttpRequest, **which: str) -> HttpResponse:
    job = _order(request, **which).job(request)
    spend(request, "print")
    response = download(output.pdf_of(job), "application/pdf", file_name(job.title, ".pdf"))
    _remember_paper(response, job)
    return response


def card_pictures(request: HttpRequest, **which: str) -> HttpResponse:
    order = _order(request, **which)
    job = plan_pictures(order.subject, replace(order.options(), parts=(), blanks=0))
    spend(request, "print")
    return download(output.zip_of(job), "application/zip", file_name(job.title, ".zip"))


def progress(request: HttpRequest, **which: str) -> StreamingHttpResponse:
    """Lines of JSON in the response itself, so that no other host needs to know of the job."""
    job = _order(request, **which).job(request)
    spend(request, "print")

    def lines() -> Iterator[str]:
        steps = output.printing(job)
        try:
            while True:
                yield json.dumps(asdict(next(steps))) + "\n"
        except StopIteration as done:
            yield json.dumps({"pages": output.page_count(done.value), "key": output.job_key(job)[:12]}) + "\n"
        except Unavailable as error:
            yield json.dumps({"detail": str(error)}) + "\n"

    response = StreamingHttpResponse(lines(), content_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})
    _remember_paper(response, job)
    return response


def page_picture(request: HttpRequest, number: int, **which: str) -> HttpResponse:
    job = _order(request, **which).job(request)
    spend(request, "preview" if output.is_cached(job) else "print")
    printed = output.pdf_of(job)
    if not 1 <= number <= output.page_count(printed):
        raise Http404
    return HttpResponse(output.picture_of(printed, number - 1, _PREVIEW_WIDTH), content_type="image/png")


@require_POST
@staff_member_required
def unit_preview(request: HttpRequest) -> HttpResponse:
    """The admin posts a unit's unsaved form here."""
    spend(request, "preview")
    picture, cards = card_preview(*previewed_unit(request))
    return HttpResponse(picture, content_type="image/png", headers={"X-Cards": str(cards)})
