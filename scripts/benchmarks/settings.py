"""The real settings, with one more route: the bare view that an edit is compared with."""

from armybuilder.settings import *  # noqa: F403

ROOT_URLCONF = "scripts.benchmarks.urls"
