from django.urls import path

from armybuilder.workshop import moderation, pack_views, views

app_name = "workshop"

urlpatterns = [
    path("workshop/", views.index, name="index"),
    path("workshop/new-game/", views.new_game, name="new-game"),
    path("workshop/new-pack/", pack_views.new_pack, name="new-pack"),
    path("workshop/games/<slug:slug>/", views.game_page, name="game"),
    path("workshop/games/<slug:slug>/game.yaml", views.game_file, name="file"),
    path("workshop/join/<slug:token>/", views.join, name="join"),
    path("admin/players-games/", moderation.players_games, name="players-games"),
]
