"""Everything that the build puts on a page: numbers, tables, figures, outputs and downloads."""

from typing import Any

from environments import ROOT
from recorder.outputs import EXAMPLES

DOCS = ROOT / "docs"
RUNNING_EXAMPLE: dict[str, Any] = {"samples": 103, "batch_size": 32, "epochs": 3}

__all__ = ["DOCS", "EXAMPLES", "ROOT", "RUNNING_EXAMPLE"]
