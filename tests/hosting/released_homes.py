"""The homes and backups that each release stored, and what they should be found to hold."""

import gzip
import json
import os
import secrets
import subprocess
import sys
from contextlib import contextmanager

import psycopg

from tests.helpers import ROOT, environment

RELEASE = ROOT / "tests" / "data" / "release-1"
EXPECTED = json.loads((RELEASE / "expected.json").read_text())
SECOND = RELEASE.with_name("release-2")
THIRD = RELEASE.with_name("release-3")
POSTGRES = os.environ.get("DATABASE_URL", "")


def contents(home, **settings):
    """What a player and an author would find in a home."""
    line = [sys.executable, "-m", "tests.hosting.describe_home"]
    return json.loads(subprocess.check_output(line, env=environment(home, **settings), cwd=ROOT))


def unpacked(release, folder):
    folder.mkdir()
    (folder / "armybuilder.sqlite3").write_bytes(gzip.decompress((release / "home.sqlite3.gz").read_bytes()))
    return folder


@contextmanager
def empty_database():
    """Settings for one of the kind under test."""
    if not POSTGRES:
        yield {}
        return
    name = f"restored_{secrets.token_hex(4)}"
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield {"DATABASE_URL": f"{POSTGRES.rpartition('/')[0]}/{name}"}
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")
