"""The body of a community game's card, set line by line from the font's metrics, so that it needs no layout."""
