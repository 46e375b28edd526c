"""A community game behind the `Rules` protocol. No file is opened until a roster needs it."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

from cachetools import LRUCache, cached

from catalog.engines.community import refusals as refuse
from catalog.engines.community import sentences as say
from catalog.engines.community.books import System
from catalog.engines.community.bounds import span_of
from catalog.engines.community.editing import Editor
from catalog.engines.community.filling import CommunityFilling
from catalog.engines.community.forces import shown_currencies, tidy_name
from catalog.engines.community.look import CommunityLook, open_forces
from catalog.engines.community.manifest import Manifest
from catalog.engines.community.nodes import Node
from catalog.engines.community.option_changes import change_option
from catalog.engines.community.setup_choices import give_answer, shared_choices
from catalog.engines.community.sizes import priced_size, with_fitting_size
from catalog.engines.community.stacking import can_stack, joined_to_twin, stands_in_stacks
from catalog.engines.community.trees import Tree, place_in
from catalog.engines.community.units import faction_of, presentation_in, unit_at
from catalog.lists.refusals import too_many_models
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import MAX_MODELS, Conflict, InputError
from catalog.rules.force import Force
from catalog.rules.game_parts import Faction
from catalog.rules.protocol import OPTION_CHANGED, UNIT_UNKNOWN, Ids, Intent, Rules
from catalog.rules.setup_choices import SetupAnswer, SetupChoice
from catalog.rules.starts import Start, faction_start
from catalog.rules.terms import Terms


class CommunityRules:
    ruleset = scenarios = attacks = reference = unit_list = None
    one_faction = has_forces = has_datasheets = opens_by_faction = True
    has_effects = False

    def __init__(self, manifest: Manifest, edition: Hashable, open_system: Callable[[], System]) -> None:
        """`edition` differs wherever the files do, so that results can be kept under it."""
        self.manifest, self.edition, self._open_system = manifest, edition, open_system
        self.slug, self.title, self.revision = manifest.slug, manifest.title, manifest.revision
        self.summary, self.credits, self.currency = manifest.summary, manifest.credits, manifest.currency
        self.theme = manifest.theme
        self.sizes: tuple[Decimal, ...] = ()
        self.factions: Mapping[str, Faction] = {each.id: faction_of(each.id, each.name) for each in manifest.factions}

    @property
    def system(self) -> System:
        return self._open_system()

    @property
    def filling(self) -> CommunityFilling:
        return CommunityFilling(self.look, self.settle)

    def starts(self) -> list[Start]:
        return list(map(faction_start, self.factions.values()))

    def terms(self, choices: Choices) -> Terms:
        return Terms(None, None, choices.limit, (), (), "")

    def start(self, choices: Choices, force: str = "") -> Choices:
        """`force` is the key of the kind of force, where it is not the usual one."""
        if choices.forces:
            return choices
        editor = Editor(self.system, choices)
        tree = editor.tree
        kinds = list(open_forces(tree.root, tree, choices.faction))
        if not kinds and self.system.book(choices.faction):
            raise InputError(refuse.NO_KIND_OF_FORCE(faction=tree.book.name))
        if not kinds:
            raise InputError(refuse.FACTION_UNKNOWN())
        # A faction that brings one force of its own is meant to be played with it.
        own = [kind for kind in kinds if kind.option.sources[0][0] is tree.book.catalogue]
        _add_force(editor, force or (own if len(own) == 1 else kinds)[0].key, choices.faction, tree.root)
        editor.settle()
        limits = {key: limit for key, limit in tree.default_limits.items() if limit} | dict(choices.limits)
        usual = limits.pop(tree.book.main_currency, None)
        limit = choices.limit or priced_size(tree) or usual
        return replace(editor.choices(), limit=limit, limits=tuple(limits.items()))

    def look(self, choices: Choices) -> CommunityLook:
        return CommunityLook(Tree(self.system, choices), self.manifest, self.edition)

    def evaluate(self, choices: Choices) -> Force:
        return self.look(choices).force

    def apply(self, choices: Choices, intent: Intent, ids: Ids) -> tuple[Choices, str]:
        if intent.verb not in _CHANGES:
            raise Conflict(OPTION_CHANGED)
        editor = Editor(self.system, choices, ids.lines_made, ids.first_option)
        size = priced_size(editor.tree)
        name = _CHANGES[intent.verb](editor, intent)
        editor.settle()
        _refuse_too_many(editor.tree, self.manifest)
        after, new_size = editor.choices(), priced_size(editor.tree)
        new = editor.tree.lines.get(after.selections[-1].line) if intent.verb == "add" else None
        if new and new.id > ids.lines_made and stands_in_stacks(new):
            after = joined_to_twin(after, new.id)
        ids.lines_made = editor.lines_made
        return replace(after, limit=new_size) if new_size and new_size != size else after, name

    def settle(self, choices: Choices, ids: Ids) -> Choices:
        editor = Editor(self.system, choices, ids.lines_made, ids.first_option)
        editor.settle()
        _refuse_too_many(editor.tree, self.manifest)
        ids.lines_made = editor.lines_made
        return editor.choices()

    def sized(self, choices: Choices) -> Choices:
        return with_fitting_size(self.system, choices)

    def setup_choices(self) -> tuple[SetupChoice, ...]:
        return _setup_choices(self)

    def with_setup(self, choices: Choices, answers: Sequence[SetupAnswer], ids: Ids) -> Choices:
        if not choices.forces:
            return choices
        editor = Editor(self.system, choices, ids.lines_made, ids.first_option)
        changed = [give_answer(editor, answer) for answer in answers]
        if not any(changed):
            return choices
        editor.settle()
        ids.lines_made = editor.lines_made
        return editor.choices()

    def name_of(self, selection: Selection) -> str:
        return " ".join(selection.label.split()) or say.THAT_LINE()

    def stacks(self, choices: Choices, selection: Selection) -> bool:
        node = Tree(self.system, replace(choices, selections=(selection,))).lines.get(selection.line)
        return node is None or can_stack(node)

    def usual(self, key: str) -> Selection | None:
        return None

    def as_seen(self, choices: Choices) -> Choices:
        """Nothing is skipped: what the revision lacks is a finding."""
        return choices

    def skipped(self, choices: Choices, written_under: Rules) -> tuple[str, ...]:
        return ()

    def currencies(self, choices: Choices) -> Mapping[str, str]:
        tree = Tree(self.system, replace(choices, selections=()))
        return {key: name for key, name in shown_currencies(tree).items() if key != tree.book.main_currency}


@cached(LRUCache(64), key=lambda rules: rules.edition, lock=threading.Lock())
def _setup_choices(rules: CommunityRules) -> tuple[SetupChoice, ...]:
    """Judged by the first, middle and last factions, since opening them all can take many seconds."""
    factions, looks = list(rules.factions), []
    for faction in dict.fromkeys(factions[:1] + factions[len(factions) // 2 :][:1] + factions[-1:]):
        with suppress(InputError):  # no roster can be started from it
            looks.append(rules.look(rules.start(Choices(faction=faction))))
    return shared_choices(looks)


def _refuse_too_many(tree: Tree, manifest: Manifest) -> None:
    models = sum(node.number for node in tree.root.selections() if node.option.type == "model")
    lines = sum(node.count for node in tree.lines.values())
    if lines > MAX_MODELS:  # which may be only a setting, such as a treasury, that is counted in thousands
        presentation = presentation_in(tree.book, manifest.presentation)
        lines = sum(node.count for node in tree.lines.values() if unit_at(node, {}, presentation).is_unit)
    most = max(models, lines)
    if most > MAX_MODELS:
        raise InputError(too_many_models(most))


def _force(editor: Editor, line: int) -> Node:
    forces = editor.tree.forces
    if (force := forces.get(line or max(forces, default=0))) is None:
        raise Conflict(refuse.FORCE_GONE())
    return force


def _line(editor: Editor, line: int) -> Node:
    if line not in editor.tree.lines:
        raise Conflict(UNIT_UNKNOWN)
    return editor.tree.lines[line]


def _add(editor: Editor, intent: Intent) -> str:
    force = _force(editor, intent.target)
    if place_in(force, intent.key) is None:
        raise Conflict(UNIT_UNKNOWN)
    return tidy_name(editor.add(force, intent.key))


def _change_option(editor: Editor, intent: Intent) -> str:
    line = _line(editor, intent.line)
    change_option(editor, line, intent.key, intent.typed or intent.step)
    return tidy_name(line)


def _move(editor: Editor, intent: Intent) -> str:
    node, force = _line(editor, intent.line), _force(editor, intent.target)
    if place_in(force, node.key) is None:
        raise Conflict(refuse.NOT_OF_THAT_FACTION(force=tidy_name(force), unit=tidy_name(node)))
    if force is not node.force:
        # The line keeps its id and its options' ids, so it is moved in the choices, and the tree is grown afresh.
        choices = editor.choices()
        lines = tuple(replace(each, force=force.id) if each.line == node.id else each for each in choices.selections)
        editor.tree = Tree(editor.tree.system, replace(choices, selections=lines))
    return tidy_name(node)


def _add_force(editor: Editor, key: str, faction: str, parent: Node) -> Node:
    """With the inner forces that it must have, where there is one way to have them."""
    force = editor.add_force(key, faction, parent)
    wanted = [inner for inner in open_forces(force, editor.tree, faction) if span_of(inner)[0] > 0]
    for inner in wanted:
        editor.add_force(inner.key, faction, force)
    return force


def _new_force(editor: Editor, intent: Intent) -> str:
    parent = _force(editor, intent.target) if intent.target else editor.tree.root
    return tidy_name(_add_force(editor, intent.key, intent.faction, parent))


def _drop_force(editor: Editor, intent: Intent) -> str:
    tree = editor.tree
    if lost := next((each for each in tree.lost_forces if each.line == intent.line), None):
        tree.lost_forces.remove(lost)
        tree.root.lost = [each for each in tree.root.lost if each.force != lost.line]
        return lost.label
    force = _force(editor, intent.line)
    name = tidy_name(force)
    editor.remove_force(force)
    return name


def _change_force(editor: Editor, intent: Intent) -> str:
    """Only for a force with no units yet, so that nothing is lost."""
    force = _force(editor, intent.line)
    assert force.parent
    editor.remove_force(force)
    return tidy_name(_add_force(editor, intent.key, force.book.id, force.parent))


_CHANGES: dict[str, Callable[[Editor, Intent], str]] = {
    "add": _add,
    "option": _change_option,
    "move": _move,
    "add-force": _new_force,
    "drop-force": _drop_force,
    "change-force": _change_force,
}
