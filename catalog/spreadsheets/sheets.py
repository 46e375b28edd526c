"""Every sheet of a workbook: its title, its headings, and what the template says of each."""

from dataclasses import dataclass

from catalog.spreadsheets import card_headings

STATS = "stats"


@dataclass(frozen=True)
class SheetHeading:
    """`field` is the table's field, or the name of a cell that stands for several."""

    field: str
    title: str
    note: str = ""
    example: str = ""
    other_titles: tuple[str, ...] = ()


@dataclass(frozen=True)
class Page:
    title: str
    purpose: str
    headings: tuple[SheetHeading, ...]
    other_titles: tuple[str, ...] = ()


def _name(example: str, note: str = "As players see it.") -> SheetHeading:
    return SheetHeading("name", "Name", note, example)


def _cost(example: str, note: str) -> SheetHeading:
    return SheetHeading("cost", "Cost", note, example, ("points", "pts", "price"))


_KEY = SheetHeading("key", "Key", "Leave it blank in a new row. An export fills it in, so that a row can be renamed.")
_STATS = SheetHeading(STATS, "")
_KEYWORDS = SheetHeading("keywords", "Keywords", "With ; between. Unique allows one a roster.", "", ("keyword",))
_ABILITIES = SheetHeading("abilities", "Abilities", "From the Abilities sheet, with ; between.", "", ("ability",))
_OTHER_NAMES = SheetHeading("other_names", "Other names", "Other spellings that a typed list may use, with ; between.")
_WHEN_NOTE = (
    "Blank: always. Otherwise conditions that must all hold, with ; between: unit has Shield; unit lacks Bow; "
    "unit is Captain; roster has Captain; roster lacks Hired; faction is Watch; faction is not Cult."
)
_UNIT_WHEN_NOTE = (
    "Blank: always. Otherwise it can be taken only where all of these hold, with ; between: roster has Captain; "
    "roster lacks Hired; faction is not Cult."
)


def _icon(example: str, blank: str = "none") -> SheetHeading:
    note = f"A name from the admin's icon picker or Material Design Icons, such as sword. Blank: {blank}."
    return SheetHeading("icon", "Icon", note, example)


def _when(example: str) -> SheetHeading:
    return SheetHeading("when", "When", _WHEN_NOTE, example, ("only if", "if", "condition", "conditions"))


