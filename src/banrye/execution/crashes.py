"""Describe a crash from its signal or NTSTATUS."""

import re
import signal

from banrye.model.text import Text

INVALID_ACCESS = Text(
    "invalid memory access (an index out of range, or recursion too deep)",
    "잘못된 메모리 접근 (범위를 벗어난 인덱스, 또는 너무 깊은 재귀)",
)
DIVISION_BY_ZERO = Text("division by zero", "0으로 나누기")
ABORTED = Text(
    "aborted (an uncaught exception, or damaged memory)", "비정상 종료 (처리하지 않은 예외, 또는 메모리 손상)"
)
ILLEGAL_INSTRUCTION = Text(
    "illegal instruction (often a function that ends without return)", "잘못된 명령 (return 없이 끝난 함수일 수 있음)"
)

SIGNALS = {
    "SIGSEGV": INVALID_ACCESS,
    "SIGBUS": INVALID_ACCESS,
    "SIGFPE": DIVISION_BY_ZERO,
    "SIGABRT": ABORTED,
    "SIGILL": ILLEGAL_INSTRUCTION,
    "SIGTRAP": ILLEGAL_INSTRUCTION,
}
NTSTATUSES = {
    0xC0000005: INVALID_ACCESS,
    0xC000001D: ILLEGAL_INSTRUCTION,
    0xC0000094: DIVISION_BY_ZERO,
    0xC00000FD: Text("stack overflow (recursion too deep)", "스택 오버플로 (너무 깊은 재귀)"),
    0xC0000135: Text("a DLL is missing", "DLL을 찾을 수 없음"),
    0xC0000374: ABORTED,
    0xC0000409: ABORTED,
}
FIRST_NTSTATUS_ERROR = 0xC0000000

OUT_OF_MEMORY = re.compile(r"^MemoryError\b|java\.lang\.OutOfMemoryError|std::bad_alloc", re.MULTILINE)


def describe_crash(exit_code: int | None) -> str:
    """Return a line that names the signal or the NTSTATUS, or "" for an ordinary exit code."""
    if exit_code is None or 0 <= exit_code < FIRST_NTSTATUS_ERROR:
        return ""
    if exit_code < 0:
        name = next((known.name for known in signal.Signals if known == -exit_code), f"signal {-exit_code}")
        description = SIGNALS.get(name)
    else:
        name, description = f"0x{exit_code:08X}", NTSTATUSES.get(exit_code)
    return f"{name}: {description}\n" if description else f"{name}\n"
