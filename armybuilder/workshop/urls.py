from django.urls import path

from armybuilder.workshop import pack_views, views

app_name = "workshop"

urlpatterns = [
    path("workshop/", views.index, name="index"),
    path("workshop/new-game/", views.new_game, name="new-game"),
    path("workshop/new-pack/", pack_views.new_pack, name="new-pack"),
    path("workshop/games/<slug:slug>/", views.game_page, name="game"),
]
