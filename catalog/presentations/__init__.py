"""Where a community game's presentation comes from: its YAML form, the bundled ones, and its editors' changes."""
