"""A roster's record sheet, and the cards of those who have changed."""

from django.http import HttpRequest, HttpResponse

from armybuilder.campaigns import access, printouts
from armybuilder.campaigns.models import Warband
from armybuilder.exchange.exports import file_name
from armybuilder.hosting.rates import spend
from armybuilder.printing.languages import in_language_asked
from armybuilder.printing.output import pdf_of
from armybuilder.printing.views import usual_paper
from armybuilder.rosters.views.reading import download


@access.for_readers_of_the_warband
@in_language_asked
def record_sheet(request: HttpRequest, warband: Warband) -> HttpResponse:
    spend(request, "print")
    job = printouts.record_sheet_job(warband, usual_paper(request))
    return download(pdf_of(job), "application/pdf", file_name(job.title, ".pdf"))


@access.for_its_player
@in_language_asked
def changed_cards(request: HttpRequest, warband: Warband) -> HttpResponse:
    """Its address names their lines, so a download that is tried again gives the same cards."""
    spend(request, "print")
    lines = {int(line) for line in request.GET.get("lines", "").split(",") if line.isdecimal() and len(line) < 10}
    job = printouts.cards_job(warband, lines, usual_paper(request))
    response = download(pdf_of(job), "application/pdf", file_name(job.title, ".pdf"))
    printouts.note_printed(warband, job)
    return response
