"""Evidence goes in; a presentation comes out. The data's own hints come first, and then the words that games share."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from catalog.rosterfile.evidence import RANGE_COLUMN, ColumnEvidence, Evidence, TypeEvidence
from catalog.rosterfile.models import MODEL_WORDS
from catalog.rules import presentation as use
from catalog.rules.figures import WOUND_COLUMNS
from catalog.rules.presentation import Presentation, Table, plain_name

# Raise it with any change to what is guessed, so that stored guesses are made again.
GUESS_VERSION = 3

_HINTED_TYPES = {
    "model": use.STATS,
    "weapon": use.WEAPON,
    "ability": use.ABILITY,
    "spell": use.ABILITY,
    "rule": use.RULE,
}
_HINTED_COLUMNS = {"longText": use.TEXT, "annotation": use.REMARK, "wounds": use.WOUNDS}
_BODY_TYPE = re.compile(r"\b(units?|models?|stats?|statline|characteristics|fighter|character|vehicles?|team)\b")
_WEAPON_TYPE = re.compile(r"weapon|attack|ranged|melee|shooting|\bguns?\b|armament")
_RULE_TYPE = re.compile(r"\b(special|universal|core) rules?\b|^(rules?|keywords?)$")
_MOVE_COLUMN = re.compile(r"^(m|ma|mv|mov|move|movement|sp|spd|speed)$")
_KEYWORD_COLUMN = re.compile(r"keyword|special|trait|abilit|^(sr|wr|rules|notes?|qualities|properties)$")
_RANGED_TYPE = re.compile(r"range|shoot|missile")
_ORDER = (use.STATS, use.DETAIL, use.WEAPON, use.FIGURES, use.ABILITY, use.RULE)
_SETTINGS = (
    "config*",
    "* configuration",
    "set-up",
    "setup",
    "settings",
    "faction",
    "*stash*",
    "*selector*",
    "army composition",
)
_ICONS = {
    "wizard-hat": ("wizard*", "mage*", "sorcer*"),
    "airplane": ("*aircraft", "flyer*", "air support"),
    "battle-walker": ("*walker*",),
    "tank": ("*vehicle*", "tank*", "*transport*", "armoured car*"),
    "clawed-beast": ("*monster*", "*beast*", "behemoth*"),
    "crown": ("*character*", "*hero*", "lord*", "leader*", "hq", "headquarters", "command*"),
    "horse-human": ("*cavalry*", "mounted", "*chariot*"),
    "gun-turret": ("*artillery*", "war machine*", "war engine*"),
    "account-group": ("*infantry*", "*troop*", "battleline", "core", "henchm*"),
}
_ASIDE = {
    "Legends": ("legends", "*[legends]*", "*(legends)*"),
    "Legacy": ("*[legacy]*", "*(legacy)*"),
    "Unofficial": ("unofficial", "homebrew", "*[unofficial]*", "*(unofficial)*", "*[homebrew]*", "*(homebrew)*"),
    use.ALLIES: ("allies", "allied units", "allies: *"),
}
_USUAL = Presentation(
    aside=tuple((name, label) for label, names in _ASIDE.items() for name in names),
    categories=tuple((name, use.SETTING) for name in _SETTINGS),
    icons=tuple((name, icon) for icon, names in _ICONS.items() for name in names),
    numbers=(("crew", use.MODELS),),
    leaders=("character*", "* character*", "hero*", "* hero", "lord*", "hq"),
)


def guessed(evidence: Evidence) -> Presentation:
    stat_lines = _stat_lines(evidence.types)
    uses = {
        name: use.STATS if name in stat_lines else _use_of(plain_name(name), found)
        for name, found in evidence.types.items()
    }

    def rank(name: str) -> tuple[object, ...]:
        found = evidence.types[name]
        is_melee = uses[name] == use.WEAPON and not _is_ranged(name, found)
        return _ORDER.index(uses[name]), is_melee, found.rank, -found.holders

    hidden = sorted(evidence.hidden_categories - evidence.shown_categories)
    keywords = sorted(name for name in evidence.headings if evidence.keywords[name] and name not in hidden)
    parts = {name: _usual_part(kinds) for name, kinds in evidence.entry_parts.items()}
    own = Presentation(
        profiles=tuple((name, uses[name]) for name in sorted(uses, key=rank)),
        columns=tuple(row for name, found in evidence.types.items() for row in _columns(name, found, uses[name])),
        categories=(*_USUAL.categories, *_all(hidden, use.HIDDEN), *_all(keywords, use.KEYWORD)),
        entries=tuple(sorted((name, kind) for name, kind in parts.items() if kind and "*" not in name)),
        style=use.ARMY if 10 * evidence.squads > evidence.units else use.SKIRMISH,
    )
    return own.over(_USUAL)


def _usual_part(kinds: Counter[str]) -> str:
    """What nearly all the entries of one name are, or of one group's name."""
    kind, count = kinds.most_common(1)[0]
    return kind if 4 * count >= 3 * kinds.total() else ""


