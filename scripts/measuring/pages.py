"""What the built site costs a reader, measured in Chromium."""

import gzip
import re
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

import browsing

from .targets import SLOW_LINE

_RATE = SLOW_LINE["megabits"] * 1e6 / 8
CONDITIONS = {
    "offline": False,
    "latency": SLOW_LINE["latency_ms"],
    "downloadThroughput": _RATE,
    "uploadThroughput": _RATE,
}
ON_FIRST_ANSWER = """new MutationObserver(() => {
  if (document.querySelector("output[data-value]")?.checkVisibility()) window.answered ??= performance.now();
}).observe(document, {subtree: true, attributes: true})"""


def first_visit(browser: Browser, site: Path, address: str) -> dict[Path, int]:
    """The gzipped bytes of each file that an empty cache asks for, less the search index and inline plots."""
    served: list[Path] = []
    with browsing.serve(site, served=served) as url, browser.new_context() as context:
        page = context.new_page()
        page.route("**/search_index.json", lambda route: route.fulfill(json={"config": {}, "docs": []}))
        with page.expect_response("**/workers/search.*"):  # the last thing that a page asks for
            page.goto(url + address)
        page.evaluate("document.fonts.ready.then(() => {})")
    served.append(site / "assets/mark.svg")  # as the icon, which a headless browser may not ask for
    return {
        path: len(gzip.compress(re.sub(rb'data:image/png;base64,[^"]+', b"", path.read_bytes()), compresslevel=6))
        for path in served
    }


def calculator_bytes(browser: Browser, site: Path) -> int:
    """Its modules, its styles and its sentences, in Persian, which is the longer."""
    files = first_visit(browser, site, "calculator/")
    own = [size for path, size in files.items() if {"model", "widgets", "widgets.css"} & set(path.parts[-2:])]
    html = (site / "calculator/index.html").read_bytes()
    return sum(own) + sum(len(gzip.compress(data)) for data in re.findall(rb'id="epochwise-data">(.*?)</script>', html))


def first_answer_seconds(browser: Browser, site: Path) -> float:
    def once(url: str) -> float:
        with browser.new_context(viewport={"width": 375, "height": 667}) as context:
            page = context.new_page()
            tools = context.new_cdp_session(page)
            tools.send("Network.enable")
            tools.send("Network.emulateNetworkConditions", CONDITIONS)
            page.add_init_script(ON_FIRST_ANSWER)
            page.goto(f"{url}calculator/")
            return float(page.wait_for_function("window.answered").json_value()) / 1000

    with browsing.serve(site) as url:
        return median(once(url) for _ in range(5))
