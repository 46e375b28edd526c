"""The standings, pairings and result slips, to take away."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from armybuilder.battles import access, downloads
from armybuilder.battles.cards import table_of
from armybuilder.battles.hosts import Host
from armybuilder.battles.models import Round
from armybuilder.battles.views.rounds import battles_in
from armybuilder.exchange.exports import file_name
from armybuilder.hosting.rates import spend
from armybuilder.printing.languages import in_language_asked
from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.job import Job, Options
from armybuilder.printing.views import usual_paper
from armybuilder.rosters.access import Keeper
from armybuilder.rosters.views.reading import download
from catalog.rules.errors import InputError


def _pdf(request: HttpRequest, job: Job) -> HttpResponse:
    spend(request, "print")
    return download(pdf_of(job), "application/pdf", file_name(job.title, ".pdf"))


def _nothing_to_print() -> InputError:
    return InputError(gettext("Nobody is paired yet, so there is nothing to print."))


@require_safe
def standings_csv(request: HttpRequest, host: Host) -> HttpResponse:
    content = downloads.standings_as_csv(table_of(host, Keeper()))
    return download(content, "text/csv; charset=utf-8", file_name(f"{host.title} standings", ".csv"))


@require_safe
@in_language_asked
def standings_pdf(request: HttpRequest, host: Host) -> HttpResponse:
    if not (rows := table_of(host, Keeper())):
        raise _nothing_to_print()
    return _pdf(request, downloads.standings_job(host, rows, Options(usual_paper(request))))


@require_safe
@access.with_round
@in_language_asked
def pairings_pdf(request: HttpRequest, host: Host, of: Round) -> HttpResponse:
    if not downloads.places_by_name(battles := battles_in(of)):
        raise _nothing_to_print()
    return _pdf(request, downloads.pairings_job(host, of, battles, Options(usual_paper(request))))


@require_safe
@access.with_round
@in_language_asked
def slips_pdf(request: HttpRequest, host: Host, of: Round) -> HttpResponse:
    if not (tables := downloads.with_a_slip(battles_in(of))):
        raise _nothing_to_print()
    return _pdf(request, downloads.result_slips_job(host, of, tables, Options(usual_paper(request))))
