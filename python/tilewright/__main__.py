"""The `tilewright` command: the same code that `cargo install` builds."""

import sys

from . import _native


def main() -> int:
    return _native.run(["tilewright", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
