"""Four players who send a huge picture at the same moment, and what that adds to the memory of the site's processes."""

import secrets
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

from PIL import Image

from scripts.benchmarks.measuring import DATABASES, GAME, check
from scripts.benchmarks.site_memory import watching
from scripts.local_site import Player, Site, running_site

PLAYERS = 4
_MOST_MEGABYTES, _QUICK_SECONDS = 300, 2
_SETTLING_SECONDS = 10  # in which a print worker starts, and takes memory of its own
_PHONE, _SQUARE = (9248, 6936), (8000, 8000)


def _picture(size: tuple[int, int], kind: str, mode: str = "RGB", **options: object) -> bytes:
    out = BytesIO()
    Image.new(mode, size, "teal").save(out, kind, **options)
    return out.getvalue()


def _cases() -> Iterator[tuple[str, bytes, bool]]:
    """Each with whether it must be taken. Those under 64 megapixels are the largest that their format may be."""
    yield "a phone's 64-megapixel JPEG", _picture(_PHONE, "JPEG"), True
    yield "the same, progressive", _picture(_PHONE, "JPEG", progressive=True), True
    yield "the same, with full colour", _picture(_PHONE, "JPEG", progressive=True, subsampling=0), False
    yield "a 64-megapixel PNG", _picture(_SQUARE, "PNG"), False
    yield "a 64-megapixel WebP", _picture(_SQUARE, "WEBP", method=0), False
    yield "a 50-megapixel PNG", _picture((10_000, 5000), "PNG", "RGBA"), True
    yield "a 13-megapixel WebP", _picture((4000, 3250), "WEBP", "RGBA", lossless=True, method=0), True


def _send(player: Player, path: str, picture: bytes) -> None:
    boundary = secrets.token_hex(16)
    head = f'--{boundary}\r\nContent-Disposition: form-data; name="photo"; filename="photo"\r\n\r\n'
    body = head.encode() + picture + f"\r\n--{boundary}--\r\n".encode()
    player._ask("POST", f"{path}lines/1/photo/", body, "text/html", f"multipart/form-data; boundary={boundary}")


def _has_photo(player: Player, path: str) -> bool:
    return b"lines/1/photo.jpg" in player.get(f"{path}?tab=list&open=1")


def _upload_at_once(site: Site, what: str, picture: bytes, must_be_taken: bool) -> None:
    players = [Player(site) for _ in range(PLAYERS)]
    paths = [player.roster(GAME, "Marine") for player in players]
    start = time.perf_counter()
    with watching(site) as memory, ThreadPoolExecutor(PLAYERS) as threads:
        list(threads.map(_send, players, paths, [picture] * PLAYERS))
    seconds, added = time.perf_counter() - start, memory.at_most - memory.at_first
    taken = sum(map(_has_photo, players, paths))
    is_answered = taken == PLAYERS if must_be_taken else taken == PLAYERS or seconds < _QUICK_SECONDS
    figure = f"{taken} taken and {PLAYERS - taken} refused in {seconds:.1f} s, adding {added:.0f} MB"
    check(what, f"{figure} (under {_MOST_MEGABYTES})", is_answered and added < _MOST_MEGABYTES)


def run() -> None:
    cases = list(_cases())
    for database in DATABASES:
        with running_site(database) as site:
            time.sleep(_SETTLING_SECONDS)
            for name, picture, must_be_taken in cases:
                _upload_at_once(site, f"{database}, {PLAYERS} × {name}", picture, must_be_taken)
