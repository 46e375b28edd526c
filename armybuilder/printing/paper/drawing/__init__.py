"""Sheets that are new for every roster are drawn directly, in a tenth of the time that WeasyPrint would take."""
