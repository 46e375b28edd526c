from django.urls import path

from armybuilder.club import views
from armybuilder.club.admin import first_steps, identity, pages, sign_up

app_name = "club"
urlpatterns = [
    path("pages/<slug:name>/", views.page, name="page"),
    # The service worker keeps what is under /pictures/ with a page of Play.
    path("pictures/site/<slug:name>.png", views.logo, name="logo"),
    path("pictures/site/<slug:name>/<int:size>.png", views.logo, name="icon"),
    path("admin/site/", identity.identity, name="identity"),
    path("admin/site/pages/", pages.pages, name="pages"),
    path("admin/site/pages/new/", pages.edit_page, name="new-page"),
    path("admin/site/pages/<int:pk>/", pages.edit_page, name="edit-page"),
    path("admin/site/pages/<int:pk>/delete/", pages.delete_page, name="delete-page"),
    path("admin/site/sign-up/", sign_up.sign_up, name="sign-up"),
    path("admin/site/invitations/<int:pk>/withdraw/", sign_up.withdraw, name="withdraw"),
    path("admin/site/first-steps/hide/", first_steps.hide, name="hide-first-steps"),
]
