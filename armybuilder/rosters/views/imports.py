"""The import page: a pasted list, or any number of files. And our own copy of another builder's roster."""

from collections.abc import Iterator
from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext

from armybuilder.exchange.archives import roster_files
from armybuilder.exchange.files import is_zip
from armybuilder.exchange.lists import own_list, read_list
from armybuilder.exchange.rebuilding import changed_totals
from armybuilder.exchange.text_list import WhichGame
from armybuilder.hosting.history import kept_for_back
from armybuilder.hosting.rates import spend
from armybuilder.rosters import creating
from armybuilder.rosters.access import army_of, keeper_of, own_roster, readable_roster
from armybuilder.rosters.download_extras import take_attachments
from armybuilder.rosters.forms import ImportForm
from armybuilder.rosters.imported_lines import lines_set_on, rebuilt_choices
from armybuilder.rosters.importing import Outcome, import_files
from armybuilder.rosters.models import Roster
from armybuilder.rosters.review.answers import Answers, answers_in
from armybuilder.rosters.review.rebuilt import rebuilt_rows
from armybuilder.rosters.review.remarks import tell_remarks, total_first
from armybuilder.rosters.variants import put_beside
from armybuilder.rosters.views import reading
from armybuilder.rosters.views.reviewing import review_page, spend_on_keeping
from catalog.models import Game
from catalog.playtests import GameScope, playtest_revision, testable_by
from catalog.revisions import with_current
from catalog.rules.errors import InputError
from catalog.text import decode

_MOST_NAMED, _MOST_OF_A_FILE = 20, 3


