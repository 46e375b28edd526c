"""Where a player makes games and packs of their own, with the editing pages that editors have."""
