"""The system's Chromium, for Playwright. Run as a module, it fails if there is none."""

import os
import shutil

NAMES = (
    *("chromium", "chromium-browser", "google-chrome"),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find_chromium():
    found = next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", "chromium"), *NAMES))), None)
    if not found:
        raise SystemExit("Chromium was not found. Install it, or set CHROMIUM to its path.")
    return found


def launch_lightest(playwright, *flags):
    """The headless shell is Chromium without a browser's windows and services, and draws pages just the same."""
    shell = "CHROMIUM" not in os.environ and shutil.which("chromium-headless-shell")
    return playwright.chromium.launch(executable_path=shell or find_chromium(), args=[*FLAGS, "--disable-gpu", *flags])


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)


if __name__ == "__main__":
    print(find_chromium())
