from django.urls import path

from armybuilder.printing import views
from armybuilder.rosters.urls import OWN, SHARED

app_name = "printing"

urlpatterns = [
    path("print/unit-preview.png", views.unit_preview, name="unit-preview"),
    path("print/card-preview.png", views.reference_card_picture, name="card-preview"),
]
for whose in (OWN, SHARED, "games/<slug:slug>/"):
    urlpatterns += [
        path(f"{whose}print/", views.page, name="page"),
        path(f"{whose}print/download.pdf", views.pdf, name="pdf"),
        path(f"{whose}print/cards.zip", views.card_pictures, name="zip"),
        path(f"{whose}print/progress", views.progress, name="progress"),
        path(f"{whose}print/page-<int:number>.png", views.page_picture, name="picture"),
    ]
