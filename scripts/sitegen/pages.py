"""Turns a page's source into plain Markdown: fills in `{{ … }}` and adds each example's output."""

import jinja2
from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page

from . import examples, macros, notebook
from .writer import Writer


def language_of(page: Page) -> str:
    return page.file.src_uri.partition("/")[0]


def fill(markdown: str, path: str, download: bool = False) -> str:
    """Fill in the page at `path`, such as "fa/guide/last-batch.md"."""
    writer = Writer(path.partition("/")[0])
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined,
        finalize=writer.show,
        comment_start_string="{##",  # `{#` opens a heading's id
        keep_trailing_newline=True,
    )
    try:
        return environment.from_string(markdown).render(macros.names(writer), download=download)
    except (jinja2.TemplateError, ValueError) as error:
        raise PluginError(f"docs/{path}: {error}") from error


def expand(markdown: str, page: Page) -> str:
    writer = Writer(language_of(page))
    markdown = fill(markdown, page.file.src_uri)
    if notebook.is_notebook(page):
        return notebook.with_outputs(markdown, page, writer)
    return examples.append_to_fences(
        markdown,
        lambda name: examples.output_block(examples.run_alone(examples.source(name)), writer.say("page.output")),
    )
