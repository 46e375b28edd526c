"""Counters, markers and templates."""
