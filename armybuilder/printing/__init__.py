"""A Force or a Ruleset goes in, a PDF comes out: planned here as plain data, and drawn by worker processes."""
