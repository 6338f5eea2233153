"""Mends Material's HTML. With overrides/ and material.js, this is all that leans on its internals."""

from mkdocs.structure.pages import Page


def mend(html: str, page: Page) -> str:
    direction = "rtl" if page.file.src_uri.startswith("fa/") else "ltr"
    return html.replace("<html ", f'<html dir="{direction}" ', 1)
