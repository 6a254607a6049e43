"""A process that cleans up when its stdin closes, which happens however banrye ends, even by SIGKILL.

Each input line is the leader's pid of a process tree. It is sent when the tree starts, and again when it has ended.
"""

import shutil
import sys
import time
from pathlib import Path


def main() -> None:
    directory = Path(sys.argv[1])
    live_pids: set[int] = set()
    for line in sys.stdin:
        live_pids ^= {int(line)}
    if sys.platform != "win32":  # on Windows, the jobs were killed when banrye's handles closed
        for pid in live_pids:
            from .process_tree import ProcessTree

            ProcessTree(pid).kill()
    for _ in range(40):  # a dying process holds its files for a moment
        shutil.rmtree(directory, ignore_errors=True)
        if not directory.exists():
            break
        time.sleep(0.05)
