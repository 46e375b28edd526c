"""Using the review page as a browser would."""

from lxml import html


def _words(element):
    return " ".join(element.text_content().split())


def sent_by(page, label, typed=None):
    """The address and fields that the first button with that label sends. `typed` has lines by their numbers."""
    button = next(each for each in html.fromstring(page.text).iter("button") if _words(each) == label)
    form, fields = next(button.iterancestors("form")), {}
    pressed = [(button.get("name"), button.get("value", ""))] if button.get("name") else []
    for name, value in (*form.form_values(), *pressed):
        fields.setdefault(name, []).append((value or "").replace("\n", "\r\n"))
    for number, line in (typed or {}).items():
        fields[f"line-{number}"][0] = line
    return form.action, fields


def press(page, label, typed=None):
    return page.client.post(*sent_by(page, label, typed), follow=True)


def asked(page):
    """The number of each question's line."""
    return [question.lines[0].number for question in page.context["review"].questions]


def rows(page):
    return [_words(row) for row in html.fromstring(page.text).xpath("//ol[@class='fates']/li")]


def remarks(page):
    return [_words(each) for each in html.fromstring(page.text).xpath("//*[@class='remarks']//li")]
