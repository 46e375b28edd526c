"""Where each module and name of a released interface lives today. `import_hook` serves the old ones from here."""

# Each old module or package, and the one that it became.
MODULES = {}

NAMES = {}
