"""What a print worker runs: a Job becomes HTML, WeasyPrint lays it out, and pikepdf imposes it. No database."""
