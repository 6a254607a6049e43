"""Retry a slow Python program on PyPy, which judges offer too."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import tee

from banrye.model.errors import Notice, PerformanceWarning
from banrye.model.program import BatchRunner, Limits, Program, RunRequest, RunResult, Verdict
from banrye.model.text import Text

_PYPY_OVERHEAD_MB = 128  # for PyPy's JIT compiler and garbage collector

_NO_PYPY = Text(
    "PyPy is often many times faster, and judges offer it as PyPy3. With `pypy3` on PATH (pypy.org), banrye tries it.",
    "Python3로 시간 초과인 풀이도 PyPy3로 제출하면 통과할 때가 많습니다. "
    "PyPy(pypy.org)를 설치해 `pypy3`를 PATH에 두면 banrye가 PyPy로도 돌려 봅니다.",
)
_PYPY_FAILED_TOO = Text("PyPy was tried too, and gave no answer either.", "PyPy로도 돌려 봤지만 통과하지 못했습니다.")
_ONLY_PYPY = Text(
    "Python did not finish an input in {limit:g} s, so banrye went on with PyPy, which took up to {seconds:.1f} s. "
    "Submit it as PyPy3.",
    "Python으로는 {limit:g}초 안에 끝나지 않는 입력이 있어 PyPy로 바꿔 실행했고, 최대 {seconds:.1f}초가 걸렸습니다. "
    "PyPy3로 제출하세요.",
)


class PyPyFallback(BatchRunner):
    """Runs on CPython until that times out on an input that PyPy finishes. From then on PyPy is tried first.

    A crash under PyPy is never reported, since its older language version may be the cause.
    """

    def __init__(self, python: Program, open_pypy: Callable[[], Program | None] | None) -> None:
        """`open_pypy` is None if PyPy is not installed, and returns None if PyPy can't start this program."""
        self.name, self.code = python.name, python.code
        self._python = self._preferred = python
        self._open_pypy = cache(open_pypy) if open_pypy else None
        self._exceeded_limit_seconds = self._pypy_seconds = 0.0

    @property
    def warnings(self) -> Sequence[Notice]:
        if self._preferred is self._python:
            return self._python.warnings
        slow = PerformanceWarning(
            "slow", _ONLY_PYPY.format(limit=self._exceeded_limit_seconds, seconds=self._pypy_seconds)
        )
        return list(dict.fromkeys([*self._python.warnings, *self._preferred.warnings, slow]))

    def run_isolated(self, text: str, limits: Limits) -> RunResult:
        return self._retry_on_other_interpreter(
            self._preferred.run_isolated(text, self._get_preferred_limits(limits)), text, limits
        )

    def run_batch(self, requests: Iterable[RunRequest], limits: Limits) -> Generator[RunResult]:
        preferred = self._preferred
        sent, unanswered = tee(requests)
        with closing(preferred.run_batch(sent, self._get_preferred_limits(limits))) as runs:
            for run, request in zip(runs, unanswered):
                yield self._retry_on_other_interpreter(run, request.input_text, limits)
                if self._preferred is not preferred:
                    break
            else:
                return
        del sent  # otherwise tee would buffer every later request for it
        yield from self.run_batch(unanswered, limits)

    def build_variant(self, text: str) -> Program:
        return self._python.build_variant(text)

    def iterate_missing_file_variants(self, *, including_stdin: bool = False) -> Iterator[Program]:
        return self._python.iterate_missing_file_variants(including_stdin=including_stdin)

    def _retry_on_other_interpreter(self, run: RunResult, text: str, limits: Limits) -> RunResult:
        """Return the preferred interpreter's `run`, or the other interpreter's result if that may be better."""
        if self._preferred is not self._python:
            if self._accept_pypy_run(run):
                return run
            run = self._python.run_isolated(text, limits)
            return replace(run, timeout_note=_PYPY_FAILED_TOO) if run.exceeded_limit == Verdict.TIME_LIMIT else run
        if run.exceeded_limit != Verdict.TIME_LIMIT or limits.is_speculative:
            return run
        if not self._open_pypy:
            return replace(run, timeout_note=_NO_PYPY)
        if not (pypy := self._open_pypy()) or not self._accept_pypy_run(
            pypy_run := pypy.run_isolated(text, limits.add_memory(_PYPY_OVERHEAD_MB))
        ):
            return replace(run, timeout_note=_PYPY_FAILED_TOO)
        self._preferred, self._exceeded_limit_seconds = pypy, limits.cpu_seconds
        return pypy_run

    def _get_preferred_limits(self, limits: Limits) -> Limits:
        return limits if self._preferred is self._python else limits.add_memory(_PYPY_OVERHEAD_MB)

    def _accept_pypy_run(self, run: RunResult) -> bool:
        is_answer = run.exit_code == 0 and not run.exceeded_limit
        if is_answer:
            self._pypy_seconds = max(self._pypy_seconds, run.cpu_seconds)
        return is_answer
