from django.urls import path

from armybuilder.play import installing, views
from armybuilder.rosters.urls import OWN, SHARED

app_name = "play"
urlpatterns = [
    *(path(f"{whose}play/", views.play, name="play") for whose in (OWN, SHARED)),
    *(path(f"{whose}play/against/<slug:rival>/", views.opponent, name="opponent") for whose in (OWN, SHARED)),
    path(f"{SHARED}against/", views.choose_roster, name="choose-roster"),
    path("offline/", installing.offline, name="offline"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service-worker"),
]
