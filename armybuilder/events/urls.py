from django.urls import path

from armybuilder.battles.urls import patterns_under
from armybuilder.events.host import find_host
from armybuilder.events.views import entering, entries, events, organising, players, playing
from armybuilder.rosters.urls import OWN, SHARED

app_name = "events"
_EVENT = "events/<slug:token>/"
_ENTRY = f"{_EVENT}entries/<slug:entry_id>/"
_PLAYER = f"{_EVENT}players/<slug:player_id>/"
_AGAINST_ENTRY = "play/against/events/<slug:event>/entries/<slug:rival>/"

urlpatterns = [
    path("events/", events.mine, name="mine"),
    path("events/new/", organising.choose_game, name="new"),
    path("events/new/<slug:slug>/", organising.create, name="create"),
    path(_EVENT, events.event_page, name="event"),
    path(f"{_EVENT}edit/", organising.edit, name="edit"),
    path(f"{_EVENT}switch/", organising.switch, name="switch"),
    path(f"{_EVENT}delete/", organising.delete, name="delete"),
    path(f"{_EVENT}entries.csv", organising.table, name="table"),
    path(f"{_EVENT}entries.txt", organising.texts, name="texts"),
    path(f"{_EVENT}lists.pdf", organising.lists, name="lists"),
    path(f"{_EVENT}lists-<int:part>.pdf", organising.lists, name="lists"),
    path(f"{_EVENT}start/", entering.start, name="start"),
    path(f"{_EVENT}import/", entering.import_list, name="import"),
    path(f"{_EVENT}submit/<slug:roster_id>/", entering.submit, name="submit"),
    path(f"{_EVENT}adapt/<slug:roster_id>/", entering.adapt, name="adapt"),
    path(f"{_EVENT}sign-up/", players.sign_up, name="sign-up"),
    path(f"{_EVENT}players/", players.all_players, name="players"),
    path(_PLAYER, players.one_player, name="player"),
    path(f"{_PLAYER}rename/", players.rename, name="rename-player"),
    path(f"{_PLAYER}remove/", players.remove_player, name="remove-player"),
    path(f"{_PLAYER}claim/<slug:secret>/", players.claim, name="claim"),
    *patterns_under(_EVENT, find_host),
    path(_ENTRY, entries.entry_page, name="entry"),
    path(f"{_ENTRY}list.pdf", entries.entry_pdf, name="entry-pdf"),
    path(f"{_ENTRY}copy/", entries.copy, name="copy"),
    path(f"{_ENTRY}remove/", entries.remove, name="remove"),
    path(f"{_ENTRY}play/", playing.play, name="play"),
    path(f"{_ENTRY}against/", playing.choose_roster, name="choose-roster"),
    path(f"{_ENTRY}play/against/<slug:rival>/", playing.entry_against_shared, name="opponent"),
    path(f"{_ENTRY}{_AGAINST_ENTRY}", playing.entry_against_entry, name="opponent"),
    *(path(f"{whose}{_AGAINST_ENTRY}", playing.roster_against_entry, name="opponent") for whose in (OWN, SHARED)),
]
