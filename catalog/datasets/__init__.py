"""Community games in this installation: loading their files, keeping them, and opening them for the engine."""