def _all(names: list[str], what: str) -> Table:
    return tuple((name, what) for name in names if "*" not in name)


def _stat_lines(types: Mapping[str, TypeEvidence]) -> set[str]:
    """Those that the data says are, or else that are named as such, or else that units are given under their names."""
    hinted = {name for name, found in types.items() if found.hint == "model"}
    likely = {name: found for name, found in types.items() if not found.hint and _may_be_stats(plain_name(name), found)}
    named = {name for name, found in likely.items() if _reads_as_stats(plain_name(name), found)}
    return hinted or named or {name for name, found in likely.items() if _is_given_to_units(found)}


def _figures_in(found: TypeEvidence) -> int:
    return sum(column.holds_figures for column in found.columns.values())


def _may_be_stats(name: str, found: TypeEvidence) -> bool:
    """In a file too old to name its types, their columns stand for the name."""
    is_weapon = _WEAPON_TYPE.search(name) and not _BODY_TYPE.search(name) and "/" not in name
    return len(found.columns) > 1 and _figures_in(found) > 0 and not is_weapon and 2 * found.rolls <= found.holders


def _reads_as_stats(name: str, found: TypeEvidence) -> bool:
    columns = [plain_name(column) for column in found.columns]
    if any(column in WOUND_COLUMNS or _MOVE_COLUMN.match(column) for column in columns):
        return True
    return bool(_BODY_TYPE.search(name)) and not _has_range(found) and (len(columns) > 2 or _figures_in(found) > 1)


def _is_given_to_units(found: TypeEvidence) -> bool:
    is_theirs = 2 * found.bodies > found.holders and 3 * found.namesakes >= found.holders
    return is_theirs and len(found.columns) > 2 and not _has_range(found)


def _has_range(found: TypeEvidence) -> bool:
    return any(RANGE_COLUMN.match(plain_name(column)) for column in found.columns)


def _use_of(name: str, found: TypeEvidence) -> str:
    """Of a type that is no stat line."""
    if found.hint in _HINTED_TYPES:
        return _HINTED_TYPES[found.hint]
    figures = _figures_in(found)
    has_text = any(column.holds_text for column in found.columns.values())
    if len(found.columns) > 1 and (_WEAPON_TYPE.search(name) or (_has_range(found) and not _ends_in_text(found))):
        return use.WEAPON
    if has_text or not figures:
        return use.RULE if _RULE_TYPE.search(name) else use.ABILITY
    return use.DETAIL if len(found.columns) <= 2 and not _is_a_chart(found) else use.FIGURES


def _is_a_chart(found: TypeEvidence) -> bool:
    """Several rows to each holder, as in a table of rolls."""
    return found.holders > 0 and not found.namesakes and found.seen == found.holders > 2


def _ends_in_text(found: TypeEvidence) -> bool:
    """As a spell does, which has a range too."""
    return any(column.texts > column.figures + column.phrases for column in found.columns.values())


def _is_ranged(name: str, found: TypeEvidence) -> bool:
    ranges = (each for column, each in found.columns.items() if RANGE_COLUMN.match(plain_name(column)))
    return bool(_RANGED_TYPE.search(plain_name(name))) or any(each.figures > each.phrases for each in ranges)


def _columns(kind: str, found: TypeEvidence, kind_use: str) -> Iterator[tuple[str, str]]:
    given = set[str]()
    for name, column in found.columns.items():
        what = _HINTED_COLUMNS.get(column.hint) or _column_use(plain_name(name), column, kind_use)
        if what in given and what in (use.WOUNDS, use.KEYWORDS):
            what = use.TEXT if what == use.KEYWORDS else ""
        if what:
            given.add(what)
            yield f"{kind}: {name}", what


def _column_use(name: str, column: ColumnEvidence, kind_use: str) -> str:
    if kind_use == use.STATS and column.holds_figures:
        return use.WOUNDS if name in WOUND_COLUMNS else use.MODELS if name in MODEL_WORDS else ""
    if kind_use == use.WEAPON and _KEYWORD_COLUMN.search(name):
        return use.KEYWORDS
    is_text = column.holds_text or (kind_use == use.STATS and _KEYWORD_COLUMN.search(name))
    return use.TEXT if is_text else ""
