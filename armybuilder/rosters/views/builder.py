"""The builder's page and its edits. Every edit is a plain form post; the script only saves the page load."""

import re
from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from armybuilder.exchange.lists import ArmyList
from armybuilder.hosting.errors import wants_json
from armybuilder.hosting.idempotency import counts_every_time
from armybuilder.rosters import operations
from armybuilder.rosters.access import army_of, own_roster
from armybuilder.rosters.corrections import CountForm, TypedCounts
from armybuilder.rosters.edit_conflicts import Typed
from armybuilder.rosters.forms import DetailsForm, LineForm, TrackedForm
from armybuilder.rosters.models import Roster
from armybuilder.rosters.sentences import announcement
from armybuilder.rosters.taps import edit_for, is_step, value_in
from armybuilder.rosters.updates import catch_up, compare, newest_revision_id
from armybuilder.rosters.views import regions
from armybuilder.rosters.views.catalog_regions import added_region, catalog_context, catalog_digest, catalog_regions
from armybuilder.rosters.views.reading import read_only_page
from catalog.models import Revision
from catalog.rules.choices import Selection
from catalog.rules.errors import Conflict, InputError
from catalog.rules.game_parts import Faction
from catalog.rules.numbers import as_json
from catalog.template_tags import tint

_MakeForm = Callable[[QueryDict | None, ArmyList], TrackedForm]
_THROUGH_HISTORY = {"undo": operations.undo, "redo": operations.redo}


def builder(request: HttpRequest, roster_id: str) -> HttpResponse:
    roster = own_roster(request, roster_id)
    operations.note_opened(roster)
    if roster.revision is None:
        return read_only_page(request, roster, is_owner=True)
    if wants_json(request):
        return _live(request, roster)
    update, army = catch_up(roster), operations.checked_army(roster)
    rules, context = army.own_rules("editing"), catalog_context(request, army)
    parts = regions.roster_regions(request, roster, army) | catalog_regions(request, context)
    parts["head"] = regions.head_region(request, roster, army, update)
    parts["added"] = added_region(request, roster, army)
    setting = f"{regions.setting_of(roster, army, update)}.{catalog_digest(request, context)}"
    context.update(roster=roster, regions=parts, setting=setting, tints=[*rules.factions.values(), Faction()])
    context["tab"] = request.GET.get("tab") or ("list" if rules.terms(army.choices).set_force else "units")
    return render(request, "rosters/builder.html", context)


def _editable(request: HttpRequest, roster_id: str) -> Roster:
    roster = own_roster(request, roster_id)
    if roster.revision is None:
        raise InputError(
            gettext("A roster from another builder is read-only here. Edit it there, and import it again.")
        )
    return roster


def _live(request: HttpRequest, roster: Roster, *, said: str = "", status: int = 200, **more: object) -> HttpResponse:
    """What a reload would show, less the parts that the page has already."""
    update, army = catch_up(roster), operations.checked_army(roster)
    force, catalog = army.force, catalog_context(request, army)
    parts = regions.roster_regions(request, roster, army)
    parts["added"] = added_region(request, roster, army) if status == 200 else ""
    head, offers = regions.setting_of(roster, army, update), catalog_digest(request, catalog)
    # A page that does not say what it has gets all for a look, and the least for a tap.
    has = request.headers.get("X-Setting", "." if request.method == "GET" else f"{head}.{offers}").split(".")
    rolled = said if request.POST.get("do") == "roll" and status == 200 else ""
    if request.POST.get("do") == "redo" and status == 200:
        parts["undone"] = regions.undone_region(roster, redone=said)
    if rolled or has[0] != head:
        parts["head"] = regions.head_region(request, roster, army, update, rolled)
    if has != [head, offers]:
        parts |= catalog_regions(request, catalog)
    answer = {
        "regions": parts,
        "counts": catalog["tallies"],
        "counters": catalog["counters"],
        "left": as_json(force.left),
        "full": catalog["full"],
        "no_room": [place for place, (_, _, no_room) in enumerate(catalog["offers"]) if no_room],
        "query": request.GET.urlencode() if getattr(request, "has_moved", False) else None,
        "version": roster.version,
        "last_tap": roster.recent_taps[-1] if roster.recent_taps else "",
        "can_undo": bool(roster.steps_kept),
        "tint": tint(force.faction),
        "title": str(force.title),
        "setting": "" if rolled else f"{head}.{offers}",
        "detail": said if status != 200 else said and announcement(said, force),
    }
    return JsonResponse({**answer, **more}, status=status)


def _anchor(tapped: str) -> str:
    """Where a page without the script scrolls back to."""
    verb, target, *_ = [*tapped.split(), "", ""]
    if not re.fullmatch(r"[\w%:.~-]+", target, re.ASCII) or verb in ("limit", "fill", "keep") or "force" in verb:
        return ""
    return f"#offer-{target}" if verb in ("add", "take", "have") else f"#line-{target}"


def _turn_to_new_force(request: HttpRequest) -> None:
    """With no force named in the address, units go into the newest."""
    query = request.GET.copy()
    for name in ("force", "forces", "q", "page", "peek", "shelf"):
        query.pop(name, None)
    query["tab"] = "units"
    vars(request).update(GET=query, has_moved=True)


def _tap_name(request: HttpRequest) -> str:
    return re.sub(r"\W", "", request.POST.get("tap", "")[:40])


def _version(request: HttpRequest, name: str) -> int | None:
    given = request.POST.get(name, "")[:9]
    return int(given) if given.isdecimal() else None


