"""All that exists only so that programs written against an earlier release keep working. Nothing else may import it."""
