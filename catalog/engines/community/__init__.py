"""The engine for community games, which reads BattleScribe's and New Recruit's data."""
