"""The `tilewright` command: the same code that `cargo install` builds."""

import signal
import sys

from . import _native


def main() -> int:
    # The command handles Ctrl-C itself, and Python would raise at the same signal afterwards.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run(["tilewright", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
