"""Lists in and out: our text and JSON, Markdown, and the rosters of BattleScribe and New Recruit."""
