"""A game's content (tables of rows that refer to each other by key) goes in, a Ruleset comes out."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal

from catalog.engines.authored import ruleset as r
from catalog.rules.campaign_terms import ADVANCE, INJURY, CampaignTerms
from catalog.rules.choices import Selection, in_order, selection_from_json
from catalog.rules.game_parts import AttackRoll, Column, Faction, ReferenceSection, Rule, Token
from catalog.rules.names import fold, split_list
from catalog.rules.reference_cards import ReferenceCard
from catalog.rules.rows import Content, Row
from catalog.rules.terms import MapFeature, Scenario, Side
from catalog.rules.themes import USUAL_THEME

_UNIT_FIELDS = ("summary", "least_size", "most_size", "usual_size", "attacks", "cover_bonus", "token_mm")


def compile_ruleset(content: Content, revision: int = 0) -> r.Ruleset:
    return _Compiler(content).ruleset(revision)


Rows = Mapping[str, Mapping[str, Row]]
EVERYTHING = r.Target("", "everything", False)


def _target(row: Row, rows: Rows, prefix: str = "", *, any_list: bool = False) -> r.Target | None:
    for table in ("unit", "option", "keyword"):
        if key := row[prefix + table]:
            name, others = rows[table][key]["name"], rows["option"] if any_list and table == "option" else {}
            namesakes = frozenset(each for each, other in others.items() if fold(other["name"]) == fold(name))
            is_gear = table == "option" and not rows[table][key]["is_model"]
            return r.Target(key, name, table == "keyword", namesakes - {key}, is_gear)
    return None


def condition_from(row: Row, rows: Rows) -> r.Condition:
    of, _, verb = row["test"].partition("-")
    faction = rows["faction"].get(row["faction"]) if of == "faction" else None
    target = r.Target(faction["key"], faction["name"], False) if faction else _target(row, rows, any_list=True)
    return r.Condition(of, verb in ("has", "is"), target or EVERYTHING, bool(row["unit"]))


def conditions_of(table: str, key: str, rows: Rows) -> tuple[r.Condition, ...]:
    own = (row for row in rows.get("condition", {}).values() if row[f"for_{table}"] == key)
    return tuple(condition_from(row, rows) for row in own)


def _column(row: Row) -> Column:
    shared = {name: row[name] for name in ("key", "name", "for_weapons", "suffix", "meaning", "role")}
    step, is_totalled = _decimal(row["track_step"]), row.get("is_totalled", False)
    return Column(**shared, track_step=step, is_totalled=is_totalled, icon=row.get("icon", ""))


def _faction(row: Row) -> Faction:
    shared = {name: row[name] for name in ("key", "name", "colour", "emblem", "summary")}
    return Faction(**shared, emblem_picture=row.get("emblem_picture") or "")


def _campaign_terms(game: Row) -> CampaignTerms:
    def names(field: str) -> tuple[str, ...]:
        return split_list(game.get(field, ""))

    return CampaignTerms(
        funds=Decimal(game["funds"]) if game.get("funds") else None,
        money=game.get("money", ""),
        resources=names("resources"),
        tallies=names("tallies"),
        rating=game.get("rating", ""),
        uses=(*((name, ADVANCE) for name in names("advances")), *((name, INJURY) for name in names("injuries"))),
    )


def _card(row: Row) -> ReferenceCard:
    return ReferenceCard(row["name"], row["cost"], row["kind"], row["text"], row["only_with"])


def limit_from(row: Row, rows: Rows) -> r.Limit:
    """`rows` holds each table's rows by key."""
    any_list, is_share = row.get("any_list", False), row.get("is_share", False)
    return r.Limit(
        **{name: row[name] for name in ("key", "each", "within_unit", "per_count", "round_up")},
        is_most=row["bound"] == "most",
        amount=Decimal(row["amount"]),
        target=_target(row, rows, any_list=any_list) or EVERYTHING,
        of_cost=row["of_cost"] or is_share,
        per=_target(row, rows, "per_", any_list=any_list) or (EVERYTHING if row["per_count"] > 1 else None),
        of_models=row.get("of_models", False),
        share=Decimal(row["amount"]) if is_share else None,
        column=_column(rows["column"][row["column"]]) if row.get("column") else None,
        conditions=conditions_of("limit", row["key"], rows),
    )


def _decimal(value: str | None) -> Decimal | None:
    return None if value is None else Decimal(value)


def _grouped(rows: Iterable[Row], field: str) -> Mapping[str, list[Row]]:
    groups: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        groups[row[field]].append(row)
    return groups