def _answer(request: HttpRequest, roster: Roster, change: Callable[[], str]) -> HttpResponse:
    try:
        said, status = change(), 200
    except InputError as error:
        said, status = str(error), 409 if isinstance(error, Conflict) else 400
    if status == 200 and request.POST.get("do", "").startswith(("add-force", "change-force")):
        _turn_to_new_force(request)
    if wants_json(request):
        return _live(request, roster, said=said, status=status)
    if status != 200 or request.POST.get("do") in (*_THROUGH_HISTORY, "roll"):
        messages.add_message(request, messages.INFO if status == 200 else messages.ERROR, str(said))
    anchor = _anchor(value_in(request.POST)) if status == 200 else ""
    query = request.GET.urlencode()
    return redirect(f"{roster.get_absolute_url()}{'?' * bool(query)}{query}{anchor}")


@counts_every_time(lambda request: is_step(request.POST.get("do", "")))
@require_POST
def edit(request: HttpRequest, roster_id: str) -> HttpResponse:
    roster, value, tap = _editable(request, roster_id), value_in(request.POST), _tap_name(request)
    if value in _THROUGH_HISTORY:
        seen = _version(request, "version")
        return _answer(request, roster, lambda: _THROUGH_HISTORY[value](roster, seen_version=seen, tap=tap))
    only_if = _version(request, "only_if")
    return _answer(
        request, roster, lambda: operations.edit_roster(roster, edit=edit_for(value), tap=tap, only_if=only_if)
    )


def _save_form(
    request: HttpRequest, roster: Roster, make_form: _MakeForm, line: int = 0, kind: type[Typed] = Typed
) -> HttpResponse:
    """Each field is saved or refused by itself. Without the script, a refused form comes back with what was typed."""
    form = make_form(request.POST, army_of(roster))
    typed = kind(form.changes(), regions.device_of(request), line)
    refusals = [f"{form[name].label}: {error}" for name, errors in form.errors.items() for error in errors]
    try:
        said = operations.edit_roster(roster, edit=typed, tap=_tap_name(request))
    except InputError as error:
        said, typed.problems = "", list(error.problems)
    status = 409 if typed.problems or typed.waiting else 400 if refusals else 200
    if status == 200:
        if not wants_json(request):
            messages.success(request, gettext("Saved."))
        return _answer(request, roster, lambda: said)
    if wants_json(request):
        # Whatever the edit could not take at all stays in its field.
        refused = list(form.errors) if said else list(form.values)
        problems = " ".join([*refusals, *typed.problems])
        left_over = {"refused": refused, "waiting": typed.waiting, "awaits": f"line-{line}" if typed.is_lost else ""}
        return _live(request, roster, said=problems, status=status, **left_over)
    army = army_of(roster)
    again = make_form(form.retry_data(make_form(None, army).values), army)
    again.is_valid()
    for problem in typed.problems:
        again.add_error(None, problem)
    context = {"title": gettext("Not all saved yet"), "form": again, "button": gettext("Save"), "roster": roster}
    clashes = regions.clashes_of(request, army)
    return render(request, "rosters/not_saved.html", {**context, "clashes": clashes}, status=status)


@require_POST
def edit_details(request: HttpRequest, roster_id: str) -> HttpResponse:
    def make_form(data: QueryDict | None, army: ArmyList) -> DetailsForm:
        return DetailsForm(data, army.own_rules("editing"), army.choices)

    return _save_form(request, _editable(request, roster_id), make_form)


@require_POST
def edit_line(request: HttpRequest, roster_id: str, line: int) -> HttpResponse:
    def make_form(data: QueryDict | None, army: ArmyList) -> LineForm:
        on_line = (each for each in army.choices.selections if each.line == line)
        return LineForm(data, next(on_line, Selection("", line=line)))

    if not line:
        raise Http404
    return _save_form(request, _editable(request, roster_id), make_form, line)


@require_POST
def edit_counts(request: HttpRequest, roster_id: str, line: int) -> HttpResponse:
    def make_form(data: QueryDict | None, army: ArmyList) -> CountForm:
        return CountForm(data, army.force.unit_on(line), army.force, line)

    if not line:
        raise Http404
    return _save_form(request, _editable(request, roster_id), make_form, line, TypedCounts)


def change_revision(request: HttpRequest, roster_id: str, number: int) -> HttpResponse:
    """Shows what the newest revision, or the one to go back to, would change; a post accepts it."""
    roster = _editable(request, roster_id)
    army = army_of(roster)
    on_offer = Revision.objects.filter(pk__in=[newest_revision_id(roster), roster.earlier_revision_id])
    revision = on_offer.defer("content").filter(number=number).first()
    now_uses = gettext("This roster now uses %(revision)s.")
    if roster.revision and roster.revision.number == number:
        messages.success(request, now_uses % {"revision": roster.revision.in_a_sentence})
    elif revision is None:
        messages.error(
            request, gettext("The game has changed again since that page was shown. Nothing was changed here.")
        )
    elif request.method == "POST":
        operations.change_revision(roster, revision=revision)
        messages.success(request, now_uses % {"revision": revision.in_a_sentence})
    else:
        update = compare(roster, revision)
        context = {"roster": roster, "force": army.force, "update": update, "current": roster.revision}
        return render(request, "rosters/update.html", {**context, "tints": [army.force.faction]})
    return redirect("rosters:builder", roster_id)
