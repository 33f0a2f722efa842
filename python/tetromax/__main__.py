"""The ``tetromax`` command."""

import signal
import sys

from ._core import run_command


def _main() -> int:
    # Python would hold Ctrl-C back until the command returns.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["tetromax", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(_main())
