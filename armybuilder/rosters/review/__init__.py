"""What became of each line of a list from elsewhere, and the player's answers where a line was not understood."""
