"""Bytes and strings as people really save and type them, made into clean text."""

import codecs
import re
import unicodedata
import zipfile
from io import BytesIO
from pathlib import Path

from charset_normalizer import from_bytes

from catalog.rules.errors import MAX_UNZIPPED_BYTES, MAX_UPLOAD_BYTES, InputError

_FENCED = re.compile(r"\A\s*```\w*(\n.*\n)```\s*\Z", re.DOTALL)
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff\ufffe\uffff]"
)
_BREAKS = re.compile("\r\n|[\r\x0b\x0c\u2028\u2029]")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def visible(text: str) -> str:
    return _INVISIBLE.sub("", _BREAKS.sub("\n", text))


def clean_text(text: str) -> str:
    lines = unicodedata.normalize("NFC", visible(text)).split("\n")
    return "\n".join(line.rstrip() for line in lines).strip()


def clean_line(text: str) -> str:
    return " ".join(clean_text(text).split())


def refuse_large(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise InputError(f"A file can be at most {MAX_UPLOAD_BYTES >> 20} MB, and this one is larger.")


def read_path(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_UPLOAD_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    refuse_large(len(data))
    return data


def open_zip(data: bytes) -> zipfile.ZipFile:
    """Python reads no more of a member than its stated size, so checking those sizes bounds the memory."""
    try:
        archive = zipfile.ZipFile(BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise InputError("This zipped file is cut off or damaged. Export it again.") from error
    if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
        raise InputError(f"A file can be at most {MAX_UNZIPPED_BYTES >> 20} MB unzipped, and this one is larger.")
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in archive.infolist()):
        raise InputError("This zipped file uses an unusual compression. Unzip it, and use the file inside.")
    return archive


def decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _guess(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError("This file is cut off, or is not text. If it is text, save it as UTF-8.") from error
    if re.search("[\x00-\x08]", text.rstrip("\x00")):
        raise InputError("This file is not text: it looks like a picture, a program or another binary file.")
    return _FENCED.sub(r"\1", visible(text))  # as pasted from a chat


def _guess(data: bytes) -> str:
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > min(len(data), 400) / 5:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data" and not data[: error.start].isascii():
            return "utf-8"
        # Western text has single accented letters; only whole words of high bytes suggest another alphabet.
        if re.search(rb"[\xc0-\xff]{4}", data):
            best = from_bytes(data[:100_000], cp_isolation=["cp1251", "cp1252", "cp1253", "koi8_r"]).best()
            return best.encoding if best else "cp1252"
        return "cp1252"
    return "utf-8"
