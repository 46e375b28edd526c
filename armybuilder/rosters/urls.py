from django.urls import path

from armybuilder.rosters import admin, builder_views, import_views, photo_views, reading_views, shelf_views

app_name = "rosters"
OWN, SHARED = "rosters/<slug:roster_id>/", "shared/<slug:token>/"

urlpatterns = [
    path("rosters/", shelf_views.mine, name="mine"),
    path("rosters.zip", shelf_views.download_all, name="download-all"),
    path("admin/shared-rosters/", admin.shared_rosters, name="shared-rosters"),
    path("import/", shelf_views.import_list, name="import"),
    path("games/<slug:slug>/start/", shelf_views.start, name="start"),
    path(OWN, builder_views.builder, name="builder"),
    path(f"{OWN}edit/", builder_views.edit, name="edit"),
    path(f"{OWN}details/", builder_views.edit_details, name="details"),
    path(f"{OWN}lines/<int:line>/", builder_views.edit_line, name="line"),
    path(f"{OWN}lines/<int:line>/photo/", photo_views.change_photo, name="change-photo"),
    path(f"{OWN}fill/", builder_views.spend_the_rest, name="fill"),
    path(f"{OWN}revisions/<int:number>/", builder_views.change_revision, name="revision"),
    path(f"{OWN}share/", reading_views.share, name="share"),
    path(f"{OWN}delete/", shelf_views.delete, name="delete"),
    path(f"{OWN}restore/", shelf_views.restore, name="restore"),
    path(SHARED, reading_views.shared, name="shared"),
    *(path(f"{whose}list.<slug:ending>", reading_views.export, name="export") for whose in (OWN, SHARED)),
    *(path(f"{whose}lines/<int:line>/photo.jpg", photo_views.photo, name="photo") for whose in (OWN, SHARED)),
    *(path(f"{whose}copy/", reading_views.copy, name="copy") for whose in (OWN, SHARED)),
    *(path(f"{whose}rebuild/", import_views.rebuild, name="rebuild") for whose in (OWN, SHARED)),
]
