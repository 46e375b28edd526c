"""Play mode: a roster at the table, with no connection needed."""
