"""A roster's pages, and the parts of the builder that change with a tap."""
