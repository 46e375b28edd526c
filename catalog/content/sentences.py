"""Rows of content by name, with limits and effects read back as plain sentences."""

from catalog.content.schema import key_of, label_of
from catalog.engines.authored.compile import condition_from, conditions_of, limit_from
from catalog.engines.authored.conditions import option_sentence, phrase, when
from catalog.engines.authored.limits import limit_sentence
from catalog.rules.names import listed
from catalog.rules.rows import Content, Row


class Wording:
    def __init__(self, content: Content) -> None:
        self.rows = {table: {key_of(row): row for row in rows} for table, rows in content.items()}
        self.currency = content["game"][0]["currency"] if content["game"] else ""

    def name(self, table: str, key: str) -> str:
        row = self.rows[table].get(key)
        if row is None:
            return key
        if table == "limit":
            return limit_sentence(limit_from(row, self.rows), self.currency)
        if table == "condition":
            return self._condition(row)
        return self._effect(row) if table == "effect" else label_of(row)

    def _effect(self, row: Row) -> str:
        stat = self.name("column", row["column"]) if row["column"] else "the cost"
        value = row["value"]
        action = {
            "set": f"set {stat} to {value}",
            "add": f"take {value[1:]} off {stat}" if value.startswith("-") else f"add {value.lstrip('+')} to {stat}",
            "multiply": f"multiply {stat} by {value}",
            "grant": f"grant {self.name('ability', row['grants'])}",
        }[row["operation"]]
        conditions = when(conditions_of("effect", row["key"], self.rows))
        return f"{self._source(row)}, {action} for {self._reach(row)}{conditions}."

    def _condition(self, row: Row) -> str:
        condition = condition_from(row, self.rows)
        if row["for_option"]:
            return option_sentence(self.name("option", row["for_option"]), [condition])
        return f"Only if {phrase(condition)}."

    def _source(self, row: Row) -> str:
        if row["side"]:
            side = self.rows["side"][row["side"]]
            return f"As {side['name']} in {self.name('scenario', side['scenario'])}"
        if row["scenario"]:
            return f"In {self.name('scenario', row['scenario'])}"
        if not row["option"] and not row["ability"]:
            return "Always"
        return f"With {self.name('option', row['option']) if row['option'] else self.name('ability', row['ability'])}"

    def _reach(self, row: Row) -> str:
        names = [self.name("unit", key) for key in row["units"]]
        names += [f"{self.name('keyword', key)} unit" for key in row["keywords"]]
        group = row["option"] and self.rows["optiongroup"][self.rows["option"][row["option"]]["group"]]
        if row["whole_roster"] or not (row["option"] or row["ability"]) or (group and group["whole_roster"]):
            return f"every {listed(names) or 'unit'}"
        return f"the {listed(names, 'or') or 'model'} that has it"
