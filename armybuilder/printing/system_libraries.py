"""The line that installs WeasyPrint's system libraries on this machine."""

import shutil
import sys

from django.utils.translation import gettext

_BY_PACKAGE_MANAGER = {
    "apt-get": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "dnf": "sudo dnf install pango",
    "pacman": "sudo pacman -S pango",
    "apk": "sudo apk add pango harfbuzz-subset",
}


def install_advice() -> str:
    if sys.platform == "darwin":
        line = "brew install pango"
    elif sys.platform == "win32":
        line = "pacman -S mingw-w64-x86_64-pango (in MSYS2)"
    else:
        found = (line for manager, line in _BY_PACKAGE_MANAGER.items() if shutil.which(manager))
        line = next(found, _BY_PACKAGE_MANAGER["apt-get"])
    advice = gettext("Printing needs the Pango library, which is not installed. Install it with: %(command)s")
    return advice % {"command": line}
