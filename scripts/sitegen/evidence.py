"""Recorded runs of the real frameworks, looked up for the pages."""

from types import SimpleNamespace
from typing import Any

from epochwise._frameworks import CONVENTIONS, settings_of
from recorder import cases, store

from .writer import Writer

TOTALS = ("microsteps", "optimizer_updates", "sample_visits")


def observed(convention: str, version: str | None = None, **changes: Any) -> SimpleNamespace:
    """What a framework did with the running example, changed in these ways."""
    settings = settings_of(convention)
    framework = str(settings["framework"])
    version = version or settings["version"] or store.releases()[framework][-1]
    config = cases.EXAMPLE | changes
    if settings["remainder"]:
        config = {"sampler_drop_last": False, "remainder": settings["remainder"]} | config
    for row in store.rows():
        # By spelling, so that 1 doesn't find 1.0.
        if (row["framework"], row["version"], _spelled(row["config"])) == (framework, version, _spelled(config)):
            return SimpleNamespace(version=version, **row["observed"])
    raise ValueError(f"no run of {framework} {version} with {config} is recorded; add it to scripts/recorder/cases.py")


def _spelled(config: dict[str, Any]) -> dict[str, str]:
    return {name: repr(value) for name, value in config.items()}


def side_by_side(writer: Writer, *prefixes: str, **changes: Any) -> str:
    rows = []
    for convention in CONVENTIONS:
        if convention.startswith(prefixes or ""):
            seen = observed(convention, **changes)
            name = writer.link(writer.say(f"convention.{convention}"), f"reference/conventions/#{convention}")
            rows.append([name, *(getattr(seen, total) for total in TOTALS)])
    return writer.table([writer.say(f"column.{name}") for name in ("convention", *TOTALS)], rows)


def versions(writer: Writer) -> str:
    rows = []
    for framework, releases in store.releases().items():
        runs = [row for row in store.rows() if row["framework"] == framework]
        processes = max(row["config"]["world_size"] for row in runs)
        rows.append([f"`{framework}`", " ".join(f"`{release}`" for release in releases), len(runs), processes])
    return writer.table(map(writer.say, ("report.framework", "page.versions", "page.runs", "page.processes")), rows)
