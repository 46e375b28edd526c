"""A file's bytes go in; another builder's Force, or our own text or JSON, comes out. This needs no database.

Python's threads take turns, so parsing a large file would slow every other request. That is left to a process of its
own, which is this module run as a program.
"""

import json
import os
import pickle
import re
import subprocess
import sys
import threading
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Any

from armybuilder.exchange import battlescribe, battlescribe_xml
from armybuilder.exchange import refusals as refuse
from armybuilder.paths import PACKAGE
from catalog.rules.errors import MAX_NESTING, MAX_UNZIPPED_BYTES, InputError
from catalog.rules.force import Force
from catalog.rules.presentation import NOTHING_SAID, Presentation
from catalog.rules.sentences import DEEP_SELECTIONS, in_turn
from catalog.text import clean_line, decode_with_guess, open_zip, refuse_large, unfenced

LIST_FORMAT = "armybuilder-list"
FORCE_FORMAT = "armybuilder-force"
Content = Force | str | dict[str, Any]
# Gives the presentation for the id of a game system.
Presenter = Callable[[str], Presentation]
# A Reading crosses between processes as these, since its class has another name in the one run as a program.
_Fields = tuple[Content, str, str, bool, dict[str, Any] | None]

_DECLARED_ENCODING = re.compile(r"""\A(<\?xml[^>]*?encoding\s*=\s*)["'][^"']*["']""")
_LARGE_BYTES = 600_000
_SECONDS = 120
_at_once = threading.BoundedSemaphore(2)
# A chat's `[19:02] Sam:` and `<Sam> Hi` start as JSON and XML do.
_JSON = re.compile(r'\{|\[\s*[\[{"]|\[[\d\s,.]*\]?\s*\Z')
_CHAT_NAME = re.compile(r"<(?!roster|html)[^<>=?!]{1,40}> [^<\s]", re.IGNORECASE)
# An escaped surrogate without its partner is no character, and could not be stored or sent.
_HALF_A_PAIR = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w|\\u0000", re.IGNORECASE)
_SIGNATURES = {
    b"%PDF": refuse.PDF,
    b"\x89PNG": refuse.PICTURE,
    b"\xff\xd8\xff": refuse.PICTURE,
    b"{\\rtf": refuse.RICH_TEXT,
}


def _no_list(what_it_is: str) -> InputError:
    return InputError(in_turn(what_it_is, refuse.FORMATS()))


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK") and data[2:3] in (b"\x03", b"\x05")


def members_of(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    if "[Content_Types].xml" in archive.namelist() or "mimetype" in archive.namelist():
        raise _no_list(refuse.OFFICE_DOCUMENT())
    return [m for m in archive.infolist() if not m.is_dir() and not re.search(r"(^|/)(__MACOSX|\.)", m.filename)]


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(MAX_UNZIPPED_BYTES)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise InputError(refuse.DAMAGED_ZIP()) from error


def unzipped_size(data: bytes) -> int:
    return sum(member.file_size for member in open_zip(data).infolist()) if is_zip(data) else len(data)


@dataclass(frozen=True)
class FileReading:
    """`guess` names an encoding that had to be guessed. Another builder's roster has the id of its game system."""

    content: Content
    guess: str = ""
    system_id: str = ""
    is_xml: bool = False
    saved: dict[str, Any] | None = None


def _nothing_said(system_id: str) -> Presentation:
    return NOTHING_SAID


def read(data: bytes | str, *, keeps_saved: bool = False, presenter: Presenter = _nothing_said) -> FileReading:
    """A paste is text already. `keeps_saved` asks for another builder's roster as it was saved, to be rebuilt."""
    size = len(data.encode(errors="replace") if isinstance(data, str) else data)
    refuse_large(size)
    is_large = (size if isinstance(data, str) else unzipped_size(data)) > _LARGE_BYTES
    return FileReading(*(_in_another_process if is_large else _read)(data, keeps_saved, presenter))


def xml_in(data: bytes) -> str:
    """Another builder's roster as the XML that it came in, to be written as UTF-8. Nothing if it came as JSON."""
    text = _text_of(data)[0].strip()
    return _DECLARED_ENCODING.sub(r'\1"UTF-8"', text) + "\n" if text.startswith("<") else ""


def _in_another_process(data: bytes | str, keeps_saved: bool, presenter: Presenter) -> _Fields:
    """The other process has no database. So once it has parsed the file, it asks for that system's presentation."""
    # Run from the folder that holds the package, so that the user's own folder is never on the import path.
    command, pipe = (sys.executable, "-m", __name__), subprocess.PIPE
    try:
        with _at_once, subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=PACKAGE.parent) as process:
            assert process.stdin and process.stdout
            deadline = threading.Timer(_SECONDS, process.kill)
            deadline.start()
            try:
                _send((data, keeps_saved), process.stdin)
                while isinstance(answer := pickle.load(process.stdout), str):
                    _send(presenter(answer), process.stdin)
            finally:
                deadline.cancel()
                process.kill()
    except (EOFError, BrokenPipeError, pickle.UnpicklingError) as error:
        raise InputError(refuse.OUT_OF_TIME()) from error
    problems, content = answer
    if problems:
        raise InputError(*problems)
    return content  # type: ignore[no-any-return]


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _ask_parent(system_id: str) -> Presentation:
    _send(system_id, sys.stdout.buffer)
    presentation: Presentation = pickle.load(sys.stdin.buffer)
    return presentation


