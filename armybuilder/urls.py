from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from armybuilder import card_pictures
from armybuilder.api.routes import api
from armybuilder.hosting import errors
from armybuilder.hosting.robots import robots_txt
from armybuilder.rosters.views import not_found
from armybuilder.rosters.views.home import home
from armybuilder.theme import choose_theme
from armybuilder.typeface import typeface
from armybuilder.workshop.editing import workshop_site

urlpatterns = [
    path("", home, name="home"),
    path("", include("armybuilder.rosters.urls")),
    path("", include("armybuilder.printing.urls")),
    path("", include("armybuilder.play.urls")),
    path("", include("armybuilder.events.urls")),
    path("", include("armybuilder.campaigns.urls")),
    path("", include("armybuilder.workshop.urls")),
    path("", include("armybuilder.club.urls")),
    path("", include("catalog.pages.urls")),
    path("games/<slug:slug>/cards.webp", card_pictures.hand_of_cards, name="hand-of-cards"),
    path("games/<slug:slug>/units/<slug:key>/card.webp", card_pictures.unit_card, name="unit-card"),
    path(
        "games/<slug:slug>/factions/<key:faction>/units/<key:key>/card.webp", card_pictures.unit_card, name="unit-card"
    ),
    path("admin/presentation-cards/<int:pk>.webp", card_pictures.presentation_card, name="presentation-card"),
    path("account/", include("armybuilder.accounts.urls")),
    path("robots.txt", robots_txt, name="robots"),
    path("language/", set_language, name="language"),
    path("theme/", choose_theme, name="theme"),
    path("fonts/<slug:weight>.woff2", typeface, name="typeface"),
    path("api/v1/", api.urls),
    path("workshop/edit/", workshop_site().urls),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = not_found.not_found
handler500 = errors.server_error
