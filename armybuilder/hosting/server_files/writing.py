"""Writes a file for a server without ever replacing one that somebody has edited."""

import re
from hashlib import sha256
from pathlib import Path

from armybuilder.files import whole_file

_SEAL = "# By this line, hosting_files can tell whether the file was edited: "
_SEAL_LINE = re.compile(rf"^{re.escape(_SEAL)}([0-9a-f]+)\n", re.MULTILINE)


def write_unless_edited(path: Path, text: str, mode: int) -> Path | None:
    """Returns where the text went: to `path`, beside it if that was edited, or nowhere if it brings nothing new."""
    if path.exists():
        present = path.read_text(encoding="utf-8", errors="replace")
        seal = _SEAL_LINE.search(present)
        written_as = seal[1] if seal else None
        if written_as != _digest(_SEAL_LINE.sub("", present)):
            if written_as == _digest(text):
                return None
            return write_unless_edited(path.with_name(f"{path.name}.new"), text, mode)
    with whole_file(path, is_private=True) as file:
        file.write(f"{text}{_SEAL}{_digest(text)}\n".encode())
    path.chmod(mode)
    return path


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]
