"""The words of a game's public page of changes, as Messages, since what differs between two revisions is cached."""

from catalog.rules.messages import english, npgettext_lazy, pgettext_lazy

NOTHING: str = pgettext_lazy("change.none", "none")()
YES, NO = pgettext_lazy("change.yes", "yes")(), pgettext_lazy("change.no", "no")()
COST_OF = pgettext_lazy("change.cost-of", "cost of %(part)s")
UNIT_IN = pgettext_lazy("change.unit-in", "%(unit)s (%(factions)s)")
FACTIONS = npgettext_lazy("change.factions", "%(count)s faction", "%(count)s factions")
MORE_FILES = npgettext_lazy("change.more-files", "%(count)s more file", "%(count)s more files")

# The names of the tables, and of the fields that matter to a player.
_TABLES = (
    pgettext_lazy("change.game", "game")(),
    pgettext_lazy("change.stat-column", "stat column")(),
    pgettext_lazy("change.faction", "faction")(),
    pgettext_lazy("change.keyword", "keyword")(),
    pgettext_lazy("change.ability", "ability")(),
    pgettext_lazy("change.equipment", "equipment")(),
    pgettext_lazy("change.option-group", "option group")(),
    pgettext_lazy("change.option", "option")(),
    pgettext_lazy("change.unit", "unit")(),
    pgettext_lazy("change.further-stat-line", "further stat line")(),
    pgettext_lazy("change.track-mark", "track mark")(),
    pgettext_lazy("change.scenario", "scenario")(),
    pgettext_lazy("change.side", "side")(),
    pgettext_lazy("change.map-feature", "map feature")(),
    pgettext_lazy("change.limit", "limit")(),
    pgettext_lazy("change.effect", "effect")(),
    pgettext_lazy("change.condition", "condition")(),
    pgettext_lazy("change.token", "token")(),
    pgettext_lazy("change.reference-section", "reference section")(),
    pgettext_lazy("change.reference-card", "reference card")(),
)
_FIELDS = (
    pgettext_lazy("change.name", "name")(),
    pgettext_lazy("change.other-names", "other names")(),
    pgettext_lazy("change.title", "title")(),
    pgettext_lazy("change.summary", "summary")(),
    pgettext_lazy("change.credits", "credits")(),
    pgettext_lazy("change.theme", "theme")(),
    pgettext_lazy("change.currency", "currency")(),
    pgettext_lazy("change.usual-limits", "usual limits")(),
    pgettext_lazy("change.text", "text")(),
    pgettext_lazy("change.cost", "cost")(),
    pgettext_lazy("change.cost-per-figure", "cost per figure")(),
    pgettext_lazy("change.for-each-figure", "for each figure")(),
    pgettext_lazy("change.at-most", "at most")(),
    pgettext_lazy("change.least", "least")(),
    pgettext_lazy("change.most", "most")(),
    pgettext_lazy("change.fewest-figures", "fewest figures")(),
    pgettext_lazy("change.most-figures", "most figures")(),
    pgettext_lazy("change.keywords", "keywords")(),
    pgettext_lazy("change.abilities", "abilities")(),
    pgettext_lazy("change.option-groups", "option groups")(),
    pgettext_lazy("change.only-these-factions", "only these factions")(),
    pgettext_lazy("change.starts-with", "starts with")(),
    pgettext_lazy("change.picture", "picture")(),
    pgettext_lazy("change.point-limit", "point limit")(),
    pgettext_lazy("change.set-force", "set force")(),
    pgettext_lazy("change.special-rules", "special rules")(),
    pgettext_lazy("change.turns", "turns")(),
    pgettext_lazy("change.amount", "amount")(),
    pgettext_lazy("change.value", "value")(),
    pgettext_lazy("change.kind-or-phase", "kind or phase")(),
    pgettext_lazy("change.only-with", "only with")(),
)
_BY_NAME = {english(word): word for word in (*_TABLES, *_FIELDS)}


def word_for(verbose_name: object) -> str:
    """A field that only authors care about keeps the English of their forms."""
    return _BY_NAME.get(str(verbose_name), str(verbose_name))
