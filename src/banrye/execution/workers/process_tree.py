"""A process and its descendants: a session on POSIX, a job on Windows."""

import os
import sys
from contextlib import suppress

import psutil

if sys.platform == "win32":
    from .windows import Job


class ProcessTree:
    def __init__(self, pid: int) -> None:
        """`pid` leads a new session or, on Windows, is still suspended."""
        self.pid = pid
        if sys.platform == "win32":
            self._job = Job(pid)

    def list_pids(self, is_full_scan: bool) -> set[int]:
        """`is_full_scan` also finds descendants that have left the session, which is much slower."""
        if sys.platform == "win32":
            return set(self._job.list_pids())
        pids = set()
        for pid in psutil.pids():
            with suppress(OSError):
                if pid and os.getsid(pid) == self.pid:
                    pids.add(pid)
        if is_full_scan:
            with suppress(psutil.Error):
                pids.update(child.pid for child in psutil.Process(self.pid).children(recursive=True))
        return pids

    def measure_usage(self, *, includes_leader: bool, is_full_scan: bool) -> tuple[float, int]:
        """Return the cumulative CPU seconds and the current resident bytes."""
        cpu_seconds, resident_bytes = 0.0, 0
        job_cpu_seconds = 0.0
        if sys.platform == "win32":
            job_cpu_seconds = self._job.get_cpu_seconds()
        for pid in self.list_pids(is_full_scan):
            with suppress(psutil.Error, OSError):
                if includes_leader or pid != self.pid:
                    process = psutil.Process(pid)
                    resident_bytes += process.memory_info().rss
                    cpu_seconds += 0 if job_cpu_seconds else get_cpu_seconds(process)
        return job_cpu_seconds or cpu_seconds, resident_bytes

    def kill(self) -> None:
        if sys.platform == "win32":
            self._job.kill()
            return
        # Suspend all first: a running process could fork, and a dead one's children can't be traced to this tree.
        suspended: set[int] = set()
        while running := self.list_pids(is_full_scan=True) - suspended:
            for pid in running:
                with suppress(psutil.Error):
                    psutil.Process(pid).suspend()
            suspended |= running
        for pid in suspended:
            with suppress(psutil.Error):
                psutil.Process(pid).kill()

    def close(self) -> None:
        if sys.platform == "win32":
            self._job.close()


def get_cpu_seconds(process: psutil.Process) -> float:
    if sys.platform == "win32":  # under Wine, jobs report no CPU time, and only threads can be timed
        return sum(thread.user_time + thread.system_time for thread in process.threads())
    return sum(process.cpu_times()[:4])  # its own and its finished children's
