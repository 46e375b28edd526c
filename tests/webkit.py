"""The system's WebKit, which is Safari's engine, on a virtual screen. Run as a module, it fails if there is none."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

PACKAGES = {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}


def what_is_missing():
    """A sentence, or nothing where WebKit can be run."""
    missing = [package for program, package in PACKAGES.items() if not shutil.which(program)]
    return f"WebKit is missing. On Debian: sudo apt-get install {' '.join(missing)}" if missing else ""


@contextmanager
def virtual_screen():
    """Gives the value for DISPLAY. Xvfb picks a free number, and writes it once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()


@contextmanager
def webkit(display, home):
    """A browser with nothing stored, which keeps its files in `home`."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "WAYLAND_"))}
    environment = {**inherited, "DISPLAY": display, "HOME": str(home), "NO_AT_BRIDGE": "1"}
    service = WebKitGTKService(env=environment, log_output=str(home / "webkit.log"))
    with WebKitGTK(WebKitGTKOptions(), service) as driver:
        yield driver


if __name__ == "__main__":
    raise SystemExit(what_is_missing() or None)
