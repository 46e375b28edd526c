"""An event's pages."""
