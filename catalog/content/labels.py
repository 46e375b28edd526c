"""Rows by name, as `Wording` gives them, with a word more wherever two would otherwise read alike."""

from collections import Counter

from catalog.content.sentences import Wording
from catalog.rules.names import fold
from catalog.rules.rows import Content

_MAY_SHARE_A_NAME = ("unit", "option", "column", "referencecard")


class Labels(Wording):
    def __init__(self, content: Content) -> None:
        super().__init__(content)
        self._plain = Wording(content)
        self._uses = Counter((table, fold(row["name"])) for table in _MAY_SHARE_A_NAME for row in content[table])

    def name(self, table: str, key: str) -> str:
        name, row = self._plain.name(table, key), self.rows[table].get(key)
        if row is None:
            return name
        if table in ("limit", "effect"):
            links = ("unit", "per_unit") if row.get("any_list") else ("unit", "per_unit", "option", "per_option")
            meant = [(link.removeprefix("per_"), row[link]) for link in links if row.get(link)]
            meant += [("unit", unit) for unit in row.get("units", ())]
            return name + "".join(f" It means {self.name(*each)}." for each in meant if self._home(*each))
        return f"{name} ({home})" if (home := self._home(table, key)) else name

    def _home(self, table: str, key: str) -> str:
        """What sets a row apart from others of its name. Nothing if it has the name to itself."""
        row = self.rows[table].get(key)
        if table not in _MAY_SHARE_A_NAME or row is None or self._uses[table, fold(row["name"])] < 2:
            return ""
        if table == "option":
            return self._plain.name("optiongroup", row["group"])
        if table == "referencecard":
            return str(row["only_with"])
        if table == "unit":
            return self._plain.name("faction", row["faction"]) if row["faction"] else "no faction"
        return "of weapons" if row["for_weapons"] else "of units"
