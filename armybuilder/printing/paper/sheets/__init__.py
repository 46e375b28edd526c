"""Roster, mission, odds and reference sheets."""
