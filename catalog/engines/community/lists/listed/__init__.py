"""A list from another app, as a community roster. Such a list says what models carry, and not how the data holds it."""
