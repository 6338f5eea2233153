"""Makes pytest-markdown-docs see every Python fence and run each alone, as a reader would."""

from markdown_it import MarkdownIt
from pytest_markdown_docs._runners import DefaultRunner, register_runner

from sitegen import examples


def pytest_markdown_docs_markdown_it():
    # With these rules on, fences inside tabs, admonitions and <div markdown> are silently skipped.
    parser = MarkdownIt("commonmark").disable(["code", "html_block"])

    def include_files(state):
        state.src = examples.include_files(state.src)

    parser.core.ruler.before("normalize", "include_files", include_files)
    return parser


@register_runner(default=True)
class AloneInAnEmptyFile(DefaultRunner):
    def runtest(self, test, args, *, asyncio_runner=None):
        examples.run_alone(test.source.lstrip("\n"))

    def repr_failure(self, test, excinfo, style=None):
        return str(excinfo.value)
