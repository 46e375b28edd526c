"""The site's share of what `catalog.released` keeps for programs written against an earlier release."""
