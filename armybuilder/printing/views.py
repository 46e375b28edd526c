"""The print page and what it asks for: the PDF, progress while it is made, and its pages as pictures."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from django.contrib.admin.views.decorators import staff_member_required
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from armybuilder.exchange.exports import file_name
from armybuilder.hosting.middleware import Unavailable
from armybuilder.hosting.rates import spend
from armybuilder.hosting.times import ago
from armybuilder.printing import output
from armybuilder.printing.forms import PrintForm
from armybuilder.printing.models import PrintPreferences
from armybuilder.printing.paper.job import PAPERS_MM, Job, Options
from armybuilder.printing.plan import Enemy, deck_size_of, enemy_faction, enemy_roster, kinds_for, plan, plan_pictures
from armybuilder.printing.preferences import CHOICES, SWITCHES, downloaded_in_a_campaign, preferences_of, remember
from armybuilder.printing.preview import as_picture, card_preview, reference_card_preview
from armybuilder.printing.queries import chosen_in, is_from_form, narrowing_of
from armybuilder.printing.subjects import Subject, game_subject, revision_in_words, roster_subject
from armybuilder.rosters.access import army_of, keeper_of, own_roster, readable_roster
from armybuilder.rosters.photos import with_photos
from armybuilder.rosters.updates import pending_update
from armybuilder.rosters.views.reading import download, roster_path, share_url
from catalog.admin.previews import previewed_card, previewed_unit
from catalog.pages.views import announce_opening, visible_game
from catalog.revisions import current_revision, current_rules
from catalog.rules.errors import InputError
from catalog.rules.protocol import scenarios_in

_PAPER_COOKIE = "paper"
_LETTER_COUNTRIES = ("-us", "-ca", "-mx", "-ph")
_SINGLE_SHEETS = ("mission", "reference")
_ROSTER_PREFIX = "roster:"
_PREVIEW_WIDTH = 900
_PAGES_SHOWN = 12


@dataclass(frozen=True)
class _Order:
    subject: Subject
    form: PrintForm
    back: str
    back_label: str
    preferences: PrintPreferences | None = None  # a roster's
    is_owner: bool = False

    def options(self) -> Options:
        if not self.form.is_valid():
            errors = self.form.errors.items()
            refusal = gettext("%(field)s: %(problem)s")
            raise InputError(*(refusal % {"field": self.form[name].label, "problem": own[0]} for name, own in errors))
        options = self.form.options()
        if self.preferences and options.only and not options.size:  # the roster may have outgrown its printed deck
            return replace(options, size=self.preferences.deck_size)
        return options

    def printed_subject(self) -> Subject:
        chosen = self.form.cleaned_data
        return self.subject.for_both_sides() if chosen.get("both_sides") and chosen["kind"] != "pack" else self.subject

    def job(self, request: HttpRequest) -> Job:
        options = self.options()
        return plan(self.form.cleaned_data["kind"], self.printed_subject(), options, self._enemy(request))

    def remember(self, request: HttpRequest, downloaded: Job | None = None) -> None:
        """Whoever has a roster's link starts from its owner's options, and cannot change them."""
        if not (self.preferences and self.is_owner):
            return
        names = [name for name in CHOICES if name in request.GET]
        names += [name for name in SWITCHES if name in request.GET or is_from_form(request.GET)]
        # A box that this page lacks, such as while no leader is attached, keeps its tick for later.
        options = {name: self.form.cleaned_data.get(name) for name in names if name in self.form.fields}
        if options.get("theme") == self.subject.force.theme:  # which then follows the game's
            options["theme"] = ""
        remember(self.preferences, options=options, deck_size=deck_size_of(downloaded) if downloaded else "")
        if downloaded and self.preferences.roster.is_in_campaign:
            downloaded_in_a_campaign.send(Job, roster=self.preferences.roster, job=downloaded)

    def _enemy(self, request: HttpRequest) -> Enemy | None:
        against = self.form.cleaned_data.get("against", "")
        if against.startswith(_ROSTER_PREFIX):
            return enemy_roster(self.subject, army_of(own_roster(request, against.removeprefix(_ROSTER_PREFIX))))
        return enemy_faction(self.subject, against) if against else None


def _order(request: HttpRequest, which: Mapping[str, str], *, is_page: bool = False) -> _Order:
    slug, is_owner, preferences = which.get("slug"), "roster_id" in which, None
    if slug:
        subject = game_subject(current_revision(visible_game(request, slug)), narrowing_of(request.GET))
        back = reverse("catalog:game", args=[slug])
    else:
        roster = readable_roster(request, **which)
        is_outdated = bool(pending_update(roster))
        army, photos = with_photos(roster, army_of(roster))
        subject = roster_subject(army, share_url=share_url(request, roster), is_outdated=is_outdated)
        subject = replace(subject, photos=tuple(photos.items()))
        back, preferences = roster_path(roster, is_owner=is_owner), preferences_of(roster)
    chosen = chosen_in(request.GET, subject, preferences.options if preferences else {}, is_page=is_page)
    data, enemies = {"paper": usual_paper(request), **chosen}, _enemies(request, subject)
    form = PrintForm(data, kinds_for(subject), enemies, is_foreign=subject.force.has_datasheets, subject=subject)
    back_label = gettext("Back to the game") if slug else gettext("Back to the roster")
    return _Order(subject, form, back, back_label, preferences, is_owner)


def usual_paper(request: HttpRequest) -> str:
    if request.COOKIES.get(_PAPER_COOKIE) in PAPERS_MM:
        return request.COOKIES[_PAPER_COOKIE]
    language = request.headers.get("Accept-Language", "").split(",")[0].lower()
    return "letter" if language.endswith(_LETTER_COUNTRIES) else "a4"


def _enemies(request: HttpRequest, subject: Subject) -> dict[str, str]:
    """An opponent's list becomes one of these by being copied from its link, or imported."""
    if not (subject.rules and subject.rules.attacks):
        return {}
    enemies = {"": gettext("Every unit"), **{faction.key: faction.name for faction in subject.rules.factions.values()}}
    rosters = keeper_of(request).rosters().filter(revision__game__slug=subject.rules.slug, deleted_at=None)
    namesakes = Counter[str]()
    for roster in rosters.order_by("-updated_at")[:30]:
        name = roster.choices["name"] or enemies.get(roster.choices["faction"], "")
        namesakes[name] += 1
        if namesakes[name] == 1:
            label = gettext("My roster: %(name)s")
        else:
            # Translators: it ends with such as "2 days ago".
            label = gettext("My roster: %(name)s (%(number)s, changed %(when)s)")
        blanks = {"name": name, "number": namesakes[name], "when": ago(roster.updated_at)}
        enemies[_ROSTER_PREFIX + roster.public_id] = label % blanks
    return enemies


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
        "is_tuned": has_other_parts or any(form.data.get(name) for name in ("blanks", "wounds", "against")),
        # Crawlers follow public links, and some run scripts. No deck is printed until somebody asks for it.
        "is_asked_for": is_asked_for,
        "starts_at_once": is_asked_for or order.is_owner or form.data["kind"] in _SINGLE_SHEETS,
        **(_game_choices(request, order.subject) if "slug" in which else {}),
    }
    return render(request, "printing/page.html", context)


def pdf(request: HttpRequest, **which: str) -> HttpResponse:
    spend(request, "print")
    order = _order(request, which)
    job = order.job(request)
    response = download(output.pdf_of(job), "application/pdf", file_name(job.title, ".pdf"))
    order.remember(request, downloaded=job)
    _remember_paper(response, job)
    return response


def card_pictures(request: HttpRequest, **which: str) -> HttpResponse:
    spend(request, "print")
    order = _order(request, which)
    options = replace(order.options(), parts=(), blanks=0)
    job = plan_pictures(order.printed_subject(), options)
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
    spend(request, "print")
    order = _order(request, which)
    job = order.job(request)
    order.remember(request)

    def lines() -> Iterator[str]:
        steps = output.printing(job)
        try:
            while True:
                step = next(steps)
                yield json.dumps({"done": step.done, "doing": str(step.doing)}) + "\n"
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
