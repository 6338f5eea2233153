"""Tables of computed results."""

from collections.abc import Mapping
from pathlib import Path

import yaml

from epochwise.counting import Count

from .writer import Writer

TOTALS = ("microsteps", "optimizer_updates", "sample_visits")


def cases(writer: Writer, counted: Mapping[str, Count]) -> str:
    header = [writer.say("page.convention"), *(writer.say(f"count.{name}") for name in TOTALS)]
    rows = [[writer.say(f"page.{case}"), *(found.get(name) for name in TOTALS)] for case, found in counted.items()]
    return writer.table(header, rows)


def sources(writer: Writer) -> str:
    entries = yaml.safe_load(Path(__file__).with_name("sources.yml").read_text(encoding="utf-8"))
    rows = [
        [
            f"[{entry['title']}]({entry['url']}){{ lang=en dir=ltr }}",
            entry["used"][writer.lang],
            writer.math("{}", writer.digits(entry["checked"])),
        ]
        for entry in entries
    ]
    return writer.table(map(writer.say, ("page.source", "page.used_for", "page.checked")), rows)
