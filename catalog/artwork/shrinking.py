"""An uploaded file goes in; a small picture comes out, or a refusal that names the cause.

A host unpacks one picture at a time, in a process of its own, since a web thread would not give the memory back.
"""

import logging
import pickle
import subprocess
import sys
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext, gettext_lazy
from filelock import FileLock, Timeout
from PIL import Image

from catalog.artwork.unpacking import Refusal
from catalog.rules.errors import InputError
from catalog.rules.numbers import with_thousands

log = logging.getLogger(__name__)
_WAIT_SECONDS, _UNPACKING_SECONDS = 15, 20
_REFUSALS = {
    "unreadable": gettext_lazy("This is not a picture that we can read. Upload a JPEG, PNG, WebP or GIF."),
    "too long": gettext_lazy("A picture can be at most %(most)s pixels wide or high. Make it smaller."),
    "far too large": gettext_lazy("This picture has far more than %(most)s megapixels. Make it smaller."),
    "too large": gettext_lazy(
        "This picture is %(width)s × %(height)s pixels, and a %(format)s can have at most %(most)s megapixels. "
        "Make it smaller, or save it as a JPEG."
    ),
    "too large a JPEG": gettext_lazy(
        "This picture is %(width)s × %(height)s pixels, and a JPEG can have at most %(most)s megapixels. "
        "Make it smaller."
    ),
    "progressive": gettext_lazy(
        "This picture is %(width)s × %(height)s pixels, and a progressive JPEG of its kind can have at most "
        "%(most)s megapixels. Make it smaller, or save it as a baseline JPEG."
    ),
}


def shrunk(upload: bytes, side: int) -> Image.Image:
    """Upright, in RGBA, and at most `side` pixels each way."""
    try:
        with FileLock(settings.HOME / "pictures.lock", timeout=_WAIT_SECONDS):
            answer = _unpacked_apart(upload, side)
    except Timeout:
        raise InputError(gettext("The site is busy with other pictures. Send yours again in a moment.")) from None
    if isinstance(answer, dict):
        figures = {**answer, "most": with_thousands(int(answer.get("most", 0)))}
        raise InputError(_REFUSALS[str(answer["cause"])] % figures)
    return answer


def _unpacked_apart(upload: bytes, side: int) -> Image.Image | Refusal:
    command = [sys.executable, "-m", "catalog.artwork.unpacking", str(side)]
    # The folder that holds the package, so that the user's own is never on the import path.
    folder = Path(__file__).parents[2]
    try:
        done = subprocess.run(command, input=upload, capture_output=True, cwd=folder, timeout=_UNPACKING_SECONDS)
    except subprocess.TimeoutExpired:
        raise InputError(gettext("This picture takes too long to unpack. Make it smaller.")) from None
    if done.returncode:
        log.warning("Unpacking a picture ended with %s: %s", done.returncode, done.stderr.decode(errors="replace"))
        return {"cause": "unreadable"}
    answer: Image.Image | Refusal = pickle.loads(done.stdout)
    return answer
