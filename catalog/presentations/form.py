"""What a presentation's file may hold, for its reader, its writer and the admin alike."""

from dataclasses import dataclass

from catalog.rules import presentation as use
from catalog.rules.campaign_terms import CAMPAIGN_USES
from catalog.rules.presentation import Presentation
from catalog.rules.printouts import CARD_SIZES
from catalog.rules.themes import THEMES

FORMAT = "1"
MAX_BYTES = 200_000
MAX_ROWS = 2_000
MAX_NAME_LENGTH = 200
MAX_LABEL_LENGTH = 12
MAX_ASIDE_LENGTH = 30
MAX_SCORES, MAX_SCORE_LENGTH = 8, 30

# As a row's value, it takes back what a lower layer says of that name. It is stored as "".
NONE = "none"
# A list that was given empty, since one that is empty says nothing and is taken from the layer below.
EMPTY_LIST = ("(none)",)

USES = {
    "profiles": use.PROFILE_USES,
    "columns": use.COLUMN_USES,
    "categories": (*use.CATEGORY_USES, NONE),
    "entries": (*use.ENTRY_USES, NONE),
    "numbers": (use.WOUNDS, use.MODELS, NONE),
    "campaign": (*CAMPAIGN_USES, NONE),
}
CHOICES = {"style": use.STYLES, "theme": tuple(THEMES), "card_size": CARD_SIZES, "text_layout": use.TEXT_LAYOUTS}
# These are typed, and NONE takes back what a lower layer says.
TEXTS = ("funds", "money", "rating")
LABEL_LISTS = ("scores", "resources", "tallies")
LISTS = ("parts", *LABEL_LISTS, "leaders")
SINGLES = (*CHOICES, *TEXTS)
FIELDS = (*SINGLES, *LISTS, *use.TABLES)


@dataclass(frozen=True)
class PresentationFile:
    """`system` is the id of the game system. `game` is its name, for people alone."""

    system: str
    presentation: Presentation
    game: str = ""
