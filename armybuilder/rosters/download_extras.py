"""What a roster has that no list holds, as files in Download all, and the way back from them.

Beside `3-Raiders.json` stands the folder `3-Raiders.extras`. In it `Pikeman-2.jpg` is the photo of the second line of
Pikemen, and `Pikeman-2.note-1.txt` a text for that line's note which the player has not yet chosen or dropped.
For another builder's roster, `lines.json` has the attachments and corrections that its player made.
"""

import hashlib
import json
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from io import BytesIO

from django.utils.translation import gettext

from armybuilder.exchange import exports, files
from armybuilder.exchange.lists import ArmyList
from armybuilder.rosters import imported_lines, photos
from armybuilder.rosters import sentences as say
from armybuilder.rosters.edit_conflicts import keep_beside
from armybuilder.rosters.edits import RosterDraft
from armybuilder.rosters.models import Roster
from armybuilder.rosters.operations import edit_roster, set_imported_lines
from catalog.artwork.pictures import check_picture, media_type_of
from catalog.lists.json_fields import Item, read_each, whole_in
from catalog.rules.choices import Selection, WaitingText
from catalog.rules.errors import MAX_NAME_LENGTH, MAX_NOTE_LENGTH, MAX_UNZIPPED_BYTES, InputError
from catalog.rules.force import Force
from catalog.rules.line_changes import changes_from_json, changes_to_json
from catalog.text import clean_line, clean_text, decode, open_zip

Upload = tuple[str, bytes]  # a file's name and content
Attachments = dict[str, bytes]  # one roster's, by file name
EXTRAS = ".extras/"
_NAME = re.compile(r"(?P<label>[^./]+)\.(?:jpg|(?P<field>name|notes|nickname|note)-\d{1,3}\.txt)")
_ROSTER = "roster"  # no line has this label, since theirs end in a number
_LINES = "lines.json"
_MOST_BYTES = 500_000  # more than a card-sized photo ever takes
_MOST_FILES = 100  # of one roster: more than it can have photos and texts


def _labels(roster: Roster, force: Force) -> dict[int, str]:
    """By line. A line's id is not in a list, so it is named by its unit and its place among that unit's lines."""
    seen: Counter[str] = Counter()
    labels = {}
    for line, unit in photos.lines_of(roster, force):
        name = exports.file_name(unit.name, "")[:40]
        seen[name] += 1
        labels[line] = f"{name}-{seen[name]}"
    return {**labels, 0: _ROSTER}


def write_attachments(archive: zipfile.ZipFile, stem: str, roster: Roster, army: ArmyList) -> None:
    labels = _labels(roster, army.force)
    for photo in roster.photos.filter(line__in=labels):
        archive.writestr(f"{stem}{EXTRAS}{labels[photo.line]}.jpg", bytes(photo.data), zipfile.ZIP_STORED)
    for number, rival in enumerate(army.choices.rivals, 1):
        if rival.line in labels:
            archive.writestr(f"{stem}{EXTRAS}{labels[rival.line]}.{rival.field}-{number}.txt", rival.text)
    if not roster.revision_id and (lines := imported_lines.lines_set_on(roster).values()):
        written = [{"line": each.line, "joins": each.joins, "changes": changes_to_json(each.changes)} for each in lines]
        archive.writestr(f"{stem}{EXTRAS}{_LINES}", json.dumps(written))


def take_attachments(uploads: Iterable[Upload]) -> tuple[list[Upload], dict[str, Attachments]]:
    """The uploads less their attachments, which count towards no limit on lists; and those, by their roster's stem."""
    lists: list[Upload] = []
    taken: dict[str, Attachments] = {}
    room = MAX_UNZIPPED_BYTES
    for name, data in uploads:
        if files.is_zip(data) and EXTRAS.encode() in data:
            with suppress(InputError):  # a bad zip goes on whole, and is named when it is read
                room -= files.unzipped_size(data)
                data = _without_attachments(data, taken) if room >= 0 else data
        if room < 0:
            advice = gettext("Together these zips hold over %(size)s MB. Import one at a time.")
            raise InputError(advice % {"size": MAX_UNZIPPED_BYTES >> 20})
        lists.append((name, data))
    return lists, taken


