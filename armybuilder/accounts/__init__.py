"""Who is asking: a signed-in player, or a guest known by a long-lived cookie."""
