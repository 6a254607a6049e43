"""A small process that starts programs for banrye, one at a time, and measures them.

A child's peak memory starts at its parent's, so this imports little and never holds a program's output.
It starts in a directory with the file `input` and the subdirectory `work`, and writes `output` and `errors` there.
"""

import ctypes
import marshal
import os
import sys

from .protocol import receive_frame, send_frames

ExitStatus = tuple[int, float, int, bool]  # exit code, CPU seconds, peak bytes, whether a process is left over

if sys.platform == "win32":
    import subprocess

    from .windows import CREATE_SUSPENDED, Job, hide_crash_dialogs

    def configure_process() -> None:
        hide_crash_dialogs()

    def run_process(
        command: list[str], environment: dict[str, str], stack_bytes: int, streams: list[int]
    ) -> ExitStatus:
        stdin, stdout, stderr = streams
        process = subprocess.Popen(
            command, stdin=stdin, stdout=stdout, stderr=stderr, env=environment, creationflags=CREATE_SUSPENDED
        )
        job = Job(process.pid)
        exit_code = process.wait()
        exit_status = exit_code, job.get_cpu_seconds(), job.get_peak_bytes(), bool(set(job.list_pids()) - {process.pid})
        job.close()
        return exit_status

else:
    import resource
    from _signal import SIGKILL, SIGPIPE, SIGXFSZ  # type: ignore[import-not-found]  # `signal` would bring in enum

    PR_SET_CHILD_SUBREAPER = 36
    MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024

    def configure_process() -> None:
        set_resource_limit(resource.RLIMIT_CORE, 0)
        if sys.platform == "linux":  # adopt orphans, so that not even a daemon escapes
            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def set_resource_limit(kind: int, soft_limit: int) -> None:
        _, hard_limit = resource.getrlimit(kind)
        try:  # noqa: SIM105  # contextlib would add to every program's peak
            resource.setrlimit(
                kind, (soft_limit if hard_limit == resource.RLIM_INFINITY else min(soft_limit, hard_limit), hard_limit)
            )
        except (ValueError, OSError):
            pass  # macOS may refuse to change the stack; there the linker sets it

    def run_process(
        command: list[str], environment: dict[str, str], stack_bytes: int, streams: list[int]
    ) -> ExitStatus:
        set_resource_limit(resource.RLIMIT_STACK, stack_bytes)
        actions = [(os.POSIX_SPAWN_DUP2, stream, descriptor) for descriptor, stream in enumerate(streams)]
        pid = os.posix_spawn(
            command[0], command, environment, file_actions=actions, setpgroup=0, setsigdef=(SIGPIPE, SIGXFSZ)
        )
        _, status, usage = os.wait4(pid, 0)
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return os.waitstatus_to_exitcode(status), cpu_seconds, usage.ru_maxrss * MAXRSS_UNIT, kill_orphans(pid)

    def kill_orphans(group: int) -> bool:
        try:
            os.killpg(group, SIGKILL)
        except OSError:  # the group is empty, but a child may have left it
            try:
                os.waitpid(-1, os.WNOHANG)
            except ChildProcessError:
                return False
        return True


def open_streams(directory: str) -> list[int]:
    flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
    return [os.open(f"{directory}/{name}", flags, 0o600) for name in ("input", "output", "errors")]


def run_process_in_work_directory(command: list[str], environment: dict[str, str], stack_bytes: int) -> ExitStatus:
    streams = open_streams(".")
    os.chdir("work")
    try:
        return run_process(command, environment, stack_bytes, streams)
    finally:
        os.chdir("..")
        for stream in streams:
            os.close(stream)


def main() -> None:
    configure_process()
    with open(0, "rb") as requests, open(1, "wb") as replies:
        while request := receive_frame(requests):
            try:
                send_frames(replies, marshal.dumps(run_process_in_work_directory(*marshal.loads(request))))
            except OSError as error:
                send_frames(replies, marshal.dumps(error.strerror or str(error)))
