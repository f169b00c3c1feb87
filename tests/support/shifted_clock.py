"""Runs the command `variantry` with a clock that a test can put forward.

The first argument is a file. The clock is one second ahead for each byte in it, because another
process can change a file's length in one step.
"""

import os
import sys
import time

if __name__ == "__main__":
    from variantry_apps.__main__ import main

    shift, real_time = sys.argv.pop(1), time.time
    time.time = lambda: real_time() + os.path.getsize(shift)
    main()
