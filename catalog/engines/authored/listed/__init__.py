"""Lists in other apps' layouts, for an authored game."""
