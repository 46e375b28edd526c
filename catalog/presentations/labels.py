"""What editors read for each field of a presentation, and for each thing that it can say."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from catalog.presentations.form import NONE
from catalog.rules import campaign_terms as campaign
from catalog.rules import presentation as use
from catalog.rules.themes import THEMES

FIELDS: dict[str, StrOrPromise] = {
    "style": _("On the table"),
    "theme": _("Theme"),
    "card_size": _("Card size"),
    "text_layout": _("Layout as text"),
    "parts": _("Parts of the usual pack"),
    "scores": _("Scores in Play"),
    "profiles": _("Type of profile"),
    "order": _("Place on the card"),
    "columns": _("Column"),
    "categories": _("Category"),
    "icons": _("Icon"),
    "leaders": _("May lead other units"),
    "entries": _("Entry"),
    "badges": _("Badge"),
    "numbers": _("The number in its name"),
    "aside": _("Set aside as"),
    "funds": _("Starting funds"),
    "money": _("Name of the funds"),
    "rating": _("Currency of the rating"),
    "resources": _("Resources of a roster"),
    "tallies": _("Tallies of a model"),
    "campaign": _("In a campaign"),
}

CHOICES: dict[str, dict[str, StrOrPromise]] = {
    "style": {
        use.SKIRMISH: _("Single models"),
        use.ARMY: _("An army of units"),
        use.REGIMENTS: _("Regiments in ranks"),
        use.TEAM: _("A team of players"),
    },
    "theme": dict(THEMES),
    "card_size": {"poker": _("Poker"), "tarot": _("Tarot"), "index": _("Index card"), "sheet": _("Datasheet")},
    "text_layout": {
        use.DATASHEETS: _("Datasheets"),
        use.ATTACHED_UNITS: _("Attached units"),
        use.BY_REGIMENT: _("By regiment"),
        use.BY_CATEGORY: _("By category"),
    },
    "parts": {
        "summary": _("Summary"),
        "roster": _("Roster sheet"),
        "cards": _("Cards"),
        "mission": _("Mission sheet"),
        "reference": _("Reference"),
        "tokens": _("Tokens"),
        "odds": _("Odds"),
    },
    "profiles": {
        use.STATS: _("Stat line"),
        use.WEAPON: _("Weapon"),
        use.FIGURES: _("Other table of figures"),
        use.ABILITY: _("Ability, on the card"),
        use.RULE: _("Rule, for the glossary"),
        use.DETAIL: _("One small line"),
        use.HIDDEN: _("Hidden"),
    },
    "columns": {
        use.PLAIN: _("Plain figure"),
        use.WOUNDS: _("Wounds"),
        use.MODELS: _("Number of models"),
        use.TRACK: _("Other boxes to tick"),
        use.BADGE: _("Badge beside the stats"),
        use.KEYWORDS: _("Weapon's keywords"),
        use.TEXT: _("Long text"),
        use.REMARK: _("Remark after the name"),
        use.HIDDEN: _("Hidden"),
    },
    "categories": {
        use.KEYWORD: _("Keyword"),
        use.HIDDEN: _("Hidden"),
        use.UNIT: _("Holds units"),
        use.SETTING: _("Holds settings"),
        NONE: _("As the data has it"),
    },
    "entries": {
        use.MODEL: _("Model"),
        use.MOUNT: _("Mount, adds its wounds"),
        use.CREW: _("Crew or champion"),
        use.GEAR: _("Equipment"),
        use.UNIT: _("Unit"),
        use.SETTING: _("Setting"),
        use.HIDDEN: _("Not listed"),
        NONE: _("As the data has it"),
    },
    "numbers": {use.WOUNDS: _("Counts wounds"), use.MODELS: _("Counts models"), NONE: _("Counts nothing")},
    "campaign": {
        campaign.ADVANCE: _("Advance"),
        campaign.INJURY: _("Injury"),
        campaign.RECOVERING: _("Marks as recovering"),
        campaign.CAPTURED: _("Marks as captured"),
        campaign.STASH: _("The stash"),
        campaign.FUNDS: _("Stands for the funds"),
        campaign.SUM: _("Currency that a tally adds up"),
        NONE: _("As its group"),
    },
}


def in_words(field: str, value: str) -> str:
    return str(CHOICES.get(field, {}).get(value, value))
