"""Why a file or a text cannot be read or written. Messages, since that happens in another process, or in English."""

from catalog.rules.messages import npgettext_lazy, pgettext_lazy

# A file that is no roster. Most are followed by FORMATS.
FORMATS = pgettext_lazy(
    "exchange.formats", "Use a list as text or JSON, or a .ros, .rosz or .json roster from BattleScribe or New Recruit."
)
EMPTY = pgettext_lazy("exchange.empty", "This is empty.")
OFFICE_DOCUMENT = pgettext_lazy("exchange.office-document", "This is an office document, not a list.")
PDF = pgettext_lazy("exchange.pdf", "This is a PDF, not a list.")
PICTURE = pgettext_lazy("exchange.picture", "This is a picture, not a list.")
RICH_TEXT = pgettext_lazy("exchange.rich-text", "This is rich text (RTF), not a list.")
OTHER_JSON = pgettext_lazy("exchange.other-json", "This is JSON, but not a roster.")
WEB_PAGE = pgettext_lazy(
    "exchange.web-page", "This is a web page, not a roster. Use the .ros or .rosz file that your builder saves."
)
OTHER_XML = pgettext_lazy(
    "exchange.other-xml",
    "This is XML that starts with %(tag)s, not a roster. Use the .ros or .rosz file that your builder saves.",
)
CATALOGUE = pgettext_lazy(
    "exchange.catalogue", "This is a catalogue, which lists what can be picked, not a roster. Export your list instead."
)
GAME_SYSTEM = pgettext_lazy(
    "exchange.game-system",
    "This is a game system, which lists what can be picked, not a roster. Export your list instead.",
)
NO_ROSTER = pgettext_lazy(
    "exchange.no-roster", "This is not a BattleScribe or New Recruit roster: it names no game system and has no forces."
)

# A damaged file. A reason is the parser's own English.
DAMAGED_ZIP = pgettext_lazy("exchange.damaged-zip", "This zipped file is damaged or has a password. Export it again.")
DAMAGED_JSON = pgettext_lazy("exchange.damaged-json", "This JSON is cut off or damaged at line %(line)s: %(reason)s.")
DAMAGED_XML = pgettext_lazy(
    "exchange.damaged-xml", "This XML is cut off or damaged (%(reason)s). Export the roster again."
)
DAMAGED_AT = pgettext_lazy("exchange.damaged-at", "This file is damaged at %(place)s: %(reason)s.")
BAD_COUNT = pgettext_lazy("exchange.bad-count", "This file is damaged: a unit's count is below 1.")
BAD_COST = pgettext_lazy("exchange.bad-cost", "This file is damaged: a cost is out of all range.")
ENTITIES = pgettext_lazy(
    "exchange.entities", "This XML declares entities, which we refuse. No builder's roster needs them."
)
OTHER_VERSION = pgettext_lazy(
    "exchange.other-version", "This release reads version %(ours)s of this file, and it is version %(theirs)s."
)

# Sizes.
SEVERAL_IN_ZIP = npgettext_lazy(
    "exchange.several-in-zip",
    "This zip holds %(count)s files, and a zipped roster holds one. Unzip it and pick one.",
    "This zip holds %(count)s files, and a zipped roster holds one. Unzip it and pick one.",
)
OUT_OF_TIME = pgettext_lazy(
    "exchange.out-of-time", "The server ran out of time or memory while reading this large file. Try again."
)
TOO_MANY_ELEMENTS = pgettext_lazy(
    "exchange.too-many-elements", "A roster file holds at most %(most)s elements, and this one has more."
)
TOO_MANY_MODELS = pgettext_lazy(
    "exchange.too-many-models", "A roster holds at most %(most)s models, and this has %(number)s."
)
LONG_RULE = pgettext_lazy(
    "exchange.long-rule", "A rule's text holds at most %(most)s characters, and %(name)s has more."
)
LARGE_IMPORT = pgettext_lazy(
    "exchange.large-import", "One import takes at most %(size)s MB unzipped. Import fewer files at a time."
)
TOO_MANY_ROSTERS = pgettext_lazy(
    "exchange.too-many-rosters", "One import takes at most %(most)s rosters, and this has %(number)s."
)

# Another builder's roster.
JSON_ONLY = pgettext_lazy("exchange.json-only", "A roster from another builder converts to JSON only.")
NO_ROS = pgettext_lazy(
    "exchange.no-ros", "This roster came as JSON, so we have no .ros of it. Rebuild it in its game, and convert that."
)
NO_RULES_TO_EDIT = pgettext_lazy(
    "exchange.no-rules-to-edit", "This roster is from another builder, and we lack its game's rules for editing."
)
NO_RULES_TO_COMPARE = pgettext_lazy(
    "exchange.no-rules-to-compare", "This roster is from another builder, and we lack its game's rules for comparing."
)
NO_RULES_TO_FILL = pgettext_lazy(
    "exchange.no-rules-to-fill",
    "This roster is from another builder, and we lack its game's rules for spending what is left.",
)
NO_FILLING = pgettext_lazy(
    "exchange.no-filling", "The data of %(game)s does not have what is needed for spending what is left."
)
NO_RULES_FOR_CAMPAIGN = pgettext_lazy(
    "exchange.no-rules-for-campaign",
    "This roster is from another builder, and we lack its game's rules for a campaign.",
)
NO_CHOICES = pgettext_lazy(
    "exchange.no-choices", "This JSON has a roster's cards but not its choices. Rebuild the other builder's own file."
)
NO_SYSTEM_ID = pgettext_lazy(
    "exchange.no-system-id", "This roster does not give the id of its game system, so it cannot be rebuilt."
)
GAME_NOT_HERE = pgettext_lazy(
    "exchange.game-not-here",
    "This roster is for %(game)s (system %(id)s), which is not among the games here. An administrator can load its "
    "data, as with import_catalogues.",
)

# A text. Its headers are English in every language.
OTHER_FORMAT = pgettext_lazy(
    "exchange.other-format", "Line %(number)s: this release reads text format %(ours)s, not “%(text)s”."
)
SEVERAL_GAMES = pgettext_lazy(
    "exchange.several-games", "This list fits more than one game. Put %(lines)s above its units."
)
ALL_STRUCK_OUT = pgettext_lazy(
    "exchange.all-struck-out", "Every unit in this list is struck out with tildes (~), so there is nothing to read."
)
# Translators: leave “Game:” as it is, since lists are in English.
NO_GAME_FITS = pgettext_lazy(
    "exchange.no-game-fits",
    "This is not a list that we can read: no game here has these units. Check their names, or put a line such as "
    "“Game: the game's name” above them.",
)
LONG_HEADER = pgettext_lazy("exchange.long-header", "%(header)s can hold at most %(most)s characters.")
NO_SCENARIOS = pgettext_lazy("exchange.no-scenarios", "%(game)s has no scenarios, so it takes no scenario.")
NO_SIDES = pgettext_lazy("exchange.no-sides", "%(game)s has no scenarios, so it takes no side.")
NO_POINTS = pgettext_lazy("exchange.no-points", "%(game)s has no points, so it takes no limit.")
SIDE_NEEDS_SCENARIO = pgettext_lazy(
    "exchange.side-needs-scenario", "The side “%(name)s” needs a scenario that has it. Name the scenario too."
)