class _Compiler:
    def __init__(self, content: Content) -> None:
        self.content = content
        self.game = content["game"][0]
        self.rows = {table: {row["key"]: row for row in rows} for table, rows in content.items() if table != "game"}
        self.positions = {row["key"]: n for n, row in enumerate(content["unit"] + content["option"])}
        self.columns = {row["key"]: _column(row) for row in content["column"]}
        self.factions = {row["key"]: _faction(row) for row in content["faction"]}
        self.options_by_group = _grouped(content["option"], "group")
        self.profiles_by_unit = _grouped(content["profile"], "unit")
        self.marks_by_unit = _grouped(content["trackmark"], "unit")
        self.groups: dict[str, r.Group] = {}
        self.effects: dict[tuple[str, str], list[r.Effect]] = defaultdict(list)
        for position, row in enumerate(content["effect"]):
            owner = next((name for name in ("side", "scenario", "option", "ability") if row[name]), "")
            self.effects[owner, row.get(owner, "")].append(self.effect(row, position))

    def ruleset(self, revision: int) -> r.Ruleset:
        game, content = self.game, self.content
        conditions = (condition_from(row, self.rows) for row in content.get("condition", ()))
        attack = AttackRoll(game["attack_dice"], game["attack_must_beat"], game["cover_bonus"], game["odds_note"])
        return r.Ruleset(
            **{name: game[name] for name in ("slug", "title", "summary", "credits", "currency", "one_faction")},
            revision=revision,
            sizes=tuple(sorted(map(Decimal, split_list(game["sizes"])))) if game["currency"] else (),
            length_unit=game["length_unit"],
            attack=attack if attack.dice else None,
            scenario_dice=game["scenario_dice"],
            columns=tuple(self.columns.values()),
            keywords={row["key"]: row["name"] for row in content["keyword"]},
            factions=self.factions,
            units={row["key"]: self.unit(row) for row in content["unit"]},
            roster_groups=tuple(self.group(row["key"]) for row in content["optiongroup"] if row["whole_roster"]),
            weapons=tuple((self.stat_line(row), row["text"]) for row in content["equipment"] if row["stats"]),
            limits=(*self.unique_limit(), *(limit_from(row, self.rows) for row in content["limit"])),
            scenarios={row["key"]: self.scenario(row) for row in content["scenario"]},
            tokens=tuple(map(self.token, content["token"])),
            sections=tuple(
                ReferenceSection(
                    row["name"], row["text"], row["is_ruling"], row["scenario"] or "", row["lists_weapons"]
                )
                for row in content["section"]
            ),
            effects=tuple(self.effects.get(("", ""), ())),
            headings=tuple(row["key"] for row in content["keyword"] if row.get("is_heading")),
            roster_conditions=tuple(dict.fromkeys(each for each in conditions if each.of != "unit")),
            theme=game.get("theme", USUAL_THEME),
            cards=tuple(map(_card, content.get("referencecard", ()))),
            campaign=_campaign_terms(game),
        )

    def stat_line(self, row: Row) -> r.StatLine:
        stats = row["stats"]
        return r.StatLine(row["name"], tuple((col, stats[key]) for key, col in self.columns.items() if key in stats))

    def effect(self, row: Row, position: int) -> r.Effect:
        granted = self.rows["ability"].get(row["grants"])
        return r.Effect(
            operation=row["operation"],
            column=self.columns.get(row["column"]),
            value=row["value"],
            grants=Rule(granted["name"], granted["text"]) if granted else None,
            whole_roster=row["whole_roster"],
            units=frozenset(row["units"]),
            keywords=frozenset(row["keywords"]),
            key=row["key"],
            position=position,
            conditions=conditions_of("effect", row["key"], self.rows),
        )

    def entry(self, row: Row, *, is_unit: bool) -> r.Pickable:
        equipment = [self.rows["equipment"][key] for key in row["equipment"]]
        abilities = [self.rows["ability"][key] for key in row["abilities"]]
        lines = [row, *self.profiles_by_unit.get(row["key"], ())]
        groups = tuple(map(self.group, row["groups"]))
        effects = [effect for key in row["abilities"] for effect in self.effects.get(("ability", key), ())]
        rules = [Rule(item["name"], item["text"]) for item in equipment if item["text"] or not item["stats"]]
        rules += [Rule(ability["name"], ability["text"]) for ability in abilities]
        if not is_unit and row["text"]:
            rules.insert(0, Rule(row["name"], row["text"]))
        return r.Pickable(
            key=row["key"],
            name=row["name"],
            other_names=split_list(row["other_names"]),
            position=self.positions[row["key"]],
            cost=Decimal(row["cost"]),
            is_unit=is_unit,
            is_model=is_unit or row["is_model"],
            keywords=frozenset(row["keywords"]),
            profiles=tuple(self.stat_line(line) for line in lines if line["stats"]),
            weapons=tuple(self.stat_line(item) for item in equipment if item["stats"]),
            rules=tuple(rules),
            effects=(*effects, *self.effects.get(("option", row["key"]), ())),
            groups=groups,
            defaults=in_order(d for group in groups for d in self.defaults(group, row.get("starts_with", ()))),
            per_figure=row.get("per_figure", False),
            most_count=row.get("most_count"),
            conditions=() if is_unit else conditions_of("option", row["key"], self.rows),
        )

    def defaults(self, group: r.Group, starts_with: Iterable[str]) -> list[Selection]:
        counts = {option: self.rows["option"][option.key]["default_count"] for option in group.options}
        own = [option.usual(counts[option] or 1) for option in group.options if option.key in starts_with]
        return own or [option.usual(count) for option, count in counts.items() if count]

    def unit(self, row: Row) -> r.Pickable:
        marks = self.marks_by_unit.get(row["key"], ())
        return replace(
            self.entry(row, is_unit=True),
            **{name: row[name] for name in _UNIT_FIELDS},
            faction=self.factions.get(row["faction"]),
            factions=tuple(self.factions[key] for key in row.get("factions", ())),
            cost_per_figure=Decimal(row["cost_per_figure"]),
            picture=row["picture"] or "",
            icon=row.get("icon", ""),
            marks=tuple(r.TrackMark(mark["column"], Decimal(mark["at"]), mark["name"]) for mark in marks),
        )

    def group(self, key: str) -> r.Group:
        if key not in self.groups:
            row = self.rows["optiongroup"][key]
            options = tuple(self.entry(option, is_unit=False) for option in self.options_by_group.get(key, ()))
            self.groups[key] = r.Group(key, row["name"], row["least"], row["most"], options)
        return self.groups[key]

    def unique_limit(self) -> list[r.Limit]:
        keyword = self.rows["keyword"].get(r.UNIQUE_KEYWORD)
        if not keyword:
            return []
        return [r.Limit(r.UNIQUE_LIMIT, True, Decimal(1), r.Target(keyword["key"], keyword["name"], True), each=True)]

    def terms(self, row: Row, table: str) -> Row:
        """What a scenario and a side have in common."""
        return {
            **{name: row[name] for name in ("key", "name", "card_rule")},
            "limit": _decimal(row["limit"]),
            "set_force": tuple(map(selection_from_json, row["set_force"])),
            "effects": tuple(self.effects.get((table, row["key"]), ())),
        }

    def scenario(self, row: Row) -> Scenario:
        sides = [side for side in self.content["side"] if side["scenario"] == row["key"]]
        features = [feature for feature in self.content["mapfeature"] if feature["scenario"] == row["key"]]
        return Scenario(
            **self.terms(row, "scenario"),
            **{name: row[name] for name in ("summary", "setup", "special_rules", "victory", "turns")},
            phases=split_list(row["phases"]),
            scores=split_list(row["scores"]),
            width=Decimal(row["width"]),
            depth=Decimal(row["depth"]),
            rolls=range(row["roll_from"], (row["roll_to"] or row["roll_from"]) + 1) if row["roll_from"] else range(0),
            sides=tuple(Side(**self.terms(side, "side")) for side in sides),
            features=tuple(map(self.feature, features)),
        )

    def feature(self, row: Row) -> MapFeature:
        size, x, y = (_decimal(row[name]) for name in ("size", "x", "y"))
        return MapFeature(row["kind"], row["name"], row["edge"], size, x, y, row["placed_freely"])

    def token(self, row: Row) -> Token:
        size, unit = Decimal(row["size"]), row["size_unit"]
        ability = self.rows["ability"].get(row["ability"])
        return Token(
            name=row["name"],
            count=row["count"],
            size_mm=size * Decimal("25.4") if unit == "in" else size,
            is_template=row["is_template"],
            size_label=row["size"] + ('"' if unit == "in" else " mm"),
            rule=ability["name"] if ability else "",
            scenario=row["scenario"] or "",
            is_status=row.get("is_status", False),
            icon=row.get("icon", ""),
            one_per=row.get("one_per"),
        )
