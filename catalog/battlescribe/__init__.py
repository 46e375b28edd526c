"""The engine for community games: BattleScribe and New Recruit data. Plain Python, with no game in it."""
