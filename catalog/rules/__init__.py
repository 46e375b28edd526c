"""All that the site may know of a game's rules, whichever engine is behind them."""
