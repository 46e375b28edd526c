"""The real settings, in a throwaway home."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("ARMYBUILDER_")]:
    del os.environ[name]
os.environ["ARMYBUILDER_HOME"] = tempfile.mkdtemp(prefix="armybuilder-tests-")
# Playwright keeps an event loop in the test's thread, which Django mistakes for asynchronous code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
# Commands and print workers run as processes, and each would compile every module anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
atexit.register(shutil.rmtree, os.environ["ARMYBUILDER_HOME"], ignore_errors=True)

from armybuilder.settings import *  # noqa: E402, F403
from armybuilder.settings import DATABASES, HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
PRINT_NICENESS = 0
WHITENOISE_AUTOREFRESH = True  # or each test client would start by listing every static file
GITHUB_URL = "unset:"  # a test that downloads brings its own server
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
