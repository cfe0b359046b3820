"""Headless Chromium, driven by Selenium."""

import base64
import os
import shutil
import sys

import harness
from harness import *

try:
    from selenium import webdriver
    from selenium.common.exceptions import WebDriverException
    from selenium.webdriver import ActionChains, Keys
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.support.wait import WebDriverWait
except ImportError:
    print("skipped: needs Selenium")
    sys.exit(SKIPPED)

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync""".split()


class InBrowser(Case):
    """Each test starts wide and light, and fails if the browser complains or uses the network."""

    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
        cls.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.driver.quit)
        cls.driver.set_network_conditions(offline=True, latency=0, throughput=0)

    def setUp(self):
        super().setUp()
        self.be_device(1280, 1100)
        self.prefer("light")

    def tearDown(self):
        self.driver.get("about:blank")
        self.assertEqual(self.complaints(), [])

    def complaints(self):
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def ask(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def be_device(self, width, height, is_phone=False):
        self.ask("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=is_phone)
        self.ask("Emulation.setTouchEmulationEnabled", enabled=is_phone)

    def prefer(self, scheme):
        self.ask("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def open(self, name, address=""):
        self.driver.get("about:blank")
        self.driver.get(f"{(self.folder / name).as_uri()}#{address}")

    def page(self, *arguments, address="", **options):
        self.ldvplot(*arguments, "-o", "page.html", **options)
        self.open("page.html", address)

    def go(self, address):
        """Edits the address of the open page."""
        self.driver.execute_async_script(
            """const [address, done] = arguments;
            if (location.hash.slice(1) === address) return done();
            addEventListener("hashchange", () => done(), {once: true});
            location.hash = address;""",
            address,
        )

    def value(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def address(self):
        return self.value("decodeURIComponent(location.hash.slice(1))")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        return self.value("[...document.querySelectorAll(arguments[0])].map(n => n.textContent.trim())", selector)

    def cells(self, selector):
        """The text of each child of each element, without the small print of a name."""
        return self.value(
            """[...document.querySelectorAll(arguments[0])].map(row => [...row.children]
                .filter(cell => !cell.matches("svg, .course"))
                .map(cell => (cell.querySelector(".name > span, :scope > span") ?? cell).textContent))""",
            selector,
        )

    def legend(self):
        return self.cells("#legend .entry:not(.heading)")

    def table(self):
        headings = self.texts("#bands thead th")
        return {row[0]: dict(zip(headings[1:], row[1:])) for row in self.cells("#bands .band")}

    def headline(self):
        return self.texts("#headline")[0]

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def place(self, selector, across=0.5, down=0.5):
        """A point of an element, in the window."""
        box = self.value("document.querySelector(arguments[0]).getBoundingClientRect()", selector)
        return round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])

    def point(self, *places, drags=False, kind="mouse"):
        """Moves a pointer through the places. If it drags, it is down from the first to the last."""
        chain = ActionChains(self.driver, duration=0)
        pointer = chain.w3c_actions.add_pointer_input(kind, f"the {kind}")
        for number, (x, y) in enumerate(places):
            pointer.create_pointer_move(x=x, y=y, origin="viewport", duration=0)
            if drags and number == 0:
                pointer.create_pointer_down(button=0)
        if drags:
            pointer.create_pointer_up(0)
        chain.perform()

    def wait(self, condition):
        """A page that is loading itself again can fail a question."""
        waiter = WebDriverWait(self.driver, 30, poll_frequency=0.05, ignored_exceptions=[WebDriverException])
        return waiter.until(lambda _: condition())

    def screenshot(self, selector):
        return base64.b64decode(self.find(selector).screenshot_as_base64)


def main():
    harness.main("chromium", "chromedriver")
