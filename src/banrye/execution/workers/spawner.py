"""The persistent worker of a compiled program. Each run is a new process, but the stream files are created once.

It starts in the directory `work`. Its arguments are the memory limit, the stack size and the program's path.
"""

import os
import sys

from .launcher import configure_process, open_streams, run_process
from .protocol import REQUEST_HEADER, RESULT_HEADER, receive_frame, send_frames
from .runtime import CONFIGURATION_VARIABLE

MAX_RETAINED_STDERR_BYTES = 1 << 17


def main() -> None:
    memory_bytes, stack_bytes, program = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
    configure_process()
    streams, environment = open_streams(".."), dict(os.environ)
    with open(0, "rb") as requests, open(1, "wb") as replies:
        while request := receive_frame(requests):
            configuration, argument, text = request[REQUEST_HEADER.size :].split(b"\n", 2)
            environment[CONFIGURATION_VARIABLE] = configuration.decode()
            arguments = [argument.decode()] if argument else []
            rewrite_file(streams[0], text)
            exit_code, seconds, peak_bytes, has_orphans = run_process(
                [program, *arguments], environment, stack_bytes, streams
            )
            if peak_bytes > memory_bytes or os.fstat(streams[1]).st_size > REQUEST_HEADER.unpack_from(request)[0]:
                return  # banrye then repeats this run through the launcher, which identifies the limit
            stdout, stderr = drain_file(streams[1], sys.maxsize), drain_file(streams[2], MAX_RETAINED_STDERR_BYTES)
            send_frames(
                replies, RESULT_HEADER.pack(exit_code, seconds, False, has_orphans, len(stdout)) + stdout + stderr
            )


def rewrite_file(descriptor: int, data: bytes) -> None:
    os.lseek(descriptor, 0, os.SEEK_SET)
    os.ftruncate(descriptor, os.write(descriptor, data))
    os.lseek(descriptor, 0, os.SEEK_SET)


def drain_file(descriptor: int, max_bytes: int) -> bytes:
    """Return the last `max_bytes` of the file, and truncate it."""
    if not (size := os.lseek(descriptor, 0, os.SEEK_END)):
        return b""
    os.lseek(descriptor, max(size - max_bytes, 0), os.SEEK_SET)
    data = os.read(descriptor, min(size, max_bytes))
    os.lseek(descriptor, 0, os.SEEK_SET)
    os.ftruncate(descriptor, 0)
    return data