_GAME = (
    SheetHeading("title", "Title", "The game's name, such as Ashmarket.", "", ("name",)),
    SheetHeading(
        "slug", "Slug", "A short name for addresses and lists. Blank: made from the title.", "", ("short name",)
    ),
    SheetHeading("currency", "Currency", "What costs are counted in, such as crowns. Blank: the game has no points."),
    SheetHeading(
        "sizes", "Usual limits", "Such as 500, or 100; 200; 300.", "", ("usual limit", "limit", "point limit")
    ),
    SheetHeading("one_faction", "One faction a roster", "Blank: yes.", "", ("one faction", "one faction per roster")),
    SheetHeading("draft", "Draft", "Yes keeps this from players while you work, and no opens a draft to them."),
    SheetHeading("theme", "Theme", "The look of its cards. Blank: plain."),
    SheetHeading("summary", "Summary", "A sentence or two for the home page."),
    SheetHeading("credits", "Credits", "Who made the game."),
    SheetHeading("other_names", "Other names", "Other titles that a typed list may use, with ; between."),
    SheetHeading("length_unit", "Maps are in", "Inches or cm. Blank: inches."),
    SheetHeading("attack_dice", "Attack dice", "Such as D20 or 2D6. Blank: no odds table."),
    SheetHeading("attack_must_beat", "Attack must beat", "Blank: it is enough to equal the defence."),
    SheetHeading("cover_bonus", "Cover bonus", "Added to the defence in cover."),
    SheetHeading("odds_note", "What the odds leave out", "Printed under the odds table."),
    SheetHeading("scenario_dice", "Scenario dice", "Rolled for a random scenario, such as D6."),
    SheetHeading("funds", "Starting funds", "What each roster of a campaign has to spend.", "", ("funds",)),
    SheetHeading("money", "Name of the funds", "Such as Gold. Blank: the game's currency."),
    SheetHeading("resources", "Resources", "What a campaign's roster keeps beside its funds, such as Relics; Fame."),
    SheetHeading("tallies", "Tallies", "What each model of a campaign keeps count of, such as Experience; Kills."),
    SheetHeading("advances", "Advances", "Options or groups that are earned, and cost no funds, with ; between."),
    SheetHeading("injuries", "Injuries", "Options or groups that are lasting injuries, with ; between."),
    SheetHeading("rating", "Rating sums", "A totalled stat column. Blank: the roster's cost.", "", ("rating",)),
)
_COLUMN = (
    _name("Move", "Give each a column with this heading on Units or Options, or on Equipment if it is for weapons."),
    SheetHeading("for_weapons", "For weapons", "Blank: it is a stat of units.", "", ("weapon", "weapons")),
    SheetHeading("suffix", "Suffix", 'Follows a number, such as " or +.', '"'),
    SheetHeading(
        "is_totalled", "Totalled", "Yes adds it up over every model, beside the points.", "", ("totaled", "total")
    ),
    SheetHeading("meaning", "Meaning", "Explained in the glossary.", "How far it moves in a turn"),
    SheetHeading("track_step", "Track step", "Gives cards a box to tick for each step, as for wounds."),
    SheetHeading("role", "In the attack roll", "For the odds table."),
    _icon("run-fast"),
)
_FACTION = (
    _name("Watch"),
    SheetHeading("colour", "Colour", "Such as #1f5fa8.", "#1f5fa8", ("color",)),
    SheetHeading("emblem", "Emblem", "Blank: shield.", "tower"),
    SheetHeading("summary", "Summary", "One line.", "Keepers of the market's peace"),
)
_UNIT = (
    _name("Militia"),
    SheetHeading("faction", "Faction", "Blank: any faction may take it. Or several, such as Watch or Cult.", "Watch"),
    _cost("0", "For the unit as a whole, on top of its cost per figure. Write 0 for something free."),
    _STATS,
    _KEYWORDS,
    SheetHeading("equipment", "Equipment", "What it always carries, from the Equipment sheet, with ; between."),
    _ABILITIES,
    SheetHeading(
        "figures", "Figures", "Such as 5, 1 to 5, or 3 or more. Blank: 1.", "1 to 5", ("squad size", "unit size")
    ),
    SheetHeading("cost_per_figure", "Cost per figure", "Paid for every figure.", "25", ("cost per model", "cost each")),
    SheetHeading(
        "groups", "Option groups", "What it may choose from, with ; between.", "Gear", ("groups", "option group")
    ),
    _icon("spearman", "its faction's emblem"),
    SheetHeading("when", "When", _UNIT_WHEN_NOTE, "", ("only if",)),
    SheetHeading("factions", "Only for factions", "With Faction blank: those that may take it.", "", ("factions",)),
    SheetHeading("usual_size", "Figures to start with", "Blank: the fewest."),
    SheetHeading("starts_with", "Starts with", "Options that a new unit has, in place of their groups' defaults."),
    SheetHeading("summary", "Summary", "Shown on the unit's page."),
    _OTHER_NAMES,
    SheetHeading("attacks", "Can attack", "No leaves it out of the odds table. Blank: yes."),
    SheetHeading("cover_bonus", "Cover bonus", "In place of the game's."),
    SheetHeading("token_mm", "Token size in mm", "Blank: 25."),
)
_GROUP = (
    _name("Gear", "A list to choose from. Any number of units can share it."),
    SheetHeading("least", "At least", "The fewest that must be taken from it. Blank: none.", "0", ("least", "min")),
    SheetHeading("most", "At most", "Blank: any number.", "3", ("most", "max")),
    SheetHeading(
        "whole_roster", "For the whole roster", "Yes puts its options on lines of their own.", "", ("whole roster",)
    ),
)
_OPTION = (
    _name("Shield", "For a weapon, fill in its weapon stats on this row, or name an item of the Equipment sheet."),
    SheetHeading("group", "Group", "For another price in another list, add a row.", "Gear", ("option group", "list")),
    _cost("5", "Write 0 for something free."),
    SheetHeading(
        "per_figure", "For each figure", "Yes: every figure has it, and pays.", "yes", ("per figure", "per model")
    ),
    SheetHeading("most_count", "At most", "Of this option. Blank: as its group allows.", "1", ("most", "max")),
    _when("unit lacks Great Axe"),
    _STATS,
    SheetHeading("text", "Text", "A rule that comes with it."),
    SheetHeading("default_count", "Taken by default", "How many a new unit starts with.", "", ("default",)),
    SheetHeading("is_model", "Is a model", "Yes for a member of a squad, with stats of its own."),
    _KEYWORDS,
    SheetHeading(
        "equipment", "Equipment", "Blank: the item of the same name, if there is one. Write (none) for no item."
    ),
    _ABILITIES,
    SheetHeading(
        "groups", "Its own option groups", "What it may choose from in turn, with ; between.", "", ("option groups",)
    ),
    _OTHER_NAMES,
)
_LIMIT = (
    SheetHeading(
        "counting", "Counting", "Picks (a squad is one), models, cost, or a totalled stat.", "models", ("count",)
    ),
    SheetHeading("least", "At least", "A number, or a share of the roster's limit such as 25%.", "", ("least", "min")),
    SheetHeading("most", "At most", "A number, or a share of the roster's limit such as 25%.", "7", ("most", "max")),
    SheetHeading("unit", "Unit", "Name one unit, option or keyword, or none to cover everything.", "Archers"),
    SheetHeading("option", "Option", "Sword counts in every group, and Sword (Gear) in that one."),
    SheetHeading("keyword", "Keyword", "Covers whatever has this keyword."),
    _when("faction is Watch"),
    SheetHeading("each", "Each by itself", "Blank: a keyword's units count together."),
    SheetHeading("within_unit", "Within each unit", "Blank: within the roster."),
    SheetHeading(
        "per", "For every", "For a ratio: a number and a unit, option or keyword, such as 2 Militia.", "", ("per",)
    ),
    SheetHeading("round_up", "Round up", "A part of that number counts as a whole one. Blank: yes."),
)
_EFFECT = (
    SheetHeading("operation", "Change", "Set, add to, multiply, or grant an ability.", "Set", ("operation",)),
    SheetHeading("column", "Stat", "From the Stat columns sheet, or Cost.", "Move", ("stat column",)),
    SheetHeading("value", "Value", "Such as 2, -1 or 0.5. Only Set takes text.", "3"),
    _when("unit has Heavy Armour; unit has Shield"),
    SheetHeading("option", "With option", "Name one option or ability that brings it, or neither.", "", ("option",)),
    SheetHeading("ability", "With ability", "Name one option or ability that brings it, or neither.", "", ("ability",)),
    SheetHeading("grants", "Ability granted", "For Grant an ability.", "", ("grants",)),
    SheetHeading(
        "whole_roster", "Reaches the whole roster", "Blank: only the model that has it.", "", ("whole roster",)
    ),
    SheetHeading("units", "Only these units", "With ; between. Blank: any.", "", ("units", "unit")),
    SheetHeading("keywords", "Or these keywords", "With ; between. Blank: any.", "", ("keywords", "keyword")),
)
_TRACK_MARK = (
    _name("Half Move", "What happens at this point of the track."),
    SheetHeading("unit", "Unit", "From the Units sheet.", "Ogre"),
    SheetHeading("column", "Track", "A stat column that has a track step.", "Wounds"),
    SheetHeading("at", "When this much is left", "A number.", "2", ("at",)),
)
_TOKEN = (
    _name("Smoke"),
    SheetHeading("count", "Count", "Blank: 1.", "2"),
    SheetHeading("size", "Diameter", "From 20 to 180 mm. Blank: 25.", "3"),
    SheetHeading("size_unit", "In", "Blank: mm.", "inches"),
    SheetHeading("is_template", "Is an area template", "Blank: it is a marker.", "yes"),
    SheetHeading("ability", "Only with the ability", "Prints only for rosters that have it.", "", ("ability",)),
    SheetHeading(
        "is_status", "Is a status marker", "Yes: it goes beside a model, and play mode offers it.", "", ("status",)
    ),
    SheetHeading("one_per", "One for every", "A number of units. A roster gets as many as it needs, up to the count."),
    _icon("smoke"),
)
_SECTION = (
    _name("Moving"),
    SheetHeading(
        "text", "Text", "A line that starts with a dash and a space is a list item.", "A model moves up to its Move."
    ),
    SheetHeading("is_ruling", "Is a ruling", "It settles what the rules leave unclear."),
    SheetHeading("lists_weapons", "Lists weapons", "Follows the text with a table of every weapon."),
)
_REFERENCE_CARD = (
    SheetHeading("name", "Name", "As players see it.", "Hold the Gate", card_headings.NAMES),
    SheetHeading("cost", "Cost", "As it is to be printed.", "1 CP", tuple(card_headings.COSTS)),
    SheetHeading("kind", "Kind or phase", "Cards of one kind are kept together.", "Melee", card_headings.KINDS),
    SheetHeading(
        "text",
        "Text",
        "Each line is a paragraph, and may start with a label such as When: or Effect:.",
        "Effect: One model cannot be pushed back this turn.",
        (*card_headings.TEXTS, *card_headings.LABELS),
    ),
    SheetHeading(
        "only_with",
        "Only with",
        "A faction, detachment, unit, option or keyword. With ; between several, any one will do. Blank: every roster.",
        "Watch",
        card_headings.CONDITIONS,
    ),
)
_KEYWORD = (
    _name("Heroes"),
    SheetHeading("is_heading", "Is a heading", "Yes: the builder lists its units under it.", "yes", ("heading",)),
)
_EQUIPMENT = (_name("Lantern"), _STATS, SheetHeading("text", "Text", "Its rule.", "Sees 12 inches in the dark."))
_ABILITY = (_name("Fearless"), SheetHeading("text", "Text", "Its rule.", "Never flees."))
_PROFILE = (_name("Enraged"), SheetHeading("unit", "Unit", "From the Units sheet.", "Ogre"), _STATS)


