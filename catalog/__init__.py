"""The games: their tables, revisions, import and export, admin and public pages, and the rules engine."""
