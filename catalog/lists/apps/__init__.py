"""Lists as other apps export them. Their layouts differ in little but punctuation, so one reader serves them all.

    text --rows--> rows --walking--> ListedArmy --an engine--> Choices --finishing--> a verdict on every line

Pastes lose their indentation, so none is read: the game's own names tell a unit from what it carries.
"""
