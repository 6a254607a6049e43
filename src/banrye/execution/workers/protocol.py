"""The protocol between banrye and its workers: length-prefixed frames."""

from __future__ import annotations

import io
import struct

# Worker.java has the same three layouts.
LENGTH = struct.Struct(">I")
# output limit in bytes, may_reuse_classes; then a line with the configuration, one with the argument, and the input
REQUEST_HEADER = struct.Struct(">q?")
# exit code, CPU seconds, has_exceeded_output_limit, needs_restart, length of stdout; then stdout and stderr
RESULT_HEADER = struct.Struct(">qd??I")

MAX_FRAME_BYTES = 1 << 29  # a larger length means that stray output was parsed as a prefix


def send_frames(pipe: io.BufferedIOBase, *frames: bytes) -> None:
    pipe.write(b"".join([LENGTH.pack(len(frame)) + frame for frame in frames]))
    pipe.flush()


def receive_frame(pipe: io.BufferedIOBase) -> bytes | None:
    """Return the next frame, or None if the pipe is closed or corrupt."""
    header = pipe.read(LENGTH.size)
    if len(header) < LENGTH.size or (length := LENGTH.unpack(header)[0]) > MAX_FRAME_BYTES:
        return None
    frame = pipe.read(length)
    return frame if len(frame) == length else None
