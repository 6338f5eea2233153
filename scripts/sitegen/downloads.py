"""Files that readers take home, generated from the code that the pages show."""

from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from . import ROOT, examples, notebook


def exercise() -> str:
    """The counting module and the exercise, as one file that needs only the standard library."""
    module = (ROOT / "src/epochwise/counting.py").read_text(encoding="utf-8")
    return module + "\n" + examples.source("exercise").removeprefix("from epochwise import count\n")


def add(files: Files, config: MkDocsConfig) -> Files:
    languages: Any = config.plugins["i18n"]
    lang = languages.current_language
    for name, content in {
        "epochwise_exercise.py": exercise(),
        "epochwise.ipynb": notebook.ipynb(lang),
    }.items():
        file = File.generated(config, f"{lang}/downloads/{name}", content=content)
        file.dest_uri = file.src_uri.removeprefix(f"{languages.default_language}/")
        files.append(file)
    return files
