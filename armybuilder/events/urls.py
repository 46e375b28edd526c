from django.urls import path

from armybuilder.events import entering_views, entry_views, organiser_views, play_views, views
from armybuilder.rosters.urls import OWN, SHARED

app_name = "events"
_EVENT = "events/<slug:token>/"
_ENTRY = f"{_EVENT}entries/<slug:entry_id>/"
_AGAINST_ENTRY = "play/against/events/<slug:event>/entries/<slug:rival>/"

urlpatterns = [
    path("events/", views.mine, name="mine"),
    path("events/new/", organiser_views.choose_game, name="new"),
    path("events/new/<slug:slug>/", organiser_views.create, name="create"),
    path(_EVENT, views.event_page, name="event"),
    path(f"{_EVENT}edit/", organiser_views.edit, name="edit"),
    path(f"{_EVENT}switch/", organiser_views.switch, name="switch"),
    path(f"{_EVENT}delete/", organiser_views.delete, name="delete"),
    path(f"{_EVENT}entries.csv", organiser_views.table, name="table"),
    path(f"{_EVENT}lists.pdf", organiser_views.lists, name="lists"),
    path(f"{_EVENT}lists-<int:part>.pdf", organiser_views.lists, name="lists"),
    path(f"{_EVENT}start/", entering_views.start, name="start"),
    path(f"{_EVENT}import/", entering_views.import_list, name="import"),
    path(f"{_EVENT}submit/<slug:roster_id>/", entering_views.submit, name="submit"),
    path(f"{_EVENT}adapt/<slug:roster_id>/", entering_views.adapt, name="adapt"),
    path(_ENTRY, entry_views.entry_page, name="entry"),
    path(f"{_ENTRY}list.pdf", entry_views.entry_pdf, name="entry-pdf"),
    path(f"{_ENTRY}copy/", entry_views.copy, name="copy"),
    path(f"{_ENTRY}remove/", entry_views.remove, name="remove"),
    path(f"{_ENTRY}play/", play_views.play, name="play"),
    path(f"{_ENTRY}against/", play_views.choose_roster, name="choose-roster"),
    path(f"{_ENTRY}play/against/<slug:rival>/", play_views.entry_against_shared, name="opponent"),
    path(f"{_ENTRY}{_AGAINST_ENTRY}", play_views.entry_against_entry, name="opponent"),
    *(path(f"{whose}{_AGAINST_ENTRY}", play_views.roster_against_entry, name="opponent") for whose in (OWN, SHARED)),
]
