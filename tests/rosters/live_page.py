"""The builder's page as its script keeps it: loaded once, and then changed only by the answers to its requests."""

import json
import re
import secrets
from urllib.parse import parse_qsl, quote, urlencode

from lxml import html

from tests.helpers import JSON

_PARTS = ("head", "clashes", "setup", "places", "search", "offers", "lines", "status", "total")


class LivePage:
    def __init__(self, client, path, **query):
        self.client, self.path, self.query = client, path, query
        self.page = html.fromstring(client.get(self._url()).text)
        form = self.page.get_element_by_id("edit")
        self.setting, self.version = form.get("data-setting"), form.inputs["version"].value
        self.last_request = None

    def _url(self, ending=""):
        return f"{self.path}{ending}?{urlencode(self.query)}"

    def buttons(self):
        return [button.get("value") for button in self.page.xpath("//button[@name='do'][not(@disabled or @type)]")]

    def look(self, **query):
        self.query.update(query)
        self._show(self.client.get(self._url(), headers={**JSON, "X-Setting": self.setting}))

    def tap(self, value):
        return self.send("edit/", {"do": value, "tap": secrets.token_hex(4), "version": self.version})

    def count(self, label, text):
        """Types over the number of a stepper."""
        field = self.page.xpath("//input[@aria-label=$label]", label=label)[-1]
        return self.tap(f"{field.name} {quote(str(text))}")

    def type(self, form_id, **texts):
        form = self.page.get_element_by_id(form_id)
        shown = json.loads(form.inputs["shown"].value)
        ending = form.action.partition("?")[0].removeprefix(self.path)
        return self.send(ending, {**texts, "shown": json.dumps({name: shown[name] for name in texts})})

    def send(self, ending, fields):
        self.last_request = ending, fields
        response = self.client.post(self._url(ending), fields, headers={**JSON, "X-Setting": self.setting})
        self._show(response)
        return response

    def _show(self, response):
        answer = response.json()
        self.query = dict(parse_qsl(answer["query"])) if answer["query"] else self.query
        for name, markup in answer["regions"].items():
            part = self.page.get_element_by_id(name)
            part.text, part[:] = "", list(html.fragment_fromstring(markup, create_parent=True))
        for anchor, text in answer["counters"].items():
            self.page.get_element_by_id(anchor).find_class("counter")[0].text = text
        for place, offer in enumerate(self.page.find_class("offer")):
            count = answer["counts"].get(offer.get("data-key"), 0)
            number, slash, most = str(count).partition("/")
            field, tally = offer.find_class("count")[0]
            field.attrib.update({"name": re.sub(r"\d+$", number, field.name), "value": number})
            tally.text = slash + most
            for name, is_on in (("taken", count), ("no-room", place in answer["no_room"])):
                (offer.classes.add if is_on else offer.classes.discard)(name)
        self.page.get_element_by_id("undo").set("aria-disabled", str(not answer["can_undo"]).lower())
        self.page.body.set("class", f"{answer['tint']} building")
        self.setting, self.version = answer["setting"], answer["version"]

    def state(self):
        """All that a player can see or tap."""
        state = {name: _described(self.page.get_element_by_id(name)) for name in (*_PARTS, "undo")}
        return {**state, "tint": self.page.body.get("class"), "version": int(self.version)}


def _described(part):
    found = []
    for element in part.iter("*"):
        if element.get("name") != "csrfmiddlewaretoken":
            attributes = {**element.attrib, "class": sorted(element.classes)}
            # The script adds the page's own query to each request.
            attributes.update({name: re.sub(r"\?.*", "", element.get(name, "")) for name in ("action", "href")})
            found.append((element.tag, attributes, (element.text or "").split(), (element.tail or "").split()))
    return found
