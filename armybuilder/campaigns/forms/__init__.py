"""A campaign's forms."""
