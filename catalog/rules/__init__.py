"""The engine: a Ruleset and a player's Choices go in, a Force comes out. Plain Python, with no game in it."""
