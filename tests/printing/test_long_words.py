from armybuilder.printing.paper.long_words import broken_up


def test_a_very_long_word_is_broken_between_its_letters():
    assert (
        broken_up(f"<p>Say {'a&amp;' * 600}</p>") == f"<p>Say {'<br>'.join('a&amp;' * n for n in (250, 250, 100))}</p>"
    )


def test_markup_and_scripts_without_spaces_are_left_alone():
    html = f'<style>p{{a:{"b" * 900}}}</style><path d="{"h1" * 900}"/><p>{"剣" * 900} {"x" * 500} end</p>'
    assert broken_up(html) == html
