"""Another builder's saved roster goes in; its units come out. This needs no engine."""
