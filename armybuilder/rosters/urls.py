from django.urls import path

from armybuilder.rosters import admin
from armybuilder.rosters.views import (
    builder,
    comparing,
    comparing_units,
    filling,
    folders,
    home,
    house_rules,
    imported_lines,
    imports,
    my_rosters,
    packs,
    photos,
    reading,
)

app_name = "rosters"
OWN, SHARED = "rosters/<slug:roster_id>/", "shared/<slug:token>/"
FOLDER = "rosters/folders/<slug:folder_id>/"

urlpatterns = [
    path("rosters/", my_rosters.mine, name="mine"),
    path("rosters/folders/", folders.new_folder, name="new-folder"),
    path(FOLDER, folders.open_folder, name="folder"),
    path(f"{FOLDER}add/", folders.fill_folder, name="fill-folder"),
    path(f"{FOLDER}rename/", folders.rename_folder, name="rename-folder"),
    path(f"{FOLDER}remove/", folders.remove_folder, name="remove-folder"),
    path("rosters.zip", my_rosters.download_all, name="download-all"),
    path("admin/shared-rosters/", admin.shared_rosters, name="shared-rosters"),
    path("import/", imports.import_list, name="import"),
    path("games/<slug:slug>/start/", home.start, name="start"),
    path("packs/<slug:slug>/", packs.pack_page, name="pack"),
    path("packs/<slug:slug>/start/", packs.start_with_pack, name="start-with-pack"),
    path(OWN, builder.builder, name="builder"),
    path(f"{OWN}edit/", builder.edit, name="edit"),
    path(f"{OWN}details/", builder.edit_details, name="details"),
    path(f"{OWN}lines/<int:line>/", builder.edit_line, name="line"),
    path(f"{OWN}lines/<int:line>/photo/", photos.change_photo, name="change-photo"),
    path(f"{OWN}lines/<int:line>/counts/", builder.edit_counts, name="counts"),
    path(f"{OWN}lines/<int:line>/house-rules/", house_rules.house_rules, name="house-rules"),
    path(f"{OWN}own-unit/", house_rules.own_unit, name="own-unit"),
    path(f"{OWN}imported-lines/<int:line>/", imported_lines.imported_line, name="imported-line"),
    path(f"{OWN}fill/", filling.spend_the_rest, name="fill"),
    path(f"{OWN}revisions/<int:number>/", builder.change_revision, name="revision"),
    path(f"{OWN}packs/", packs.turn_on, name="pack-on"),
    path(f"{OWN}packs/<slug:slug>/off/", packs.turn_off, name="pack-off"),
    path(f"{OWN}packs/<slug:slug>/revisions/<int:number>/", packs.change_revision, name="pack-revision"),
    path(f"{OWN}share/", reading.share, name="share"),
    path(f"{OWN}compare/", comparing.compare, name="compare"),
    path(f"{OWN}compare/original/", comparing.compare_with_original, name="compare-original"),
    path(f"{SHARED}compare/", comparing.compare_shared, name="compare-shared"),
    *(path(f"{whose}compare/units/", comparing_units.compare_units, name="compare-units") for whose in (OWN, SHARED)),
    path(f"{OWN}move/", folders.move, name="move"),
    path(f"{OWN}delete/", my_rosters.delete, name="delete"),
    path(f"{OWN}restore/", my_rosters.restore, name="restore"),
    path(SHARED, reading.shared, name="shared"),
    *(path(f"{whose}list.<slug:ending>", reading.export, name="export") for whose in (OWN, SHARED)),
    *(path(f"{whose}lines/<int:line>/photo.jpg", photos.photo, name="photo") for whose in (OWN, SHARED)),
    *(path(f"{whose}copy/", reading.copy, name="copy") for whose in (OWN, SHARED)),
    *(path(f"{whose}rebuild/", imports.rebuild, name="rebuild") for whose in (OWN, SHARED)),
]
