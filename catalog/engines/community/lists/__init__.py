"""A community roster as our text and JSON, and as another builder's file."""
