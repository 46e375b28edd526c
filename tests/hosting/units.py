"""Runs what a unit from `hosting_files` would, with its environment file but without systemd."""

import os
import re
import shlex
from pathlib import Path
from string import Template


def values(unit, key):
    return re.findall(rf"^{key}=(.*)", unit.read_text(), re.MULTILINE)


def as_started(unit):
    """Arguments for `subprocess`."""
    (path,), (line,) = values(unit, "EnvironmentFile"), values(unit, "ExecStart")

    settings = dict(each.split("=", 1) for each in shlex.split(Path(path).read_text(), comments=True))
    arguments = [Template(word).substitute(settings) for word in shlex.split(line)]
    return {"args": arguments, "env": {"PATH": os.defpath, **settings}, "cwd": "/", "text": True}
