"""battlescribe-spec's requests, passed on to the engine's reader, editor and writer."""

import json
import sys
from dataclasses import replace
from decimal import Decimal
from typing import Any

from catalog.engines.community.books import System
from catalog.engines.community.checks import every_fault
from catalog.engines.community.editing import MAX_SELECTIONS, Editor
from catalog.engines.community.nodes import Node
from catalog.engines.community.packing import packed_document
from catalog.engines.community.trees import Tree
from catalog.engines.community.writing import as_xml, id_of, saved_roster
from catalog.rules.choices import Choices, choices_from_json, choices_to_json
from catalog.rules.errors import InputError

Message = dict[str, Any]


class Session:
    def __init__(self, files: list[Message]) -> None:
        documents = {each.id: each for each in (packed_document(file["content"].encode()) for file in files)}
        self.system = System(next(each for each in documents.values() if each.is_system), documents.get)
        self.choices = Choices(limits=tuple(Tree(self.system, Choices()).default_limits.items()))
        self.lines_made = self.edits = 0

    def act(self, step: Message) -> Message:
        if step["action"] == "setCostLimit":
            limits = {**dict(self.choices.limits), step["costTypeId"]: Decimal(str(step["value"]))}
            self.choices = replace(self.choices, limits=tuple(limits.items()))
            return {}
        self.edits += 1
        editor = Editor(self.system, self.choices, self.lines_made, self.edits * MAX_SELECTIONS)
        made = _edit(editor, step)
        editor.settle()
        self.choices, self.lines_made = choices_from_json(choices_to_json(editor.choices())), editor.lines_made
        return {f"{made.kind}Id": id_of(made)} if made else {}

    def answer(self, request: Message) -> Message:
        if request["type"] == "action":
            return {"type": "actionResult", "ok": True, "outputs": self.act(request)}
        tree = Tree(self.system, self.choices)
        if request["type"] == "exportRosterXml":
            return {"type": "rosterXmlResult", "xml": as_xml(saved_roster(tree, "Roster"))}
        errors = (fault for fault in every_fault(tree) if fault.severity == "error")
        return {"type": "errors", "errors": [{"constraintId": fault.source or fault.code} for fault in errors]}


def _edit(editor: Editor, step: Message) -> Node | None:
    root = editor.tree.root
    nodes = {id_of(node): node for node in (*root.all_forces(), *root.selections())}
    node = nodes.get(step.get("selectionId") or step.get("forceId", ""), root)
    match step["action"]:
        case "addForce":
            return editor.add_force(step["forceEntryId"], step["catalogueId"])
        case "addChildForce":
            return editor.add_force(step["forceEntryId"], step.get("catalogueId", node.book.id), node)
        case "selectEntry" | "selectChildEntry":
            return editor.pick(node, step["entryId"])
        case "duplicateForce" | "duplicateSelection":
            return editor.duplicate(node)
        case "removeForce":
            editor.remove_force(node)
        case "deselectSelection":
            editor.set_count(node, node.count - 1)
        case "setSelectionCount":
            editor.set_count(node, step["count"])
        case "setCustomization" if "categoryEntryId" in step:
            pass  # a heading has no name of the player's own here, and the cases do not compare one
        case "setCustomization":
            node.nickname, node.note = step.get("customName", node.nickname), step.get("customNotes", node.note)
        case other:
            raise InputError(f"There is no action {other}.")
    return None


def main() -> None:
    session = None
    for line in sys.stdin:
        request = json.loads(line)
        try:
            if request["type"] == "setupFromFiles":
                session, answer = Session(request["files"]), {"type": "setupResult", "errors": []}
            elif request["type"] == "teardown" or session is None:
                session, answer = None, {"type": "teardownResult"}
            else:
                answer = session.answer(request)
        except InputError as error:
            answer = {"type": "error", "message": str(error)}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
