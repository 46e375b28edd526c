from urllib.parse import quote, unquote

from django.urls import path, register_converter

from catalog.pages import comparing, views


class _Key:
    """Any text as one part of a path. Servers undo percent signs before we see them, so a tilde stands in."""

    regex = r"[-a-zA-Z0-9_~]+"

    def to_python(self, value: str) -> str:
        return unquote(value.replace("~", "%"))

    def to_url(self, value: str) -> str:
        return quote(value, safe="").replace("~", "%7E").replace(".", "%2E").replace("%", "~")


register_converter(_Key, "key")
app_name = "catalog"

urlpatterns = [
    path("games/<slug:slug>/", views.game_page, name="game"),
    path("games/<slug:slug>/factions/", views.factions_page, name="factions"),
    path("games/<slug:slug>/factions/<slug:key>/", views.game_page, name="faction"),
    path("games/<slug:slug>/factions/<key:key>/", views.game_page, name="faction"),
    path("games/<slug:slug>/factions/<key:faction>/units/<key:key>/", views.faction_unit_page, name="faction-unit"),
    path("games/<slug:slug>/units/<slug:key>/", views.unit_page, name="unit"),
    path("games/<slug:slug>/scenarios/<slug:key>/", views.scenario_page, name="scenario"),
    path("games/<slug:slug>/compare/", comparing.compare_page, name="compare"),
    path("games/<slug:slug>/roll/", views.roll, name="roll"),
    path("games/<slug:slug>/rules/", views.rules_page, name="rules"),
    path("games/<slug:slug>/changes/", views.changes_page, name="changes"),
    path("pictures/<slug:name>.jpg", views.picture, name="picture"),
    path("pictures/<slug:name>.png", views.picture, name="emblem"),
]
