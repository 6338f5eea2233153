"""Takes every measurement, saves the figures for the verification page, and fails if one misses its target."""

import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import browsing
import published
from recorder.store import RECORDINGS

from . import package, pages
from .targets import AT_LEAST, AT_MOST


def site_figures() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site, started = Path(folder).resolve(), time.perf_counter()
        subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet", "--site-dir", site], check=True)
        build_seconds = time.perf_counter() - started
        browser = browsing.launch(playwright)
        addresses = [address for address in published.addresses_in(site) if address[-1:] in ("", "/")]
        return {
            "page_kilobytes": max(sum(pages.first_visit(browser, site, one).values()) for one in addresses) / 1000,
            "calculator_kilobytes": pages.calculator_bytes(browser, site) / 1000,
            "first_answer_seconds": pages.first_answer_seconds(browser, site),
            "build_seconds": build_seconds,
        }


if not browsing.find_chromium():
    sys.exit("The benchmark needs Chromium or Chrome. Install one, or set CHROMIUM to its path.")
measures = (
    package.predict_growth,
    package.predict_speedup,
    package.timeline_memory,
    package.start_up,
    package.explain_growth,
    package.explain_memory,
)
measured = {measure.__name__: measure() for measure in measures} | site_figures()
figures = {name: float(f"{value:.3g}") for name, value in measured.items()}
machine = {"python": platform.python_version(), "system": platform.system(), "cores": os.cpu_count()}
(RECORDINGS / "benchmark.json").write_text(json.dumps({"machine": machine, "figures": figures}, indent=1) + "\n")

missed = [name for name, value in measured.items() if not AT_LEAST.get(name, 0) <= value <= AT_MOST.get(name, value)]
for name, value in figures.items():
    print(f"{name:22}{value:>10,g}{'  MISSES ITS TARGET' * (name in missed)}")
sys.exit(bool(missed))
