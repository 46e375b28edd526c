from django.urls import path

from armybuilder.events import views

app_name = "events"
urlpatterns = [
    path("events/", views.mine, name="mine"),
]
