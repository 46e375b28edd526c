"""The routes that a host's app adds to its own. Pages link to them from `host.path`, so they need no namespace."""

from django.urls import URLPattern, path

from armybuilder.battles.access import FindHost, View, under_a_host
from armybuilder.battles.from_play import from_play
from armybuilder.battles.views import files, organising, reports, rounds, standings

_BATTLE = "battles/<slug:battle_id>/"
_ROUND = "rounds/<int:number>/"
ROUTES: list[tuple[str, View, str]] = [
    ("standings/", standings.standings, "standings"),
    ("standings.csv", files.standings_csv, "standings-csv"),
    ("standings.pdf", files.standings_pdf, "standings-pdf"),
    ("projector/", standings.projector, "projector"),
    ("scoring/", organising.scoring, "scoring"),
    ("participants/drop/", organising.drop, "participant-drop"),
    ("participants/return/", organising.bring_back, "participant-return"),
    ("rounds/", rounds.all_rounds, "rounds"),
    ("rounds/pair/", rounds.pair, "round-pair"),
    ("rounds/confirm/", organising.confirm_all, "rounds-confirm"),
    (_ROUND, rounds.one_round, "round"),
    (f"{_ROUND}change/", rounds.change, "round-change"),
    (f"{_ROUND}take-back/", rounds.take_back, "round-take-back"),
    (f"{_ROUND}pairings.pdf", files.pairings_pdf, "pairings-pdf"),
    (f"{_ROUND}slips.pdf", files.slips_pdf, "slips-pdf"),
    ("battles/", reports.battles, "battles"),
    ("battles/new/", reports.new_battle, "battle-new"),
    (_BATTLE, reports.one_battle, "battle"),
    (f"{_BATTLE}report/", reports.report, "battle-report"),
    (f"{_BATTLE}confirm/", reports.confirm, "battle-confirm"),
    (f"{_BATTLE}retract/", reports.retract, "battle-retract"),
    (f"{_BATTLE}correct/", organising.correct, "battle-correct"),
    (f"{_BATTLE}void/", organising.void, "battle-void"),
    (f"{_BATTLE}reopen/", organising.reopen, "battle-reopen"),
    ("from-play/<slug:participant_id>/", from_play, "from-play"),
]


def patterns_under(prefix: str, find_host: FindHost) -> list[URLPattern]:
    """`prefix` is the route of the host's own page, such as "events/<slug:token>/"."""
    return [path(prefix + route, under_a_host(find_host, view), name=name) for route, view, name in ROUTES]
