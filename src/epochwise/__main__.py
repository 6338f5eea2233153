"""Starts the command line."""

import gc
import sys


def main() -> int:
    # Imports leave no garbage, yet collecting during them and again at exit takes a fifth of the command's time.
    gc.disable()
    from . import _cli

    gc.freeze()
    gc.enable()
    return _cli.main()


if __name__ == "__main__":
    sys.exit(main())
