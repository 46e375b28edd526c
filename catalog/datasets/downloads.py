"""A GitHub repository's name goes in; its zip comes down to a file. No user can name any other address."""

import re
import time
from collections.abc import Iterator
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.parse import quote
from urllib.request import Request, urlopen

from django.conf import settings

from catalog.datasets.sources import refuse_large_zip
from catalog.datasets.survey import Progress
from catalog.rules.errors import InputError

STALL_SECONDS = 20
MOST_SECONDS = 600
_PIECE_BYTES = 2**16
_REPORT_SECONDS = 0.2
_REPOSITORY = re.compile(
    r"(?:github:)?(?:(?:https?://)?(?:www\.)?github\.com/)?"
    r"(?P<name>[a-z0-9][\w-]{0,38}/(?!\.+(?:\.git)?(?:$|[/@]))[\w.-]{1,100}?)(?:\.git)?"
    r"(?:@(?P<ref>\w[\w.+/-]{0,50})|/(?:tree|blob|releases/tag)/(?P<page_ref>\w[\w.+-]{0,50})(?:/[^?#]*)?|/releases)?/?",
    re.IGNORECASE | re.ASCII,
)


def repository_named(text: str) -> str:
    """OWNER/REPO or OWNER/REPO@TAG, from that or from the address of one of its pages."""
    address = re.split("[?#]", text.strip())[0] if "github.com/" in text.lower() else text.strip()
    found = _REPOSITORY.fullmatch(address)
    ref = (found["ref"] or found["page_ref"] or "").rstrip("/") if found else ""
    if not found or ".." in ref:
        raise InputError(f"A repository is named as OWNER/REPO or OWNER/REPO@TAG, and “{text.strip()[:120]}” is not.")
    return f"{found['name']}@{ref}" if ref else found["name"]


def downloading(repository: str, path: Path) -> Iterator[Progress]:
    yield Progress(f"Asking GitHub for {repository}")
    name, _, ref = repository.partition("@")
    address = f"{settings.GITHUB_URL}/{name}/archive/{quote(ref) or 'HEAD'}.zip"
    request = Request(address, headers={"User-Agent": "armybuilder"})
    try:
        with urlopen(request, timeout=STALL_SECONDS) as response:
            yield from _saving(response, path)
    except HTTPError as error:
        with error:
            raise InputError(_refusal(repository, error)) from error
    except (OSError, HTTPException, ValueError) as error:
        cause = error.reason if isinstance(error, URLError) else error
        if isinstance(cause, TimeoutError):
            problem = f"stalled: nothing came for {STALL_SECONDS} seconds"
        else:
            problem = "was cut off" if isinstance(cause, HTTPException) else f"failed ({cause})"
        raise InputError(f"The download of {repository} {problem}. Try again, or load its zip.") from error


def _saving(response: HTTPResponse, path: Path) -> Iterator[Progress]:
    total, done = response.length or 0, 0
    refuse_large_zip(total)
    started = reported = time.monotonic()
    with path.open("wb") as file:
        while piece := response.read1(_PIECE_BYTES):
            done += file.write(piece)
            refuse_large_zip(done)
            now = time.monotonic()
            if now - started > MOST_SECONDS:
                raise InputError(f"The download took over {MOST_SECONDS // 60} minutes. Try again, or load the zip.")
            if now - reported > _REPORT_SECONDS:
                reported = now
                yield Progress(f"Downloading: {done / 2**20:.1f} MB", done, total)
    if done < total:
        raise HTTPException


def _refusal(repository: str, error: HTTPError) -> str:
    name, _, ref = repository.partition("@")
    if error.code == 404 and ref:
        return f"GitHub has no tag or branch {ref} in a public repository {name} (404). Check both names."
    if error.code == 404:
        return f"GitHub has no public repository {repository} (404). Check its name."
    if error.code == 429 or error.headers.get("X-RateLimit-Remaining") == "0":
        wait = error.headers.get("Retry-After", "")
        when = f"in {wait} seconds" if re.fullmatch("[0-9]{1,6}", wait) else "later"
        return f"GitHub has had too many requests from here ({error.code}). Try again {when}."
    if 300 <= error.code < 400:
        return f"GitHub's redirects for {repository} lead to no file ({error.code}). Try again later."
    return f"GitHub answered {error.code} for {repository}. Try again later."
