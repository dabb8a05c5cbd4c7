"""python -m benchmarks [PART | JOB | FUNCTION] ...

A part rewrites its results on the Performance page, and with no name every part runs. A job of the
part "peers", or a function of the part "scaling", runs alone and only prints its figures.
"""

import os
import sys

from benchmarks import harness, limits, peers, scaling, startup, waits

PARTS = {"peers": peers, "scaling": scaling, "limits": limits, "startup": startup, "waits": waits}
KNOWN = {"Parts": PARTS, "Jobs": peers.JOBS, "Functions": scaling.FUNCTIONS}

os.environ["LQLIB_PROGRESS"] = "0"
if unknown := set(sys.argv[1:]).difference(*KNOWN.values()):
    choices = "\n".join(f"{kind}: {', '.join(names)}" for kind, names in KNOWN.items())
    sys.exit(f"There is no benchmark {unknown.pop()!r}.\n\n{__doc__}\n{choices}")
for name in sys.argv[1:] or PARTS:
    with harness.carrying_on(name):
        if name in PARTS:
            PARTS[name].main()
        elif name in peers.JOBS:
            peers.race(name)
        else:
            print(scaling.growth([name]).round(1).to_string())
if harness.FAILED:
    sys.exit(f"These failed, and have no new figures: {', '.join(harness.FAILED)}.")
