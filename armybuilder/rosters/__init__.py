"""The builder: rosters, the operations that change them, and their pages."""
