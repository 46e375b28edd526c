from dataclasses import replace

from hypothesis import strategies as st

from catalog.rules.choices import Selection, in_order
from catalog.text import clean_line

line_of_text = st.text(st.sampled_from(list("ab Я#:,[]\"“”()x3'\\<&")), max_size=12).map(clean_line)


def selections_of(entries):
    return st.one_of([_selections_of_one(entry) for entry in entries.values()])


def _selections_of_one(entry):
    options = st.lists(selections_of(entry.options), max_size=3) if entry.options else st.just([])
    sizes = st.integers(1, 6) if entry.is_squad else st.just(entry.usual_size)
    return st.builds(Selection, st.just(entry.key), st.integers(1, 3), sizes, options=options.map(in_order))


def rosters_of(ruleset):
    named = st.builds(replace, selections_of(ruleset.pickable), nickname=line_of_text, note=line_of_text)
    return st.lists(named, max_size=6)
