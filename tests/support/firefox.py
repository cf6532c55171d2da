"""Headless Firefox, driven by WebDriver BiDi. Playwright can drive only its own build, and not an ESR."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import closing, contextmanager
from itertools import count

from tests.support.sockets import WebSocket

TIMEOUT = 60
NO_FIREFOX = "Install Firefox (on Debian: apt-get install firefox-esr), or name it: FIREFOX=/path"
# With no names resolved and no proxy, it reaches only the address that a test gives it.
PREFERENCES = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'


class Firefox:
    def __init__(self, address):
        self.socket, self.ids, self.errors = WebSocket(address, "/session"), count(), []
        self.socket.socket.settimeout(TIMEOUT)
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (message := json.loads(self.socket.receive()))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        """A window of its own, which is never a hidden tab."""
        window = self.send("browsingContext.create", type="window")["context"]
        self.send("browsingContext.navigate", context=window, url=url, wait="complete")
        return window

    def evaluate(self, window, expression):
        done = self.send(
            "script.evaluate", expression=expression, target={"context": window}, awaitPromise=True
        )
        assert done["type"] == "success", done
        return done["result"]

    def wait_for(self, window, selector, text=""):
        """The first such element that shows that text."""
        find = f"""[...document.querySelectorAll({json.dumps(selector)})]
            .find((each) => each.checkVisibility() && each.textContent.includes({json.dumps(text)}))"""
        return self.until(window, find)

    def until(self, window, expression):
        deadline = time.monotonic() + TIMEOUT
        while (found := self.evaluate(window, expression))["type"] == "undefined" or found.get(
            "value"
        ) is False:
            assert time.monotonic() < deadline, (expression, self.errors)
            time.sleep(0.05)
        return found

    def click(self, window, selector, text=""):
        element = {"sharedId": self.wait_for(window, selector, text)["sharedId"]}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": {"type": "element", "element": element}}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform(window, "pointer", [move, *presses])

    def type(self, window, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._perform(window, "key", keys)

    def _perform(self, window, device, actions):
        self.send(
            "input.performActions",
            context=window,
            actions=[{"type": device, "id": device, "actions": actions}],
        )


@contextmanager
def firefox(profile):
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, NO_FIREFOX
    (profile / "user.js").write_text(PREFERENCES)
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with (log := profile / "output.txt").open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + TIMEOUT
        while not (listening := re.search(r"listening on (ws://\S+)\n", log.read_text())):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        browser = Firefox(listening[1])
        with closing(browser.socket):
            yield browser
    finally:
        process.terminate()
        process.wait(TIMEOUT)
