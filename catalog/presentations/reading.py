"""A presentation's YAML goes in; a PresentationFile comes out, or a refusal that names each faulty field.

Every scalar is read as text, so that a category called `No` or `010` is what its author meant.
"""

from collections.abc import Collection, Iterator
from typing import Any

import yaml
from django.utils.translation import gettext as _

from catalog.artwork.icons import icon_named
from catalog.campaign_labels import MOST_LABELS, check_label, check_labels
from catalog.presentations import form
from catalog.presentations.form import PresentationFile
from catalog.rules.errors import MAX_POINTS, InputError
from catalog.rules.names import nearest
from catalog.rules.numbers import grouped, read_limit, show
from catalog.rules.presentation import TABLES, Presentation, Table, plain_name
from catalog.rules.printouts import PACK_PARTS
from catalog.text import clean_line, decode

_KEYS = ("format", "system", "game", *form.FIELDS)
_DEEPEST = 5
_MOST_PROBLEMS = 10
_SHOWN = 60


def read_presentation(data: bytes) -> PresentationFile:
    if len(data) > form.MAX_BYTES:
        message = _("A presentation is at most %(size)d kB, and this file is larger.")
        raise InputError(message % {"size": form.MAX_BYTES // 1000})
    return presentation_in_text(decode(data))


def presentation_in_text(text: str) -> PresentationFile:
    # YAML takes neither as a space, and the spacing in a name does not matter.
    root = _composed(text.replace("\xa0", " ").expandtabs(2))
    if not isinstance(root, yaml.MappingNode):
        raise InputError(_("This is not a presentation, which starts with the fields format and system."))
    _check_format(root)
    reader = _Reader()
    values = reader.fields(root)
    if reader.problems:
        raise InputError(*reader.problems)
    del values["format"]
    system, game = values.pop("system", ""), values.pop("game", "")
    if not system:
        raise InputError(_("The field system is missing. It holds the id of the game system."))
    return PresentationFile(system, Presentation(**values), game)


def _composed(text: str) -> yaml.Node | None:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST:
                raise _unreadable(event.start_mark, _("it nests too deep"))
            # Either would silently take the first word off a name.
            if getattr(event, "anchor", None) or getattr(event, "tag", None):
                raise _unreadable(event.start_mark, _("a name starts with *, & or !"))
        root: yaml.Node | None = yaml.compose(text, loader)
    except yaml.MarkedYAMLError as error:
        raise _unreadable(error.problem_mark, str(error.problem)) from error
    except yaml.YAMLError as error:
        raise InputError(_("This is not a presentation: it holds characters that YAML does not allow.")) from error
    return root


def _unreadable(mark: Any, problem: str) -> InputError:
    message = _("Line %(line)d cannot be read: %(problem)s. Put a name in quotes if it has a colon or a *.")
    return InputError(message % {"line": mark.line + 1 if mark else 1, "problem": problem})


def _check_format(root: yaml.MappingNode) -> None:
    """First of all, since another format's fields would all be unknown."""
    given = next((value for key, value in root.value if key.value == "format"), None)
    if given is None:
        raise InputError(_("The field format is missing. A presentation starts with “format: 1”."))
    if given.value != form.FORMAT:
        message = _("The field format must be %(format)s, which is the one that this release reads.")
        raise InputError(message % {"format": form.FORMAT})


class _Reader:
    def __init__(self) -> None:
        self.problems: list[str] = []

    def _note(self, node: yaml.Node, field: str, error: InputError) -> None:
        values = {"line": node.start_mark.line + 1, "field": field, "problem": error}
        self.problems.append(_("Line %(line)d, %(field)s: %(problem)s") % values)
        if len(self.problems) == _MOST_PROBLEMS:
            raise _Enough

    def fields(self, root: yaml.MappingNode) -> dict[str, Any]:
        values: dict[str, Any] = {}
        try:
            for key, node in root.value:
                name = key.value[:_SHOWN] if isinstance(key, yaml.ScalarNode) else "?"
                try:
                    if name not in _KEYS:
                        raise InputError(_("There is no such field. %(advice)s") % {"advice": nearest(name, _KEYS)})
                    if name in values:
                        raise InputError(_("This field is given twice."))
                    values[name] = self._value(name, node)
                except InputError as error:
                    self._note(key, name, error)
        except _Enough:
            pass
        return values

    def _value(self, field: str, node: yaml.Node) -> Any:
        if node.value == "":
            return () if field in (*TABLES, *form.LISTS) else ""
        if field in TABLES:
            return self._table(field, node)
        if field in form.LISTS:
            return checked_list(field, _names_in(node))
        return checked_single(field, _text_of(node))

    def _table(self, field: str, node: yaml.Node) -> Table:
        if not isinstance(node, yaml.MappingNode):
            raise InputError(_("Write a line for each name under it, such as “Name: use”."))
        rows: dict[str, tuple[str, str]] = {}
        for key, value in node.value:
            try:
                for name, said in _rows_in(field, key, value):
                    if plain_name(name) in rows:
                        raise InputError(_("“%(name)s” is given twice.") % {"name": name})
                    rows[plain_name(name)] = name, said
            except InputError as error:
                self._note(key, field, error)
        refuse_long(len(rows))
        return tuple(rows.values())


class _Enough(Exception):
    """A file full of faults is refused as quickly as one with a few."""


def _rows_in(field: str, key: yaml.Node, value: yaml.Node) -> Iterator[tuple[str, str]]:
    """A line is `Name: use`, or `use: [Name, Name]`."""
    if isinstance(value, yaml.SequenceNode):
        said = checked_use(field, _text_of(key))
        yield from ((name, said) for name in _names_in(value))
        return
    name = checked_name(_text_of(key))
    if not isinstance(value, yaml.ScalarNode) or not value.value:
        raise InputError(_("“%(name)s” needs one value after its colon.") % {"name": name})
    yield name, checked_use(field, _text_of(value))


def _text_of(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise InputError(_("One name or word belongs here. Put a name in quotes if it has a colon or brackets."))
    return " ".join(clean_line(node.value).split())


def _names_in(node: yaml.Node) -> list[str]:
    if not isinstance(node, yaml.SequenceNode):
        raise InputError(_("Write a list, such as [one, another]."))
    return [checked_name(_text_of(each)) for each in node.value]


def checked_name(name: str) -> str:
    if not 0 < len(name) <= form.MAX_NAME_LENGTH:
        raise InputError(_("A name has 1 to %(most)d characters.") % {"most": form.MAX_NAME_LENGTH})
    return name


def refuse_long(rows: int) -> None:
    if rows > form.MAX_ROWS:
        raise InputError(_("It holds at most %(most)d names.") % {"most": form.MAX_ROWS})


def _one_of(given: str, known: Collection[str]) -> str:
    if given.lower() not in known:
        message = _("“%(given)s” is not known here. %(advice)s")
        raise InputError(message % {"given": given[:_SHOWN], "advice": nearest(given[:_SHOWN], known)})
    return given.lower()


def checked_use(field: str, given: str) -> str:
    """What a table says of a name, as it is stored."""
    if field in form.USES:
        given = _one_of(given, form.USES[field])
    if given.lower() == form.NONE:
        return ""
    if field == "badges" and not 0 < len(given) <= form.MAX_LABEL_LENGTH:
        message = _("A badge's label has 1 to %(most)d characters, and “%(given)s” does not.")
        raise InputError(message % {"most": form.MAX_LABEL_LENGTH, "given": given[:_SHOWN]})
    if field == "aside" and not 0 < len(given) <= form.MAX_ASIDE_LENGTH:
        message = _("What is set aside has a label of 1 to %(most)d characters, and “%(given)s” does not.")
        raise InputError(message % {"most": form.MAX_ASIDE_LENGTH, "given": given[:_SHOWN]})
    return icon_named(checked_name(given)) if field == "icons" else given


def checked_single(field: str, given: str) -> str:
    if field in form.CHOICES:
        return _one_of(given, form.CHOICES[field])
    if field in form.TEXTS and given.lower() == form.NONE:
        return form.NONE
    if field == "funds":
        return _checked_funds(given)
    if field == "money":
        check_label(given)
    return checked_name(given)


def _checked_funds(given: str) -> str:
    try:
        return show(read_limit(given))
    except InputError:
        message = _("Funds are a number above 0 and up to %(most)s, with no currency after it. “%(given)s” is not.")
        raise InputError(message % {"most": grouped(MAX_POINTS), "given": given[:_SHOWN]}) from None


def checked_list(field: str, names: list[str]) -> tuple[str, ...]:
    refuse_long(len(names))
    if field == "parts":
        if not names:
            raise InputError(_("A pack needs at least one part."))
        chosen = {_one_of(name, PACK_PARTS) for name in names}
        return tuple(part for part in PACK_PARTS if part in chosen)
    unique = tuple(dict.fromkeys(names))
    if field in MOST_LABELS:
        check_labels(field, unique)
    if field == "scores" and (len(unique) > form.MAX_SCORES or any(len(n) > form.MAX_SCORE_LENGTH for n in unique)):
        message = _("There can be %(most)d scores, with names of up to %(length)d characters.")
        raise InputError(message % {"most": form.MAX_SCORES, "length": form.MAX_SCORE_LENGTH})
    return unique or form.EMPTY_LIST
