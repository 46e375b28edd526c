"""The games: their tables, revisions, import and export, admin and public pages, and the rules engine."""

from catalog.released import import_hook

import_hook.install()
