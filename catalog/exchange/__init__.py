"""A game's part in moving lists in and out: lines of text, JSON, decks and BattleScribe's rosters."""
