"""Recorded battles, their rounds and their standings, for events and campaigns alike."""
