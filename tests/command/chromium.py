"""Drives headless Chromium over the DevTools pipe."""

import base64
import fcntl
import json
import os
import subprocess
import tempfile

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --remote-debugging-pipe --window-size=1240,1100""".split()


class Browser:
    def __init__(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        (its_input, our_output), (our_input, its_output) = os.pipe(), os.pipe()

        def connect():  # it reads descriptor 3 and writes 4
            for target, fd in enumerate(
                [fcntl.fcntl(end, fcntl.F_DUPFD, 10) for end in (its_input, its_output)], 3
            ):
                os.dup2(fd, target)

        flags = [
            *FLAGS,
            f"--user-data-dir={self.profile.name}",
            *["--no-sandbox"] * (os.geteuid() == 0),
        ]
        self.process = subprocess.Popen(
            ["chromium", *flags], preexec_fn=connect, close_fds=False, stderr=subprocess.DEVNULL
        )
        os.close(its_input)
        os.close(its_output)
        self.output, self.input, self.pending = our_output, our_input, b""
        self.events, self.count, self.session = [], 0, {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def close(self):
        self.process.terminate()
        self.process.wait()
        self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.pending:
            chunk = os.read(self.input, 1 << 20)
            if not chunk:
                raise EOFError("Chromium has stopped")
            self.pending += chunk
        message, _, self.pending = self.pending.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        self.count += 1
        os.write(
            self.output,
            json.dumps(
                {"id": self.count, "method": method, "params": params, **self.session}
            ).encode()
            + b"\0",
        )
        while self.receive().get("id") != self.count:
            pass
        return self.events.pop()["result"]

    def seen(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]

    def open(self, path):
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def run(self, script):
        answer = self.call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def texts(self, selector):
        return self.run(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(n => n.textContent)"
        )

    def mouse(self, action, selector, across=0.5, down=0.5):
        box = self.run(
            f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()"
        )
        button = "none" if action == "Moved" else "left"
        x, y = box["x"] + box["width"] * across, box["y"] + box["height"] * down
        self.call(
            "Input.dispatchMouseEvent", type="mouse" + action, x=x, y=y, button=button, clickCount=1
        )

    def click(self, selector):
        for action in ("Moved", "Pressed", "Released"):
            self.mouse(action, selector)

    def screenshot(self, **clip):
        return base64.b64decode(
            self.call("Page.captureScreenshot", **({"clip": {**clip, "scale": 1}} if clip else {}))[
                "data"
            ]
        )

    def complaints(self):
        return self.seen("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded")

    def requests(self):
        return [request["request"]["url"] for request in self.seen("Network.requestWillBeSent")]
