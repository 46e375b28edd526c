"""A game's public pages."""
