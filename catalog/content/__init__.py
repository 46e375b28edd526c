"""A game's content: its tables as plain rows that refer to each other by key.

Fixtures, spreadsheets, admin forms and old revisions all become content, so one checker, one differ and one
importer serve them all.
"""
