from django.urls import path

from armybuilder.battles.urls import patterns_under
from armybuilder.campaigns.host import find_host
from armybuilder.campaigns.views import aftermath, campaigns, joining, log, playing, printing, trading, warbands
from armybuilder.rosters.urls import OWN, SHARED

app_name = "campaigns"
_CAMPAIGN = "campaigns/<slug:token>/"
_WARBAND = f"{_CAMPAIGN}rosters/<slug:warband_id>/"
_AGAINST = "play/against/campaigns/<slug:campaign>/rosters/<slug:rival>/"

urlpatterns = [
    path("campaigns/", campaigns.mine, name="mine"),
    path("campaigns/new/", campaigns.choose_game, name="new"),
    path("campaigns/new/<slug:slug>/", campaigns.create, name="create"),
    path(_CAMPAIGN, campaigns.campaign_page, name="campaign"),
    path(f"{_CAMPAIGN}edit/", campaigns.edit, name="edit"),
    path(f"{_CAMPAIGN}switch/", campaigns.switch, name="switch"),
    path(f"{_CAMPAIGN}hand-over/", campaigns.hand_over, name="hand-over"),
    path(f"{_CAMPAIGN}delete/", campaigns.delete, name="delete"),
    path(f"{_CAMPAIGN}join/", joining.join, name="join"),
    path(f"{_CAMPAIGN}log/", log.campaign_log, name="log"),
    path(_WARBAND, warbands.warband_page, name="warband"),
    path(f"{_WARBAND}units/<int:line>/", warbands.unit_page, name="unit"),
    path(f"{_WARBAND}trade/", trading.trade, name="trade"),
    path(f"{_WARBAND}find/", trading.find, name="find"),
    path(f"{_WARBAND}treasury/", trading.treasury, name="treasury"),
    path(f"{_WARBAND}gear/<int:line>/", trading.move_gear, name="gear"),
    path(f"{_WARBAND}after/<slug:battle_id>/", aftermath.after_battle, name="after-battle"),
    path(f"{_WARBAND}log/", log.warband_log, name="warband-log"),
    path(f"{_WARBAND}log/<int:number>/reverse/", log.reverse_entry, name="reverse"),
    path(f"{_WARBAND}record.pdf", printing.record_sheet, name="record-sheet"),
    path(f"{_WARBAND}cards.pdf", printing.changed_cards, name="changed-cards"),
    path(f"{_WARBAND}leave/", joining.leave, name="leave"),
    path(f"{OWN}campaign/", warbands.page_of_roster, name="of-roster"),
    *(path(f"{whose}{_AGAINST}", playing.roster_against_warband, name="opponent") for whose in (OWN, SHARED)),
    *patterns_under(_CAMPAIGN, find_host),
]
