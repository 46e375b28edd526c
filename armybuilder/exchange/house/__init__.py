"""House rules in lists: how our text and JSON hold them, and what other formats say that they leave out."""
