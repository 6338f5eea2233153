"""Keeps an address working after its page or heading has moved."""

import json
import posixpath
from html import escape

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from published import redirects


def add_pages(files: Files, config: MkDocsConfig) -> None:
    """A stub where a page used to be."""
    for old in {address.partition("#")[0] for address in redirects()} & redirects().keys():
        target = escape(_relative(redirects()[old], old))
        stub = (
            f'<!doctype html><meta charset="utf-8"><title>epochwise</title>{script_for(old)}'
            f'<noscript><meta http-equiv="refresh" content="0;url={target}"></noscript><a href="{target}">{target}</a>'
        )
        file = File.generated(config, f"{old}index.html", content=stub)
        if file.src_uri not in files.src_uris:
            files.append(file)


def script_for(page: str) -> str:
    """Sends the reader on, query and all, if this page or one of its headings has moved."""
    moved = {
        old.removeprefix(page): _relative(new, page)
        for old, new in redirects().items()
        if old.partition("#")[0] == page
    }
    if not moved:
        return ""
    return (
        f"<script>{{const moved={json.dumps(moved)},to=moved[location.hash]??moved[''];if(to){{"
        "const url=new URL(to,location);url.search=location.search;"
        "url.hash||=location.hash;location.replace(url)}}</script>"
    )


def _relative(address: str, page: str) -> str:
    path, mark, anchor = address.partition("#")
    return f"{posixpath.relpath(f'/{path}', f'/{page}')}/{mark}{anchor}"
