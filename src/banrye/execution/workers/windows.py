"""Windows' Job Objects: a set of processes that their children join, and that dies with its last handle."""

import ctypes
import sys
from ctypes import Structure, byref, c_int64, c_size_t, c_uint32, c_void_p, sizeof

assert sys.platform == "win32"

CREATE_SUSPENDED = 0x4
PROCESS_ALL_ACCESS = 0x1F0FFF
KILL_ON_JOB_CLOSE, DIE_ON_UNHANDLED_EXCEPTION = 0x2000, 0x400
SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX = 0x1, 0x2
BASIC_ACCOUNTING, PROCESS_ID_LIST, EXTENDED_LIMITS = 1, 3, 9
TICKS_PER_SECOND = 10_000_000

kernel = ctypes.WinDLL("kernel32")
kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = c_void_p


class BasicLimits(Structure):
    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_sets", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
    )


class ExtendedLimits(Structure):
    _fields_ = (("basic", BasicLimits), ("io", c_int64 * 6), ("memory", c_size_t * 4))


class Accounting(Structure):
    _fields_ = (("user", c_int64), ("system", c_int64), ("this_period", c_int64 * 2), ("counts", c_uint32 * 4))


class ProcessIds(Structure):
    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("ids", c_size_t * 1024))


class MemoryCounters(Structure):
    _fields_ = (("size", c_uint32), ("faults", c_uint32), ("peak_working_set", c_size_t), ("others", c_size_t * 7))


class Job:
    def __init__(self, pid: int) -> None:
        """Assign process `pid` to a new job and resume it. It must have started suspended, so that no child escapes."""
        self._handle = c_void_p(kernel.CreateJobObjectW(None, None))
        self._leader = c_void_p(kernel.OpenProcess(PROCESS_ALL_ACCESS, False, pid))
        limits = ExtendedLimits(BasicLimits(flags=KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION))
        kernel.SetInformationJobObject(self._handle, EXTENDED_LIMITS, byref(limits), sizeof(limits))
        kernel.AssignProcessToJobObject(self._handle, self._leader)
        ctypes.windll.ntdll.NtResumeProcess(self._leader)

    def list_pids(self) -> list[int]:
        process_ids = ProcessIds()
        kernel.QueryInformationJobObject(self._handle, PROCESS_ID_LIST, byref(process_ids), sizeof(process_ids), None)
        return list(process_ids.ids[: process_ids.listed])

    def get_cpu_seconds(self) -> float:
        accounting = Accounting()
        kernel.QueryInformationJobObject(self._handle, BASIC_ACCOUNTING, byref(accounting), sizeof(accounting), None)
        return int(accounting.user + accounting.system) / TICKS_PER_SECOND

    def get_peak_bytes(self) -> int:
        """Return the leader's peak working set. The job's peak includes untouched pages, which judges ignore."""
        memory = MemoryCounters(sizeof(MemoryCounters))
        kernel.K32GetProcessMemoryInfo(self._leader, byref(memory), sizeof(memory))
        return int(memory.peak_working_set)

    def kill(self) -> None:
        kernel.TerminateJobObject(self._handle, 1)
        kernel.TerminateProcess(self._leader, 1)  # in case it could not be assigned to the job

    def close(self) -> None:
        kernel.CloseHandle(self._handle)
        kernel.CloseHandle(self._leader)


def hide_crash_dialogs() -> None:
    """Child processes inherit the error mode. A dialog would block a crashed program until its timeout."""
    kernel.SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX)
