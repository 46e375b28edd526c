"""A page in WebKit, used as a player would: by what each control is and says. Every step waits until it can be made."""

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    NoSuchFrameException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.support.wait import WebDriverWait

_PATIENCE = 60
_WHILE_IT_CHANGES = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    NoSuchFrameException,
    StaleElementReferenceException,
)
# Asking WebKit for a role takes a request, so it is asked only about elements that have the name's words.
_LIKELY = """
const words = (each) => `${each.ariaLabel} ${each.alt} ${each.textContent}`;
const named = (each) => [each, ...(each.labels ?? [])].map(words);
const all = [...document.querySelectorAll("a, button, input, textarea, select, summary, img")];
const has = (text) => arguments[0].every((word) => text.includes(word));
return all.filter((each) => each.getClientRects().length && has(named(each).join()));
"""


class WebKitPage:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def goto(self, path):
        self.driver.get(self.site + path)

    def run(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def text(self):
        return " ".join(self.run("document.body.innerText").split())

    def until(self, what, holds):
        try:
            return WebDriverWait(self.driver, _PATIENCE, 0.05, _WHILE_IT_CHANGES).until(lambda _: holds())
        except TimeoutException:
            raise AssertionError(f"Waited for {what}, and {self.driver.current_url} says: {self.text()}") from None

    def shows(self, words):
        self.until(f"“{words}”", lambda: words in self.text())

    def _find(self, role, name):
        """Its name is `name`, or goes on from it after a space."""
        for element in self.driver.execute_script(_LIKELY, name.split()):
            is_named = f"{element.accessible_name} ".startswith(f"{name} ")
            if is_named and role in (element.aria_role, element.tag_name):
                return element
        return None

    def find(self, role, name):
        return self.until(f"the {role} “{name}”", lambda: self._find(role, name))

    def field(self, name):
        """By its label alone, since WebKit gives file and number fields other roles than Chromium does."""
        return self.find("input", name)

    def tap(self, name, role="button"):
        def tapped():
            if element := self._find(role, name):
                self.run("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element)
                element.click()
            return element

        self.until(f"the {role} “{name}”", tapped)

    def has_drawn(self, name):
        self.until(f"the picture “{name}”", lambda: self.find("image", name).get_property("naturalWidth"))
