"""A BattleScribe XML file goes in; the same tree that New Recruit writes as JSON comes out."""

from typing import Any
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from catalog.rules.errors import MAX_NESTING, InputError

MAX_ELEMENTS = 400_000
TOO_MANY_ELEMENTS = f"A roster file holds at most {MAX_ELEMENTS:,} elements, and this one has more."
_LISTS = {"forces", "selections", "categories", "rules", "profiles", "characteristics", "costs", "costLimits"}
_LISTS |= {"associations", "incomingAssociations"}
_TEXTS = {"description", "customNotes"}
_OTHER_ROOTS = {"catalogue", "gameSystem"}


class _Finished(Exception):
    """The root element says all that we need."""


class _Builder:
    """Counts as it goes, so that a file past a limit is refused before it is in memory."""

    def __init__(self) -> None:
        self.tree: dict[str, Any] = {}
        self.open: list[tuple[str, Any, list[str]]] = []
        self.elements = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition("}")[2]
        self.elements += 1
        if self.elements > MAX_ELEMENTS:
            raise InputError(TOO_MANY_ELEMENTS)
        if len(self.open) > 4 * MAX_NESTING + 10:
            raise InputError(f"A file nests at most {MAX_NESTING} selections deep.")
        node: Any = [] if name in _LISTS else dict(attributes)
        parent = self.open[-1][1] if self.open else self.tree
        if isinstance(parent, list):
            parent.append(node)
        else:
            parent[name] = node
        if not self.open and name != "roster":
            if name in _OTHER_ROOTS:
                raise _Finished
            what = "a web page" if name.lower() == "html" else f"XML that starts with <{name[:40]}>"
            raise InputError(f"This is {what}, not a roster. Use the .ros or .rosz file that your builder saves.")
        self.open.append((name, node, []))

    def data(self, text: str) -> None:
        if self.open:
            self.open[-1][2].append(text)

    def end(self, tag: str) -> None:
        name, node, text = self.open.pop()
        if name in _TEXTS and isinstance(self.open[-1][1], dict):
            self.open[-1][1][name] = "".join(text)
        elif name == "characteristic":
            node["$text"] = "".join(text)

    def close(self) -> None:
        pass


def parse(text: str) -> dict[str, Any]:
    builder = _Builder()
    if text.lstrip()[:14].lower() == "<!doctype html":
        raise InputError("This is a web page, not a roster. Use the .ros or .rosz file that your builder saves.")
    parser = DefusedXMLParser(target=builder, encoding="utf-8", forbid_dtd=False)
    try:
        parser.feed(text.lstrip().encode())
        parser.close()
    except _Finished:
        pass
    except DefusedXmlException as error:
        raise InputError("This XML declares entities, which we refuse. No builder's roster needs them.") from error
    except ParseError as error:
        raise InputError(f"This XML is cut off or damaged ({error}). Export the roster again.") from error
    return builder.tree
