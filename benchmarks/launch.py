"""Runs a command, and writes its start, end and peak memory to an open file.

A process inherits its parent's peak as the floor of its own, so the parent has to be as small as this one.
"""

import os
import sys
import time

record, *command = sys.argv[1:]
started = time.time()
_, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
ended = time.time()
megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
os.write(int(record), f"{started} {ended} {megabytes}".encode())
sys.exit(os.waitstatus_to_exitcode(status))
