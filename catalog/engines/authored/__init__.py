"""The engine for authored games: small, read back as sentences, and searched exactly."""
