"""The files that put the site on a Linux server. Nothing here needs settings, a database or a home."""
