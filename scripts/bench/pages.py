"""Times pages in headless Chromium: opening one, and zooming in it."""

import os
import random
import shutil
import statistics
import subprocess
from pathlib import Path

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver
from timing import duration, medians, row, table

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --window-size=1280,1100""".split()
RUNS = 7

# Each gives the seconds until the next frame has been painted.
PAINTED = "requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));"
OPEN = f"const [done] = arguments, start = 0; {PAINTED}"
ZOOM = f"""const [address, done] = arguments, start = performance.now();
addEventListener("hashchange", () => {{ {PAINTED} }}, {{once: true}});
location.hash = address;"""


def zooms(ldvplot: Path, path: Path) -> list[str]:
    """Windows that each have at least half of the run, since those cost the most."""
    report = subprocess.run(
        [ldvplot, "table", "--format", "csv", "--bands", "1", path], capture_output=True, check=True
    )
    end = float(report.stdout.splitlines()[-1].split(b",")[1])
    choose = random.Random(1)
    return [
        f"from={end * choose.uniform(0, 0.25)}&to={end * choose.uniform(0.75, 1)}"
        for _ in range(RUNS)
    ]


def time_page(driver: WebDriver, ldvplot: Path, path: Path) -> None:
    page = Path("page.html").resolve()
    [writing] = medians([ldvplot, "-o", page, path])
    openings: list[float] = []
    for _ in range(RUNS):
        driver.get("about:blank")
        driver.get(page.as_uri())
        openings.append(driver.execute_async_script(OPEN))
    zooming: list[float] = [driver.execute_async_script(ZOOM, z) for z in zooms(ldvplot, path)]
    row(
        *(f"`{path.name}`", f"{page.stat().st_size / 1e6:.2f} MB", duration(writing)),
        *(duration(statistics.median(times)) for times in (openings, zooming)),
    )


def measure(ldvplot: Path, paths: list[Path]) -> None:
    table("Pages", "Input", "Size of the page", "Written in", "Opens in", "Zooms in")
    options = Options()
    options.arguments.extend(FLAGS + ["--no-sandbox"] * (os.geteuid() == 0))
    service = Service(shutil.which("chromedriver") or "chromedriver")
    with WebDriver(service=service, options=options) as driver:
        for path in paths:
            time_page(driver, ldvplot, path)