def _page(title: str, purpose: str, headings: tuple[SheetHeading, ...], *other_titles: str) -> Page:
    return Page(title, purpose, (*headings, _KEY), other_titles)


PAGES = {
    "game": Page("Game", "Its title, currency and usual limit.", _GAME, ("Game settings",)),
    "column": _page("Stat columns", "The stats of units and weapons, and which are totalled.", _COLUMN, "Columns"),
    "faction": _page("Factions", "Their colours and emblems.", _FACTION),
    "keyword": _page("Keywords", "Tags that limits can count, and the builder's headings.", _KEYWORD),
    "unit": _page("Units", "What a player picks.", _UNIT),
    "optiongroup": _page("Option groups", "The lists that units choose from.", _GROUP, "Groups"),
    "option": _page("Options", "What each list offers, at what price. A weapon needs only this row.", _OPTION),
    "limit": _page("Limits", "The least and most that a roster may hold.", _LIMIT),
    "effect": _page("Effects", "What changes a stat or a cost, or grants an ability.", _EFFECT),
    "equipment": _page("Equipment", "Items that units carry. One with stats is a weapon.", _EQUIPMENT, "Weapons"),
    "ability": _page("Abilities", "Named rules.", _ABILITY),
    "profile": _page("Further stat lines", "A unit's second or third line of stats.", _PROFILE),
    "trackmark": _page("Track marks", "What happens as a unit's track runs down.", _TRACK_MARK),
    "token": _page("Tokens", "Markers and area templates to print.", _TOKEN),
    "section": _page("Reference sections", "The rules reference.", _SECTION),
    "referencecard": _page("Reference cards", "Stratagems, spells and objectives, to print and play.", _REFERENCE_CARD),
}
