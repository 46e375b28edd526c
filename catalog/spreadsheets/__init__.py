"""A game as a workbook, or its units as CSV, out and back in."""
