"""The messages that both engines and the site share, and the ways of putting messages together."""

from collections.abc import Sequence
from decimal import Decimal

from catalog.rules.messages import Message, npgettext_lazy, pgettext_lazy

SENTENCES = pgettext_lazy("sentences", "%(first)s %(rest)s")
ALL_OF = pgettext_lazy("all-of", "%(others)s and %(last)s")
ANY_OF = pgettext_lazy("any-of", "%(others)s or %(last)s")
COPIES = pgettext_lazy("copies", "%(count)s× %(name)s")
AMOUNT = pgettext_lazy("amount", "%(amount)s %(currency)s")
NICKNAMED = pgettext_lazy("nicknamed", "%(name)s “%(nickname)s”")
OPTION_IN_UNIT = pgettext_lazy("option-in-unit", "%(option)s in %(unit)s")
THE_ROSTER = pgettext_lazy("roster-as-subject", "The roster")
# Translators: this and the next head a table of stats.
MODEL_TABLE = pgettext_lazy("table.model", "Model")()
WEAPON_TABLE = pgettext_lazy("table.weapon", "Weapon")()
WOUNDS = pgettext_lazy("track.wounds", "Wounds")
MODELS = npgettext_lazy("models", "%(count)s model", "%(count)s models")
# Translators: what some games call the models of a squad.
FIGURES = npgettext_lazy("figures", "%(count)s figure", "%(count)s figures")
# Translators: the title of a roster that has no name. The blank is its faction, or else its game.
UNNAMED = pgettext_lazy("unnamed-roster", "%(faction)s roster")

REVISION = pgettext_lazy("revision", "Revision %(number)s")
PLAYTEST = pgettext_lazy("play-test", "Play-test %(number)s")
# Translators: it fills the blank in “Go back to %(revision)s”, “Use %(revision)s” and the like.
REVISION_WITHIN = pgettext_lazy("revision.in-a-sentence", "revision %(number)s")
# Translators: it fills the same blanks as “revision %(number)s”, so it must suit the same sentences.
PLAYTEST_WITHIN = pgettext_lazy("play-test.in-a-sentence", "play-test %(number)s")

LEGAL = pgettext_lazy("verdict.legal", "Legal")
NOT_LEGAL = pgettext_lazy("verdict.not-legal", "Not legal")
LEGAL_BY_HOUSE = pgettext_lazy("verdict.legal-by-house", "Legal with house rules")
NOT_LEGAL_BY_HOUSE = pgettext_lazy("verdict.not-legal-by-house", "Not legal, with house rules")
NOT_CHECKED = pgettext_lazy("verdict.not-checked", "Legality not checked")
TOTAL = pgettext_lazy("size.total", "%(total)s")
TOTAL_OF_LIMIT = pgettext_lazy("size.total-of-limit", "%(total)s / %(limit)s")
FUNDS_AND_RATING = pgettext_lazy("size.funds-and-rating", "%(funds)s left · rating %(rating)s")
RATING = pgettext_lazy("size.rating", "Rating %(rating)s")

EMPTY = pgettext_lazy("empty", "The roster is empty. Add a unit.")
OVER_LIMIT = pgettext_lazy("over-limit", "%(over)s over the limit of %(limit)s.")
RAISE_THE_LIMIT = pgettext_lazy("raise-the-limit", "Remove something, or raise the limit.")
REMOVE_SOME = pgettext_lazy("remove-some", "Remove %(gap)s.")
ADD_SOME = pgettext_lazy("add-some", "Add %(gap)s.")

NOT_A_COUNT = pgettext_lazy("correction.not-a-count", "Give a whole number from 1 to %(most)s, not “%(text)s”.")
NO_USUAL_COUNT = pgettext_lazy("correction.no-usual", "A correction needs the usual count too, as a whole number.")
NOT_CHANGES = pgettext_lazy(
    "correction.malformed",
    "“changes” may hold “models” and “wounds”, each with its “value” and its “usual” count, and “house”.",
)
MODELS_OUTDATED = npgettext_lazy(
    "correction.models-outdated",
    "%(name)s has changed since you corrected its models to %(corrected)s, so we count %(count)s model. Check that.",
    "%(name)s has changed since you corrected its models to %(corrected)s, so we count %(count)s models. Check that.",
)
WOUNDS_OUTDATED = pgettext_lazy(
    "correction.wounds-outdated",
    "%(name)s has changed since you corrected its wounds to %(corrected)s, so we use the game’s own. Check them.",
)
TOO_MANY_CORRECTED = pgettext_lazy(
    "correction.too-many", "A roster holds at most %(most)s models, so your count for %(name)s cannot be used."
)
TOO_MANY_MODELS = pgettext_lazy("too-many-models", "A roster holds at most %(most)s models.")
DEEP_SELECTIONS = pgettext_lazy("deep-selections", "A file nests at most %(most)s selections deep.")
BAD_PRICE = pgettext_lazy(
    "house.bad-price", "A price is from 0 to %(most)s, with two decimals at most, not “%(text)s”."
)
TOO_MANY_HOUSE_RULES = pgettext_lazy(
    "house.too-many",
    "A roster’s house rules hold at most %(most)s characters in all. Shorten or remove some, or put them in a pack.",
)
BAD_HOUSE_RULE = pgettext_lazy("house.malformed", "This house rule cannot be used, at “%(where)s”: %(problem)s.")
ADDED_BY_HOUSE = pgettext_lazy("house.added", "%(name)s (house rule)")
PRICE_CHANGED = pgettext_lazy("house.price-changed", "%(price)s, was %(usual)s")
STAT_CHANGED = pgettext_lazy("house.stat-changed", "%(column)s %(value)s, was %(usual)s")
STAT_CHANGED_IN = pgettext_lazy("house.stat-changed-in", "%(profile)s: %(column)s %(value)s, was %(usual)s")
GAINS = pgettext_lazy("house.gains", "Gains %(names)s")


def in_turn(first: str, *rest: str) -> str:
    """Whole sentences, one after another."""
    return SENTENCES(first=first, rest=in_turn(*rest)) if rest else first


def sentences_in(text: str) -> list[str]:
    """Those that `in_turn` put together."""
    if isinstance(text, Message) and text.template == SENTENCES:
        return [each for part in text.values.values() if isinstance(part, str) for each in sentences_in(part)]
    return [text]


def all_of(names: Sequence[str]) -> str:
    if len(names) > 1:
        return ALL_OF(others=tuple(names[:-1]), last=names[-1])
    return names[0] if names else ""


def any_of(names: Sequence[str]) -> str:
    if len(names) > 1:
        return ANY_OF(others=tuple(names[:-1]), last=names[-1])
    return names[0] if names else ""


def copies(count: int, name: str) -> str:
    return name if count == 1 else COPIES(count=count, name=name)


def amount_in(amount: Decimal, currency: str) -> Message | Decimal:
    return AMOUNT(amount=amount, currency=currency.rstrip()) if currency.strip() else amount


def over_the_limit(total: Decimal, limit: Decimal, currency: str) -> str:
    return in_turn(OVER_LIMIT(over=amount_in(total - limit, currency), limit=limit), RAISE_THE_LIMIT())
