"""How the process that serves is set up."""

import platform
import subprocess
import sys

import pytest

from tests.helpers import environment

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]

THREADS_AT_ONCE = """
import ctypes, threading
import armybuilder.wsgi

together = threading.Barrier(4)
threads = [threading.Thread(target=lambda: (bytearray(10_000), together.wait())) for _ in range(4)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
ctypes.CDLL(None).malloc_stats()
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc gives each thread a heap")
def test_its_threads_share_one_heap(tmp_path, prepare_home):
    line = [sys.executable, "-c", THREADS_AT_ONCE]
    done = subprocess.run(line, env=environment(prepare_home(tmp_path / "home")), capture_output=True, text=True)
    assert done.stderr.count("Arena ") == 1, done.stderr