def _without_attachments(data: bytes, taken: dict[str, Attachments]) -> bytes:
    archive, rest = open_zip(data), BytesIO()
    with zipfile.ZipFile(rest, "w", zipfile.ZIP_DEFLATED) as lists:
        for member in files.members_of(archive):
            stem, folder, name = clean_line(member.filename).rpartition(EXTRAS)
            if folder:
                taken.setdefault(stem, {})[name] = files.read_member(archive, member)
            else:
                lists.writestr(member.filename, files.read_member(archive, member))
    return rest.getvalue()


def attachments_for(file_name: str, taken: Mapping[str, Attachments]) -> Attachments:
    return taken.get(re.sub(r"\.(json|txt|original\.\w+)$", "", file_name), {})


def restore_attachments(roster: Roster, force: Force, attachments: Attachments) -> Iterator[str]:
    """Gives a remark for each that could not be restored."""
    lines = {label: line for line, label in _labels(roster, force).items()}
    if len(attachments) > _MOST_FILES:
        yield gettext("Its photos and texts were left out, since there are more than a roster can have.")
        return
    for name, data in attachments.items():
        parts = _NAME.fullmatch(name)
        try:
            if name == _LINES and not roster.revision_id and len(data) <= _MOST_BYTES:
                _restore_lines(roster, force, data)
                continue
            if not parts or parts["label"] not in lines or len(data) > _MOST_BYTES:
                raise InputError(gettext("It is not a photo or a text of this roster’s, as Download all writes them."))
            if parts["field"]:
                _restore_text(roster, lines[parts["label"]], parts["field"], data, name)
            else:
                _restore_photo(roster, force, lines[parts["label"]], data)
        except InputError as error:
            yield gettext("%(file)s was left out. %(reason)s") % {"file": name[:80], "reason": error}


def _restore_lines(roster: Roster, force: Force, data: bytes) -> None:
    def read_line(item: Item) -> Selection:
        line, joins = (whole_in(item, name, 0, len(force.units)) for name in ("line", "joins"))
        return Selection("", line=line, joins=joins, changes=changes_from_json(item.get("changes") or {}))

    misfit = InputError(gettext("It does not describe this roster’s units, as Download all does."))
    try:
        items = json.loads(decode(data), parse_int=str)
    except (ValueError, RecursionError) as error:
        raise misfit from error
    lines = read_each(items, "line", 1, read_line)
    if not imported_lines.fit(force, lines):
        raise misfit
    set_imported_lines(roster, edit=lambda *_: lines)


def _restore_photo(roster: Roster, force: Force, line: int, data: bytes) -> None:
    check_picture(hashlib.sha256(data).hexdigest(), data)
    if media_type_of(data) != "image/jpeg":
        raise InputError(gettext("It is not a JPEG."))
    photos.set_photo(roster, force=force, line=line, jpeg=data)


def _restore_text(roster: Roster, line: int, field: str, data: bytes, name: str) -> None:
    text = (clean_text if field == "notes" else clean_line)(decode(data))
    longest = MAX_NAME_LENGTH if field in ("name", "nickname") else MAX_NOTE_LENGTH
    if not roster.revision or bool(line) != (field in ("nickname", "note")) or len(text) > longest:
        raise InputError(gettext("It is not a text that this roster can hold."))

    def edit(draft: RosterDraft) -> str:
        # Each counts as from a device of its own, so that none is taken for the start of another.
        keep_beside(draft, WaitingText(line, field, text, device=name))
        return say.IMPORTED_IN_CONFLICT()

    edit_roster(roster, edit=edit)
