"""The ``lqlib`` command."""

import os
import sys
from collections.abc import Sequence

from lqlib.command.arguments import parser


def main(arguments: Sequence[str] | None = None) -> None:
    options = parser().parse_args(arguments)
    os.environ["MPLBACKEND"] = "agg"
    try:
        # Imported late, so that --help need not wait for Numba and matplotlib.
        from lqlib.command.run import write_report

        write_report(options)
    except (ValueError, OSError) as error:
        sys.exit(f"lqlib: error: {error}")
    except MemoryError:
        sys.exit("lqlib: error: there is not enough memory. Export fewer stocks or dates.")
    except KeyboardInterrupt:
        print("lqlib: interrupted.", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()
