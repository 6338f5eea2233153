"""At the root, because pytest-markdown-docs collects docs/ and needs these hooks too."""

pytest_plugins = ["plugins.fences", "plugins.frameworks", "plugins.skips", "plugins.site", "plugins.browser"]