def _answer_parent() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    data, keeps_saved = pickle.load(sys.stdin.buffer)
    try:
        answer: tuple[tuple[str, ...], _Fields | None] = (), _read(data, keeps_saved, _ask_parent)
    except InputError as error:
        answer = error.args, None
    _send(answer, sys.stdout.buffer)


def _text_of(data: bytes) -> tuple[str, str]:
    if is_zip(data):
        data = _only_member(data)
    if refusal := next((each for start, each in _SIGNATURES.items() if data.startswith(start)), None):
        raise _no_list(refusal())
    return decode_with_guess(data)


def _read(data: bytes | str, keeps_saved: bool, presenter: Presenter) -> _Fields:
    text, guess = (unfenced(data), "") if isinstance(data, str) else _text_of(data)
    tree = _tree_in(text)
    if tree is None or tree.get("format") in (FORCE_FORMAT, LIST_FORMAT):
        return tree or text, guess, "", False, None
    saved = tree.get("roster")
    system_id = clean_line(str(saved.get("gameSystemId") or "")[:200]) if isinstance(saved, dict) else ""
    force = battlescribe.read_roster(tree, presenter(system_id))
    return force, guess, system_id, text.lstrip().startswith("<"), saved if keeps_saved else None


def _tree_in(text: str) -> dict[str, Any] | None:
    """None for a list as text."""
    start = text.lstrip()[:200]
    if not start:
        raise _no_list(refuse.EMPTY())
    if start.startswith("<") and not _CHAT_NAME.match(start):
        return dict(battlescribe_xml.parse(text))
    if not _JSON.match(start):
        return None
    tree = _parse_json(text)
    if isinstance(tree, dict) and tree.get("format") in (FORCE_FORMAT, LIST_FORMAT):
        return tree
    if isinstance(tree, dict) and tree.keys() & {"roster", "catalogue", "gameSystem"}:
        return tree
    raise _no_list(refuse.OTHER_JSON())


def _only_member(data: bytes) -> bytes:
    archive = open_zip(data)
    members = members_of(archive)
    if len(members) != 1:
        raise InputError(refuse.SEVERAL_IN_ZIP(count=len(members)))
    return read_member(archive, members[0])


def _parse_json(text: str) -> Any:
    if text.count("{") + text.count("[") > battlescribe_xml.MAX_ELEMENTS:
        raise InputError(battlescribe_xml.TOO_MANY_ELEMENTS)
    try:
        # Numbers stay as written, as they do in XML, so that the two forms of a roster read alike.
        whole = _HALF_A_PAIR.sub(lambda found: found[1] or "", text)
        return json.loads(whole, parse_float=str, parse_int=str, parse_constant=str, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(refuse.DAMAGED_JSON(line=error.lineno, reason=error.msg)) from error
    except RecursionError as error:
        raise InputError(DEEP_SELECTIONS(most=MAX_NESTING)) from error


if __name__ == "__main__":
    _answer_parent()