def import_list(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if not form.is_valid():
        return _page(request, form)
    tested = _tested_game(request)
    if "playtest" in request.GET and tested is None:
        form.add_error(
            None, gettext("You cannot play-test that game now. Sign in as its editor, or use the usual Import.")
        )
        return _page(request, form)
    answers = answers_in(request.POST, form.cleaned_data["text"])
    spend(request, answers.allowance)
    try:
        uploads, attachments = take_attachments((file.name, file.read()) for file in form.cleaned_data["file"])
        files = roster_files(uploads)
    except InputError as error:
        form.add_error(None, list(error.problems))
        return _page(request, form)
    reach = GameScope(request.user, playtest_revision(tested) if tested else None)
    game = request.POST.get("game", "")[:100]
    if not uploads:
        return _import_one(request, form, answers, game, reach)
    if len(files) == 1 and not (files[0].problem or files[0].is_from_archive or is_zip(files[0].data)):
        return _import_one(request, form, replace(answers, content=files[0].data), game, reach)
    outcome = import_files(keeper=keeper_of(request), files=files, game=game, reach=reach, attachments=attachments)
    if len(files) == 1 and outcome.failures:
        form.add_error(None, list(outcome.failures[0][1].problems))
        return _page(request, form)
    if len(files) == 1 and outcome.rosters and not files[0].is_deleted:
        return _open_one(request, outcome.rosters[0], [remark for _, remark in outcome.remarks])
    if outcome.rosters or outcome.already_here:
        return _open_shelf(request, outcome)
    form.add_error(None, list(_failures(outcome)))
    return _page(request, form)


def _import_one(request: HttpRequest, form: ImportForm, answers: Answers, game: str, reach: GameScope) -> HttpResponse:
    """A paste, or a file that is not zipped. The player is there to be asked about its lines."""
    content = answers.content
    try:
        army = read_list(content, game, reach=reach, lenient=answers.can_be_asked_about)
    except WhichGame as question:
        # A browser cannot be given a file back, so its text goes in the box to be sent again with the answer.
        text = content if isinstance(content, str) else decode(content)
        return kept_for_back(_page(request, ImportForm(initial={"text": text}), question))
    except InputError as error:
        form.refuse(error, content)
        return _page(request, form)
    if answers.leave_a_question(army.outcomes):
        return review_page(request, army, answers, army.force)
    spend_on_keeping(request, answers)
    roster = creating.store_list(keeper=keeper_of(request), army=army, data=answers.data)
    return _open_one(request, roster, total_first(army.remarks, army.force))


def rebuild(request: HttpRequest, **which: str) -> HttpResponse:
    """A post makes a copy of another builder's roster, as one of ours. The original stays as it is."""
    if request.method != "POST" and "copy" not in request.GET:
        return HttpResponseNotAllowed(["POST"])
    roster = readable_roster(request, **which)
    if request.method != "POST":
        return _what_changed(request, roster, own_roster(request, request.GET["copy"]))
    if roster.file is None:  # it is one of ours already
        return reading.copy(request, **which)
    spend(request, "import")
    army = read_list(bytes(roster.file.data), rebuild=True)
    if army.revision and lines_set_on(roster):
        army = replace(own_list(army.revision, rebuilt_choices(roster, army.revision)), remarks=army.remarks)
    made = creating.store_list(keeper=keeper_of(request), army=army, data=b"", taken_down_at=roster.taken_down_at)
    if keeper_of(request).keeps(roster):
        put_beside(made, original=roster)
    if army.remarks:
        return redirect(f"{request.path}?copy={made.public_id}")
    news = gettext(
        "This is your own copy, checked against the newest data. The original is kept. Nothing was repriced or lost."
    )
    messages.success(request, news)
    return redirect(f"{made.get_absolute_url()}?tab=list")


def _what_changed(request: HttpRequest, roster: Roster, copy: Roster) -> HttpResponse:
    """The file is rebuilt afresh, so that what the player has since done to the copy is not reported as lost."""
    original = army_of(roster)
    if not (original.system_id and copy.revision and copy.revision.game.system_id == original.system_id):
        raise Http404
    spend(request, "check")
    force = own_list(copy.revision, rebuilt_choices(roster, copy.revision)).force
    context = {
        "force": force,
        "tints": [force.faction],
        "totals": list(changed_totals(original.force, force)),
        "rows": rebuilt_rows(original.force, force),
        "copy": copy,
        "original_path": request.path.removesuffix("rebuild/"),
    }
    return render(request, "rosters/review/rebuilt.html", context)


def _tested_game(request: HttpRequest) -> Game | None:
    return next((game for game in testable_by(request.user) if game.slug == request.GET.get("playtest")), None)


def _page(request: HttpRequest, form: ImportForm, question: WhichGame | None = None) -> HttpResponse:
    context: dict[str, object] = {"form": form, "games": with_current(Game.objects.public()), "question": question}
    context.update(tested=_tested_game(request), testable=testable_by(request.user))
    return render(request, "rosters/import.html", context, status=400 if form.errors or question else 200)


def _open_one(request: HttpRequest, roster: Roster, remarks: list[str]) -> HttpResponse:
    if roster.revision:
        news = gettext("Imported, and checked against the newest data: %(revision)s.")
        messages.success(request, news % {"revision": roster.revision.in_a_sentence})
    tell_remarks(request, remarks)
    return redirect(f"{roster.get_absolute_url()}?tab=list")


def _open_shelf(request: HttpRequest, outcome: Outcome) -> HttpResponse:
    messages.success(request, " ".join(_news(outcome)))
    for failure in _failures(outcome):
        messages.error(request, failure)
    by_file: dict[str, list[str]] = {}
    for name, remark in outcome.remarks:
        by_file.setdefault(name, []).append(str(remark))
    for notice in _capped(
        [f"{name}: {' '.join(_capped(remarks, _MOST_OF_A_FILE))}" for name, remarks in by_file.items()]
    ):
        messages.info(request, notice)
    return redirect("rosters:mine")


def _news(outcome: Outcome) -> Iterator[str]:
    count = len(outcome.rosters)
    yield ngettext("Imported %(count)s roster.", "Imported %(count)s rosters.", count) % {"count": count}
    if count := sum(bool(roster.deleted_at) for roster in outcome.rosters):
        yield ngettext(
            "%(count)s of them went to Deleted rosters, as before.",
            "%(count)s of them went to Deleted rosters, as before.",
            count,
        ) % {"count": count}
    if count := outcome.already_here:
        news = ngettext("Left out %(count)s that you have already.", "Left out %(count)s that you have already.", count)
        yield news % {"count": count}


def _failures(outcome: Outcome) -> list[str]:
    failure = gettext("%(file)s was not imported. %(reason)s")
    reasons = ((name, " ".join(error.problems[:_MOST_OF_A_FILE])) for name, error in outcome.failures)
    return _capped([failure % {"file": name, "reason": reason} for name, reason in reasons])


def _capped(sentences: list[str], most: int = _MOST_NAMED) -> list[str]:
    more = len(sentences) - most
    if more <= 0:
        return sentences
    return [*sentences[:most], ngettext("And %(count)s more.", "And %(count)s more.", more) % {"count": more}]
