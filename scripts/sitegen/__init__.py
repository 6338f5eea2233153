"""Everything that the build puts on a page: numbers, tables, figures, outputs and downloads."""

from environments import ROOT
from recorder.outputs import EXAMPLES

DOCS = ROOT / "docs"

__all__ = ["DOCS", "EXAMPLES", "ROOT"]
