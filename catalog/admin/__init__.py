"""The admin, where a game's author edits its data. Importing these modules registers their pages."""

from django.contrib import admin

from catalog.admin import games, reference_cards, rules, scenarios, units

__all__ = ["games", "reference_cards", "rules", "scenarios", "units"]

admin.site.site_header = admin.site.site_title = "Army Builder"
admin.site.index_title = "Games"
admin.site.enable_nav_sidebar = False
