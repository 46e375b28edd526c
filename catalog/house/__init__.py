"""House rules, which lie over any game: a line's own changes, a player's own units, and packs.

    Choices --less its house lines--> the game's Force --> + packs' and own units --> + each line's changes

`HouseRules` wraps an engine's `Rules`, and the engine never sees a house line.
A roster with none passes straight through.
"""
