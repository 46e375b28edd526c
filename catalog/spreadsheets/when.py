"""Conditions as the text of a When cell, such as `unit has Shield; faction is Watch`, and back."""

import re
from collections import defaultdict

from catalog.rules.errors import InputError
from catalog.rules.names import fold
from catalog.rules.rows import Content, Row
from catalog.spreadsheets.naming import PICKS, RowNames, parts_of

# A condition's test, and the table and key of what it names.
Term = tuple[str, str, str]

_MOST_CONDITIONS = 50
_SUBJECT = r"(?:the )?(unit|model|(?:roster['’]s )?faction|roster|army|warband)"
_VERB = r"(has no|has not|does not have|doesn['’]t have|lacks|has|is not|isn['’]t|is)"
_CLAUSE = re.compile(rf"(?:only )?(?:if |when |and )?{_SUBJECT} {_VERB}:? (.+)", re.IGNORECASE)
_NEXT_CLAUSE = re.compile(rf"(?:,? and|,) (?={_SUBJECT} {_VERB} )", re.IGNORECASE)
_FORMS = "unit has, unit lacks, unit is, roster has, roster lacks, faction is or faction is not"


def conditions_by_owner(content: Content) -> dict[tuple[str, str], list[Row]]:
    owned = defaultdict(list)
    for row in content["condition"]:
        owner = next(table for table in ("limit", "effect", "option") if row[f"for_{table}"])
        owned[owner, row[f"for_{owner}"]].append(row)
    return owned


def term_of(condition: Row) -> Term:
    table = next(table for table in (*PICKS, "faction") if condition[table])
    return condition["test"], table, condition[table]


def meaning_of(term: Term, names: RowNames) -> Term:
    """An option stands for all of its name."""
    test, table, key = term
    return test, table, fold(names.by_key[table][key]["name"]) if table == "option" else key


def write_when(conditions: list[Row], names: RowNames) -> str:
    clauses = []
    for test, table, key in map(term_of, conditions):
        subject, verb = test.split("-")
        if table in (subject, "faction"):
            clauses.append(f"{subject} {'is' if verb in ('has', 'is') else 'is not'} {names.written(table, key)}")
        else:
            clauses.append(f"{subject} {verb} {names.written(table, key, among=PICKS, any_list=True)}")
    return "; ".join(clauses)


def read_when(text: str, names: RowNames) -> list[Term]:
    clauses = [clause for part in parts_of(text) for clause in parts_of(_NEXT_CLAUSE.sub(";", " ".join(part.split())))]
    if len(clauses) > _MOST_CONDITIONS:
        raise InputError(f"a cell holds at most {_MOST_CONDITIONS} conditions.")
    terms, problems = [], list[str]()
    for clause in (clause for clause in clauses if fold(clause) != "always"):
        try:
            terms += _terms(clause, names)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    return terms


def _terms(clause: str, names: RowNames) -> list[Term]:
    match = _CLAUSE.fullmatch(clause)
    if not match:
        raise InputError(f"“{clause[:80]}” is not a condition. Write {_FORMS}, and then a name.")
    subject, verb, what = match[1].lower(), match[2].lower(), match[3]
    is_wanted, is_being = verb in ("has", "is"), verb.startswith("is")
    tables: tuple[str, ...] = PICKS
    if subject in ("unit", "model"):
        test = "unit-has" if is_wanted else "unit-lacks"
        tables = ("unit",) if is_being and not _is_only_keyword(what, names) else PICKS
    elif is_being or subject.endswith("faction"):
        test, tables = "faction-is" if is_wanted else "faction-not", ("faction",)
    else:
        test = "roster-has" if is_wanted else "roster-lacks"
    several = [what] if names.matches(tables, what) else re.split(r"(?i),? and |, ", what, maxsplit=_MOST_CONDITIONS)
    return [_term(test, tables, name, names) for name in several]


def _is_only_keyword(name: str, names: RowNames) -> bool:
    return bool(names.matches(["keyword"], name) and not names.matches(["unit"], name))


def _term(test: str, tables: tuple[str, ...], name: str, names: RowNames) -> Term:
    if not names.matches(tables, name):
        if " or " in name.lower():
            raise InputError(f"“{name[:80]}”: conditions must all hold. For either of two, give both a keyword.")
        name = re.sub(r"(?i)^(?:an?|the|both) ", "", name)
    table, row = names.find(tables, name, any_list=True)[0]
    return test, table, row["key"]
