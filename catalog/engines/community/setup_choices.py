"""Finding the choices on a roster's set-up lines, and giving them the answers that somebody else has fixed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from catalog.engines.community.bounds import can_be_picked, offered
from catalog.engines.community.editing import Editor
from catalog.engines.community.look import CommunityLook
from catalog.engines.community.nodes import Node, probe
from catalog.engines.community.option_rows import counter_of
from catalog.engines.community.options import Place, entries_in
from catalog.engines.community.sizes import sizes_in
from catalog.engines.community.values import unit_cost_of
from catalog.rules.names import fold
from catalog.rules.setup_choices import SetupAnswer, SetupChoice

_MOST_CHOICES = 30


def shared_choices(new_rosters: Sequence[CommunityLook]) -> tuple[SetupChoice, ...]:
    """Those that half of these rosters or more have, each with the answers that as many have."""
    found = [{(each.line, each.name): each.answers for each in _choices_of(look)} for look in new_rosters]

    def is_common(count: int) -> bool:
        return 2 * count >= len(new_rosters)

    shared = []
    for names, count in Counter(names for own in found for names in own).items():
        answers = Counter(answer for own in found for answer in own.get(names, ()))
        common = tuple(answer for answer, having in answers.items() if is_common(having))
        if is_common(count) and (len(common) > 1 or not answers):
            shared.append(SetupChoice(*names, common))
    return tuple(shared[:_MOST_CHOICES])


def _choices_of(look: CommunityLook) -> Iterator[SetupChoice]:
    for unit in look.force.units:
        if look.force.is_setting(unit) and (line := look.tree.lines.get(unit.line)):
            yield from _choices_among(line.option.places(), line, look)


def _choices_among(places: Iterable[Place], line: Node, look: CommunityLook) -> Iterator[SetupChoice]:
    """What costs points is the player's to buy, and the size of battle follows from the limit."""
    for place in places:
        names = _name(line.place), _name(place)
        if not place.option.is_group:
            if _is_free(line, place) and _is_switch(line, place):
                yield SetupChoice(*names)
        elif not _is_one_of(line, place):
            yield from _choices_among(place.members(), line, look)
        elif not sizes_in(look.tree.system, look.tree.given, line, place):
            answers = dict.fromkeys(_name(each) for each in entries_in(place.members()) if _is_free(line, each))
            if answers:
                yield SetupChoice(*names, tuple(answers))


def _name(place: Place) -> str:
    return " ".join(place.option.name.split())


def _is_free(line: Node, place: Place) -> bool:
    return can_be_picked(line, place) and not unit_cost_of(offered(line, place), line.book.main_currency)


def _is_switch(line: Node, place: Place) -> bool:
    node = next(iter(_picks(line, [place])), None) or offered(line, place)
    counter = counter_of(node, "", node.count)
    return (counter.least, counter.most) == (0, 1)


def _is_one_of(line: Node, group: Place) -> bool:
    view = probe(line, group)
    has_several = len(list(entries_in(group.members()))) > 1
    return has_several and counter_of(view, "", sum(pick.count for pick in view.children)).most == 1


def _picks(parent: Node, places: Iterable[Place]) -> list[Node]:
    keys = {place.key for place in places}
    return [pick for pick in parent.children if pick.key in keys]


def _called(name: str, places: Iterable[Place]) -> list[Place]:
    return [place for place in places if fold(place.option.name) == fold(name)]


def _groups_in(places: Iterable[Place]) -> Iterator[Place]:
    for place in places:
        if place.option.is_group:
            yield place
            yield from _groups_in(place.members())


def give_answer(editor: Editor, fixed: SetupAnswer) -> bool:
    """On each such line, in any force. A roster that has removed the line gets it back. Says if anything changed."""
    forces = list(editor.tree.root.all_forces())
    lines = [line for force in forces for line in force.children if _called(fixed.line, [line.place])]
    if lines or fixed.answer is False:
        changed = [_answer_on(editor, line, fixed) for line in lines]
        return any(changed)
    for force in forces:
        for place in _called(fixed.line, entries_in(iter(force.book.asking))):
            if can_be_picked(force, place) and _options_for(offered(force, place), fixed)[0]:
                _answer_on(editor, editor.add(force, place.key), fixed)
                return True
    return False


def _options_for(line: Node, fixed: SetupAnswer) -> tuple[Place | None, list[Place]]:
    """The option to have, and those to be without. There are neither where the line lacks the answer."""
    if isinstance(fixed.answer, bool):
        among = named = _called(fixed.name, entries_in(line.option.places()))
    else:
        groups = _called(fixed.name, _groups_in(line.option.places()))
        among = [place for group in groups for place in entries_in(group.members())]
        named = _called(fixed.answer, among)
    if fixed.answer is False:
        return None, among
    wanted = next((place for place in named if _picks(line, [place]) or can_be_picked(line, place)), None)
    return wanted, [place for place in among if wanted and place not in named]


def _answer_on(editor: Editor, line: Node, fixed: SetupAnswer) -> bool:
    wanted, others = _options_for(line, fixed)
    unwanted = _picks(line, others)
    for pick in unwanted:
        editor.set_count(pick, 0)
    if wanted and not _picks(line, [wanted]):
        editor.add(line, wanted.key)
        return True
    return bool(unwanted)
