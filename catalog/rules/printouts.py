"""What a print may be asked for, by the names that a presentation uses too."""

CARD_SIZES = ("poker", "tarot", "index", "sheet")
PACK_PARTS = ("summary", "roster", "cards", "mission", "reference", "tokens", "odds")
