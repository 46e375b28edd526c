from dataclasses import replace

from hypothesis import strategies as st

from catalog.rules.choices import Selection, in_order
from catalog.text import clean_line

line_of_text = st.text(st.sampled_from(list("ab Я#:,[]\"“”()x3'\\<&")), max_size=12).map(clean_line)


@st.composite
def selections_of(draw, entries):
    entry = draw(st.sampled_from(list(entries.values())))
    options = draw(st.lists(selections_of(entry.options), max_size=3)) if entry.options else []
    size = draw(st.integers(1, 6)) if entry.is_squad else entry.usual_size
    return Selection(entry.key, draw(st.integers(1, 3)), size, options=in_order(options))


def rosters_of(ruleset):
    named = st.builds(replace, selections_of(ruleset.pickable), nickname=line_of_text, note=line_of_text)
    return st.lists(named, max_size=6)
