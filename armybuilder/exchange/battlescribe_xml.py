"""A BattleScribe XML file goes in; the same tree that New Recruit writes as JSON comes out."""

from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from armybuilder.exchange import refusals as refuse
from catalog.rules.errors import MAX_NESTING, InputError
from catalog.rules.sentences import DEEP_SELECTIONS

MAX_ELEMENTS = 400_000
TOO_MANY_ELEMENTS = refuse.TOO_MANY_ELEMENTS(most=Decimal(MAX_ELEMENTS))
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
            raise InputError(DEEP_SELECTIONS(most=MAX_NESTING))
        node: Any = [] if name in _LISTS else dict(attributes)
        parent = self.open[-1][1] if self.open else self.tree
        if isinstance(parent, list):
            parent.append(node)
        else:
            parent[name] = node
        if not self.open and name != "roster":
            if name in _OTHER_ROOTS:
                raise _Finished
            raise InputError(refuse.WEB_PAGE() if name.lower() == "html" else refuse.OTHER_XML(tag=f"<{name[:40]}>"))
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
        raise InputError(refuse.WEB_PAGE())
    parser = DefusedXMLParser(target=builder, encoding="utf-8", forbid_dtd=False)
    try:
        parser.feed(text.lstrip().encode())
        parser.close()
    except _Finished:
        pass
    except DefusedXmlException as error:
        raise InputError(refuse.ENTITIES()) from error
    except ParseError as error:
        raise InputError(refuse.DAMAGED_XML(reason=str(error))) from error
    return builder.tree
