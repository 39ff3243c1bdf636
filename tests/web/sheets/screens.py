"""An entry page without a browser: it holds a form, and talks to the server as its script does."""

import json
import re
from html import unescape

from e2e.client import skull_form


class Screen:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path
        self.load()

    def load(self, query=""):
        self.html = self.browser.get(self.path + query).text
        hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)', self.html)
        self.seated = [value for name, value in hidden if name == "seated"]
        self.fields = {
            name: unescape(value)
            for name, value in hidden
            if name in ("based_on", "seen", "clashes_with", "request_key")
        }
        seen = json.loads(self.fields["seen"])
        self.lines, self.time_called = seen["lines"], seen["time_called"]

    @property
    def clashing(self):
        return "clashes_with" in self.fields

    def post(self, **button):
        """Sends the form, and leaves the page as it is."""
        form = skull_form(self.lines, self.seated) | self.fields | button
        form |= {"csrf_token": self.browser.token} | (
            {"time_called": "on"} if self.time_called else {}
        )
        return self.browser.client.post(
            self.path, data=form, headers={"Accept": "application/json"}
        )

    def send(self, **button):
        answer = self.post(**button).json
        if "go" not in answer:
            self.html = answer["parts"]
            self.lines, self.time_called = answer["sheet"]["lines"], answer["sheet"]["time_called"]
            self.fields = {
                name: text for name, text in self.fields.items() if name != "clashes_with"
            }
            self.fields["seen"] = json.dumps(answer["seen"])
            if answer["clash"]:
                self.fields["clashes_with"] = answer["version"]
            if answer["reload"] and answer["reload"].startswith(self.path):
                self.load(answer["reload"].removeprefix(self.path))
        return answer

    def type(self, *lines):
        self.lines = [*self.lines, *lines]
        return self.send()

    def look(self):
        return self.send(**{} if self.clashing else {"only_looking": "yes"})

    def hand_in(self, **fields):
        return self.send(action="hand_in", **fields)

    def bring_back(self):
        """The first that the page offers."""
        return self.send(bring_back=re.search(r'name="bring_back" value="(\d+)', self.html)[1])

    @property
    def words(self):
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", self.html)).split())
