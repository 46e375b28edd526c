from django.urls import path

from catalog import views

app_name = "catalog"

urlpatterns = [
    path("games/<slug:slug>/", views.game_page, name="game"),
    path("games/<slug:slug>/factions/<slug:key>/", views.game_page, name="faction"),
    path("games/<slug:slug>/units/<slug:key>/", views.unit_page, name="unit"),
    path("games/<slug:slug>/scenarios/<slug:key>/", views.scenario_page, name="scenario"),
    path("games/<slug:slug>/roll/", views.roll, name="roll"),
    path("games/<slug:slug>/rules/", views.rules_page, name="rules"),
    path("games/<slug:slug>/changes/", views.changes_page, name="changes"),
    path("pictures/<slug:name>.jpg", views.picture, name="picture"),
]
