"""The two engines behind `catalog.rules`. Each is plain Python, with no Django and no game in it."""
