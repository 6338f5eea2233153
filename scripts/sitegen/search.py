"""Hands the search worker its spellings and keywords."""

import json
from pathlib import Path

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files


def add_terms(files: Files, config: MkDocsConfig) -> None:
    terms = yaml.safe_load(Path(__file__).with_name("search.yml").read_text(encoding="utf-8"))
    content = f"self.TERMS = {json.dumps(terms, ensure_ascii=False)};"
    files.append(File.generated(config, "assets/search/terms.js", content=content))
