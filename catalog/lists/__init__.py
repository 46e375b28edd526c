"""What lists as text or JSON have in common, whichever engine reads their units."""
