"""Making, changing and deleting an event, and taking its table and lists away."""

from collections.abc import Sequence

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_POST

from armybuilder.battles.inviting import games_to_play
from armybuilder.events import access, downloads, operations, terms, text_file
from armybuilder.events.forms import EventForm
from armybuilder.events.models import Entry, Event
from armybuilder.exchange.exports import LAYOUTS, file_name
from armybuilder.hosting.middleware import Unavailable
from armybuilder.hosting.rates import spend
from armybuilder.printing.languages import in_language_asked
from armybuilder.printing.output import pdf_of
from armybuilder.printing.views import usual_paper
from armybuilder.rosters.views.reading import download
from catalog.models import Game
from catalog.revisions import current_revision, with_current
from catalog.rules.errors import InputError

_SWITCHES = {
    "lock": ("is_locked", True, gettext_lazy("Locked. Nobody can submit, replace or withdraw a list.")),
    "unlock": ("is_locked", False, gettext_lazy("Unlocked. Players can submit until the deadline.")),
    "publish": ("is_published", True, gettext_lazy("Published. Anybody with the link can read every list.")),
    "hide": (
        "is_published",
        False,
        gettext_lazy("Hidden again. Each player sees only their own list, and any paired opponent’s."),
    ),
}


@login_required
def choose_game(request: HttpRequest) -> HttpResponse:
    return render(request, "events/games.html", {"games": games_to_play(request)})


@login_required
def create(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_object_or_404(with_current(Game.objects.open_by_link()), slug=slug, extends="")
    last = Event.objects.filter(organiser=request.user.pk).order_by("pk").last()
    event = Event(organiser_id=request.user.pk or 0, revision=current_revision(game))
    event.time_zone = last.time_zone if last else ""
    form = EventForm(request.POST if request.method == "POST" else None, event)
    if not form.is_valid():
        return render(request, "events/form.html", {"form": form, "event": event})
    spend(request, "event")
    vars(event).update(form.cleaned_data)
    event.save()
    messages.success(request, gettext("Your event is ready. Send its link to the players."))
    return redirect(event)


@access.for_the_organiser
def edit(request: HttpRequest, event: Event) -> HttpResponse:
    form = EventForm(request.POST if request.method == "POST" else None, event)
    if form.would_undo_an_edit:
        now = " · ".join(filter(None, [event.title, terms.terms_in_words(event)]))
        refusal = gettext(
            "The event was edited on another page, and is now: %(terms)s · due %(when)s. Save again to replace that."
        )
        form.add_error(None, refusal % {"terms": now, "when": event.due})
    if not form.is_valid():
        return render(request, "events/form.html", {"form": form, "event": event, "count": event.entries.count()})
    spend(request, "event")
    operations.change_event(event, changes=form.cleaned_data)
    messages.success(request, gettext("The event is saved."))
    return redirect(event)


@require_POST
@access.for_the_organiser
def switch(request: HttpRequest, event: Event) -> HttpResponse:
    if request.POST.get("do") not in _SWITCHES:
        raise InputError(
            gettext("An event can be locked, unlocked, published or hidden. Reload the page and try again.")
        )
    name, value, news = _SWITCHES[request.POST["do"]]
    operations.change_event(event, changes={name: value})
    messages.success(request, news)
    return redirect("events:rounds", event.token) if "to_rounds" in request.POST else redirect(event)


@access.for_link_holders
def delete(request: HttpRequest, event: Event) -> HttpResponse:
    """An administrator may too, for an event that should not be on the site."""
    if not (access.is_organiser(request, event) or request.user.is_superuser):
        return access.not_the_organiser(request)
    if request.method != "POST":
        return render(request, "events/delete.html", {"event": event, "count": event.entries.count()})
    event.delete()
    messages.success(request, gettext("%(name)s is deleted.") % {"name": event})
    return redirect("events:mine")


@access.for_the_organiser
def table(request: HttpRequest, event: Event) -> HttpResponse:
    content = downloads.table_as_csv(event, operations.entries_of(event))
    return download(content, "text/csv; charset=utf-8", file_name(event.title, ".csv"))


@access.for_the_organiser
def texts(request: HttpRequest, event: Event) -> HttpResponse:
    spend(request, "print")
    layout = request.GET.get("layout", "")
    content = text_file.entries_as_text(event, layout if layout in LAYOUTS else "")
    return download(content, "text/plain; charset=utf-8", file_name(f"{event.title} lists", ".txt"))


@access.for_the_organiser
def lists(request: HttpRequest, event: Event, part: int | None = None) -> HttpResponse:
    entries = operations.entries_of(event)
    volumes, is_brief = downloads.volumes_of(entries), downloads.are_too_long_in_full(entries)
    if not volumes:
        raise InputError(gettext("Nobody has submitted a list yet, so there is nothing to print."))
    if part is None and len(volumes) > 1:
        refusal = gettext("These lists are too long for one PDF. The event’s page offers them in %(parts)s parts.")
        raise InputError(refusal % {"parts": len(volumes)})
    if part is not None and not 1 <= part <= len(volumes):
        raise InputError(gettext("The lists have no part %(number)s. Reload the event’s page.") % {"number": part})
    wanted = [entry.pk for entry in volumes[(part or 1) - 1]]
    whole = event.entries.in_bulk(wanted)
    # Translators: the name of a file, with the number of its part if it has one.
    name = gettext("%(event)s lists %(part)s") % {"event": event.title, "part": part or ""}
    return lists_pdf(request, event, [whole[pk] for pk in wanted if pk in whole], name, is_brief=is_brief)


@in_language_asked
def lists_pdf(
    request: HttpRequest, event: Event, entries: Sequence[Entry], name: str, *, is_brief: bool = False
) -> HttpResponse:
    spend(request, "print")
    job = downloads.lists_job(event, entries, usual_paper(request), is_brief=is_brief)
    try:
        return download(pdf_of(job), "application/pdf", file_name(name, ".pdf"))
    except Unavailable as error:
        advice = gettext("The sheets that were finished are kept, so another try starts from there.")
        raise Unavailable(f"{error} {advice}") from error
