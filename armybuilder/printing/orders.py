"""A request to the Print page goes in; what it orders comes out: its subject, its form, and their Job."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext

from armybuilder.hosting.times import ago
from armybuilder.printing.forms import PrintForm
from armybuilder.printing.models import PrintPreferences
from armybuilder.printing.paper.job import Job, Options
from armybuilder.printing.plan import Enemy, deck_size_of, enemy_faction, enemy_roster, kinds_for, plan, plan_pictures
from armybuilder.printing.preferences import CHOICES, SWITCHES, downloaded_in_a_campaign, preferences_of, remember
from armybuilder.printing.queries import chosen_in, is_from_form, narrowing_of
from armybuilder.printing.subjects import Subject, game_subject, roster_subject
from armybuilder.rosters.access import army_of, keeper_of, own_roster, readable_roster
from armybuilder.rosters.models import Roster
from armybuilder.rosters.photos import with_photos
from armybuilder.rosters.updates import pending_update
from armybuilder.rosters.views.reading import roster_path, share_url
from catalog.pages.views import visible_game
from catalog.revisions import current_revision
from catalog.rules.errors import InputError

_ROSTER_PREFIX = "roster:"


@dataclass(frozen=True)
class Order:
    which: Mapping[str, str]  # the roster or game, as its address names it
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

    def job(self, request: HttpRequest) -> Job:
        options, kind = self.options(), self.form.cleaned_data["kind"]
        return self._planned(request, lambda subject: plan(kind, subject, options, self._enemy(request)))

    def job_of_pictures(self, request: HttpRequest) -> Job:
        options = replace(self.options(), parts=(), blanks=0)
        return self._planned(request, lambda subject: plan_pictures(subject, options))

    def _planned(self, request: HttpRequest, planner: Callable[[Subject], Job]) -> Job:
        """In the printout's language, for which its subject is made anew. A refusal is in the page's."""
        language = self.form.cleaned_data["language"]
        if language in ("", translation.get_language()):
            return planner(self._with_its_sides(self.subject))
        try:
            with translation.override(language):
                return planner(self._with_its_sides(_subject_in(request, self.which)[0]))
        except InputError:
            planner(self._with_its_sides(self.subject))
            raise

    def _with_its_sides(self, subject: Subject) -> Subject:
        chosen = self.form.cleaned_data
        return subject.for_both_sides() if chosen.get("both_sides") and chosen["kind"] != "pack" else subject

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


def _subject_in(request: HttpRequest, which: Mapping[str, str]) -> tuple[Subject, Roster | None]:
    if slug := which.get("slug"):
        return game_subject(current_revision(visible_game(request, slug)), narrowing_of(request.GET)), None
    roster = readable_roster(request, **which)
    is_outdated = bool(pending_update(roster))
    army, photos = with_photos(roster, army_of(roster))
    subject = roster_subject(army, share_url=share_url(request, roster), is_outdated=is_outdated)
    return replace(subject, photos=tuple(photos.items())), roster


def order_in(request: HttpRequest, which: Mapping[str, str], usual_paper: str, *, is_page: bool = False) -> Order:
    (subject, roster), is_owner = _subject_in(request, which), "roster_id" in which
    if roster:
        back, back_label = roster_path(roster, is_owner=is_owner), gettext("Back to the roster")
    else:
        back, back_label = reverse("catalog:game", args=[which["slug"]]), gettext("Back to the game")
    preferences = preferences_of(roster) if roster else None
    chosen = chosen_in(request.GET, subject, preferences.options if preferences else {}, is_page=is_page)
    data, enemies = {"paper": usual_paper, **chosen}, _enemies(request, subject)
    form = PrintForm(data, kinds_for(subject), enemies, is_foreign=subject.force.has_datasheets, subject=subject)
    return Order(which, subject, form, back, back_label, preferences, is_owner)


def _enemies(request: HttpRequest, subject: Subject) -> dict[str, str]:
    """An opponent's list becomes one of these by being copied from its link, or imported."""
    if not (subject.rules and subject.rules.attacks):
        return {}
    enemies = {"": gettext("Every unit"), **{faction.key: faction.name for faction in subject.rules.factions.values()}}
    rosters = keeper_of(request).rosters().filter(revision__game__slug=subject.rules.slug, deleted_at=None)
    namesakes = Counter[str]()
    latest = rosters.order_by("-updated_at").values_list("public_id", "choices", "updated_at")[:30]
    for public_id, choices, updated_at in latest:
        name = choices["name"] or enemies.get(choices["faction"], "")
        namesakes[name] += 1
        if namesakes[name] == 1:
            label = gettext("My roster: %(name)s")
        else:
            # Translators: it ends with such as "2 days ago".
            label = gettext("My roster: %(name)s (%(number)s, changed %(when)s)")
        blanks = {"name": name, "number": namesakes[name], "when": ago(updated_at)}
        enemies[_ROSTER_PREFIX + public_id] = label % blanks
    return enemies
