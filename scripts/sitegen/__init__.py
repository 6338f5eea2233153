"""Everything that the build puts on a page: numbers, tables, figures, outputs and downloads."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
EXAMPLES = ROOT / "src" / "examples"
