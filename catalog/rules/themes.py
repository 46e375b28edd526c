"""The looks that a game's printouts can take."""

THEMES = {"plain": "Plain", "science-fiction": "Science fiction", "fantasy": "Fantasy", "historical": "Historical"}
USUAL_THEME = "plain"
