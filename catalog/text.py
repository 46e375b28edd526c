"""Bytes and strings as people really save and type them, made into clean text."""

import re
import unicodedata
import zipfile
from io import BytesIO
from pathlib import Path

import chardet

from catalog.rules.errors import MAX_UNZIPPED_BYTES, MAX_UPLOAD_BYTES, InputError
from catalog.rules.messages import pgettext_lazy

_FENCED = re.compile(r"\A\s*```\w*(\n.*\n)```\s*\Z", re.DOTALL)
# Each starts with one set of characters, which is many times quicker to search for than a choice of patterns.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff\ufffe\uffff]"
    "(?:(?<=\x1b)\\[[0-9;]*m)?"  # a terminal's colour code goes whole
)
_COLOUR_CODE = re.compile(rb"\x1b\[[0-9;]*m")
_BREAKS = re.compile("[\r\x0b\x0c\u2028\u2029](?:(?<=\r)\n)?")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# A file does not say which of these it is in, so choosing one is a guess.
_CODE_PAGES = {
    "cp1250": pgettext_lazy("encoding.cp1250", "Windows-1250 (Central European)")(),
    "cp1251": pgettext_lazy("encoding.cp1251", "Windows-1251 (Cyrillic)")(),
    "cp1252": pgettext_lazy("encoding.cp1252", "Windows-1252 (Western European)")(),
}
# Messages, since a large file is read in a process that knows no language.
_TOO_LARGE = pgettext_lazy("file.too-large", "A file can be at most %(size)s MB, and this one is larger.")
_TOO_LARGE_UNZIPPED = pgettext_lazy(
    "file.too-large-unzipped", "A file can be at most %(size)s MB unzipped, and this one is larger."
)
_UNREADABLE = pgettext_lazy("file.unreadable", "Cannot read %(path)s: %(reason)s.")
_DAMAGED_ZIP = pgettext_lazy("file.damaged-zip", "This zipped file is cut off or damaged. Export it again.")
_UNUSUAL_ZIP = pgettext_lazy(
    "file.unusual-zip", "This zipped file uses an unusual compression. Unzip it, and use the file inside."
)
_BINARY = pgettext_lazy(
    "file.binary", "This file is not text: it looks like a picture, a program or another binary file."
)
_CUT_OFF = pgettext_lazy("file.cut-off", "This file is cut off, or is not text. If it is text, save it as UTF-8.")


def visible(text: str) -> str:
    return _INVISIBLE.sub("", _BREAKS.sub("\n", text))


def clean_text(text: str) -> str:
    lines = unicodedata.normalize("NFC", visible(text)).split("\n")
    return "\n".join(line.rstrip() for line in lines).strip()


def clean_line(text: str) -> str:
    return " ".join(clean_text(text).split())


def refuse_large(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise InputError(_TOO_LARGE(size=MAX_UPLOAD_BYTES >> 20))


def read_path(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_UPLOAD_BYTES + 1)
    except OSError as error:
        raise InputError(_UNREADABLE(path=str(path), reason=str(error.strerror))) from error
    refuse_large(len(data))
    return data


def open_zip(data: bytes) -> zipfile.ZipFile:
    """Python reads no more of a member than its stated size, so checking those sizes bounds the memory."""
    try:
        archive = zipfile.ZipFile(BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise InputError(_DAMAGED_ZIP()) from error
    if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
        raise InputError(_TOO_LARGE_UNZIPPED(size=MAX_UNZIPPED_BYTES >> 20))
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in archive.infolist()):
        raise InputError(_UNUSUAL_ZIP())
    return archive


def decode(data: bytes) -> str:
    return decode_with_guess(data)[0]


def decode_with_guess(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding if that had to be guessed."""
    uncoloured = _COLOUR_CODE.sub(b"", data)  # chardet takes a short text with one for a binary file
    encoding = chardet.detect(
        uncoloured, include_encodings=[*_UNICODE, *_CODE_PAGES], max_bytes=MAX_UNZIPPED_BYTES, compat_names=False
    )["encoding"]
    if encoding is None:
        raise InputError(_BINARY())
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(_CUT_OFF()) from error
    return unfenced(text), _CODE_PAGES.get(encoding, "")


def unfenced(text: str) -> str:
    """What can be seen of a text, less the fences that a chat puts round it."""
    return _FENCED.sub(r"\1", visible(text))
