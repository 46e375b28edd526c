"""Where the bundled files are: at the top of a checkout, or inside the package once it is installed."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
TEMPLATES_DIR = _ROOT / "templates"
FIXTURES_DIR = _ROOT / "fixtures"
PRINT_STYLES_DIR = PACKAGE / "static" / "print"
