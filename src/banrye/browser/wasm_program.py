"""A C or C++ program, compiled to WebAssembly in the worker."""

import json
import re
from collections.abc import Iterable, Sequence
from enum import Flag, auto
from functools import cached_property

from banrye.browser.host import CompileResult, Host
from banrye.browser.program import BrowserProgram, ExhaustedResource, UnsupportedProgramError
from banrye.browser.tree_sitter_adapter import install_tree_sitter_adapter
from banrye.browser.uninitialized import diagnose_uninitialized_read
from banrye.execution import sanitizers
from banrye.execution.crashes import describe_crash
from banrye.execution.workers.runtime import choose_output
from banrye.languages import portability
from banrye.languages.c.normalizer import GCD, UMBRELLA_HEADER, normalize_source
from banrye.languages.c.portability import find_clashing_names, rename_identifiers, widen_longs
from banrye.languages.c_family.rewriter import SourceRewriter
from banrye.languages.diagnostics import build_compile_error, find_error_line, restore_lines
from banrye.model.errors import Notice
from banrye.model.program import (
    CompileError,
    LanguageId,
    Limits,
    RunRequest,
    RunResult,
    SourceCode,
    Verdict,
)
from banrye.model.text import Text

_C_COMMAND = ("clang", "-std=gnu11")
_PRECOMPILED_CPP_COMMAND = ("clang++", "-std=gnu++17", "-include-pch", "usual.pch", "-Xclang", "-fno-validate-pch")
_FULL_CPP_COMMAND = ("clang++", "-std=gnu++20", "-DBANRYE_EVERYTHING")
# validation.py reads the two kinds of warning that are enabled.
_COMMON_FLAGS = ["-Wno-everything", "-Wformat", "-Wunsequenced", "-ferror-limit=0", "-fno-verify-intermediate-code"]
_HEADERS = {
    "bits": {"stdc++.h": f"#ifdef BANRYE_EVERYTHING\n{UMBRELLA_HEADER}#endif\n"},
    "gcd.h": f"#ifdef __cplusplus\n{GCD}#endif\n",
}
_OPTIMIZE_OFF_PRAGMA = "#pragma clang optimize off"
# This pass takes time quadratic in a function's length, and only a `goto` into a loop needs it.
_NO_GOTO_FLAGS = ["-mllvm", "-wasm-disable-fix-irreducible-control-flow-pass"]

# The handler that -fsanitize=array-bounds calls. WASI has no sanitizer runtime.
_BOUNDS_CHECK_HANDLER = r"""
#include <stdio.h>
void banrye_check(const unsigned *, void *) __asm__("__ubsan_handle_out_of_bounds_abort");
void banrye_check(const unsigned *location, void *index) {
    fprintf(stderr, "%s:%u: runtime error: index out of bounds\n", (const char *)location[0], location[1]);
    __builtin_trap();
}
"""
RERUN_TIMEOUT_SECONDS = 3  # for a run of a variant that checks another run's result

_STANDARD_ERROR = re.compile(
    r"""solution\.\w+:\d+:\d+:\ error:\ (?:expected|extraneous|unexpected|missing|too\ (?:few|many)\ arguments
    |redefinition\ of\ '\w+'$|'\w+'\ statement\ not\ in|subscripted\ value|expression\ is\ not\ assignable
    |no\ member\ named\ '\w+'\ in\ '(?!std))""",
    re.VERBOSE,
)
_UNDECLARED_NAME = re.compile(
    r"error: (?:use of undeclared identifier|unknown type name) '(?!_|u_?(?:int|long|short|char))"
)
_INCOMPLETE_WASI_HEADER = re.compile(r"#\s*include\s*<(?:unistd|sys/|p?thread|c?signal|mutex|future)")
# An error that more headers or a newer standard would not remove.
_UNRECOVERABLE_ERROR = re.compile(r"wasm-ld:|error: (expected '|extraneous|unexpected character)")

_CANNOT_BUILD = Text(
    "The browser's compiler, Clang for WebAssembly, can't build this code. A judge's GCC may. It said: {words}",
    "브라우저의 컴파일러(WebAssembly용 Clang)로는 빌드되지 않는 코드입니다. 채점 서버의 GCC에서는 될 수도 있습니다. "
    "오류 내용: {words}",
)
_RESOURCES_BY_LIMIT: dict[str, ExhaustedResource] = {"time": "slow", "stack": "stack"}
_MEMORY_EXHAUSTION_BYTES = 400 << 20  # a vector of this size cannot double its capacity


class BuildOption(Flag):
    NONE = 0
    ZERO_LOCALS = auto()  # uninitialized locals hold 0 instead of a bit pattern
    CHECK_BOUNDS = auto()  # an out-of-bounds array index aborts the run


class WasmProgram(BrowserProgram):
    """The constructor raises CompileError. A variant reuses the command and renamed identifiers of `original`."""

    has_native_speed = True

    def __init__(
        self,
        code: SourceCode,
        host: Host,
        timeout_seconds: float,
        missing_file_lines: frozenset[int] = frozenset(),
        original: WasmProgram | None = None,
        options: BuildOption = BuildOption.NONE,
    ) -> None:
        super().__init__(
            code, "solution.c" if code.language == "c" else "solution.cpp", host, timeout_seconds, missing_file_lines
        )
        self._command: Sequence[str] = (
            original._command if original else _C_COMMAND if code.language == "c" else _PRECOMPILED_CPP_COMMAND
        )
        self._renamed_identifiers: set[str] = original._renamed_identifiers if original else set()
        self._options, self._is_original = options, original is None
        compiled = self._compile_source()
        if not compiled.executable and (
            clashing_names := find_clashing_names(compiled.diagnostics) - self._renamed_identifiers
        ):
            self._renamed_identifiers = self._renamed_identifiers | clashing_names
            compiled = self._compile_source()
        if (
            not (compiled.executable or original)
            and self._command == _PRECOMPILED_CPP_COMMAND
            and not _UNRECOVERABLE_ERROR.search(_find_first_error(compiled.diagnostics))
        ):
            self._command = _FULL_CPP_COMMAND
            compiled = self._compile_source()
        if not compiled.executable:
            raise build_compile_error(restore_lines(compiled.diagnostics.strip(), self._rewrite_source(), code.text))
        self._executable, self.diagnostics = compiled.executable, compiled.diagnostics
        self._version_warnings: Sequence[Notice] = original._version_warnings if original else self._check_standard()
        self._static_warnings = [*self._static_warnings, *self._version_warnings]

    @cached_property
    def checked_variant(self) -> WasmProgram | None:
        """This program with zeroed locals and bounds checks, or None if that does not compile."""
        return self.try_build_variant(self.code.text, BuildOption.ZERO_LOCALS | BuildOption.CHECK_BOUNDS)

    def try_build_variant(self, source: str, options: BuildOption) -> WasmProgram | None:
        """Return a variant built with `options`, or None if `source` does not compile."""
        try:
            return WasmProgram(
                self.code._replace(text=source),
                self._host,
                self._timeout_seconds,
                self._missing_file_lines,
                self,
                options,
            )
        except CompileError:
            return None

    def run_isolated(self, text: str, limits: Limits) -> RunResult:
        """Raise UnsupportedProgramError if an uninitialized local is the only reason that a limit is exceeded."""
        run = super().run_isolated(text, limits)
        if run.exceeded_limit and not limits.is_speculative and self._is_original and self.checked_variant:
            probe_limits = limits.cap_cpu_time(RERUN_TIMEOUT_SECONDS)
            if self.checked_variant.run_isolated(text, probe_limits).exit_code == 0:
                raise diagnose_uninitialized_read(self, text, probe_limits, lambda rerun: not rerun.exceeded_limit)
        return run

    def run_sanitizers(self, texts: Iterable[str], limits: Limits) -> Sequence[Notice]:
        """An out-of-bounds index that is harmless in this memory layout may still change the answer on a judge."""
        inputs = sanitizers.sort_by_length(texts)
        runs = (
            self.checked_variant.run_inputs(inputs, limits.cap_cpu_time(RERUN_TIMEOUT_SECONDS))
            if self.checked_variant
            else ()
        )
        return sanitizers.collect_findings(self.name, zip(inputs, runs))

    def _check_standard(self) -> list[Notice]:
        """Warn if the program, which may have needed the full command only for its headers, is not valid C++17."""
        if self._command != _FULL_CPP_COMMAND or (compiled := self._compile_source("-std=gnu++17")).executable:
            return []
        return [
            portability.describe_language_version(self.name, "C++20", find_error_line(compiled.diagnostics, self.name))
        ]

    def _rewrite_source(self) -> str:
        """Return the text that is compiled, and record the warnings from normalizing it."""
        rewriter = SourceRewriter(self.code.text)
        self._static_warnings = normalize_source(rewriter, self.name, self.code.language, self._missing_file_lines)
        rewriter = SourceRewriter(rewriter.apply_edits())
        widen_longs(rewriter)
        rename_identifiers(rewriter, self._renamed_identifiers)
        return rewriter.apply_edits()

    def _compile_source(self, *extra_flags: str) -> CompileResult:
        text = self._rewrite_source()
        argv = [*self._command, *extra_flags, *_COMMON_FLAGS, "-idirafter", ".", self.name]
        if "__gcd" in text:  # not always, because a macro such as `#define first X` must precede every header
            argv += ["-include", "gcd.h"]
        if BuildOption.CHECK_BOUNDS in self._options:
            argv += ["-Xclang", "-fsanitize=array-bounds"]
            text += _BOUNDS_CHECK_HANDLER
        if BuildOption.ZERO_LOCALS in self._options:
            argv += ["-ftrivial-auto-var-init=zero"]
        if _OPTIMIZE_OFF_PRAGMA in text:
            argv += ["-O0"] if "goto" in text else ["-O0", *_NO_GOTO_FLAGS]
        self._host.report_build_start()
        return self._host.toolchain.compile_program(json.dumps(argv), json.dumps(_HEADERS | {self.name: text}))

    def _build_copy(self, source: str, missing_file_lines: frozenset[int]) -> WasmProgram:
        return WasmProgram(
            self.code._replace(text=source), self._host, self._timeout_seconds, missing_file_lines, self, self._options
        )

    def _execute_request(
        self, request: RunRequest, timeout_seconds: float, max_output_bytes: int
    ) -> RunResult | ExhaustedResource:
        argv = json.dumps([request.argument] if request.argument else [])
        outcome = json.loads(
            self._executable.run_input(
                request.input_text, request.configuration, argv, timeout_seconds, max_output_bytes
            )
        )
        stdout, stderr, exit_code = outcome["stdout"], outcome["stderr"], outcome["code"]
        if outcome["limit"] in _RESOURCES_BY_LIMIT:
            return _RESOURCES_BY_LIMIT[outcome["limit"]]
        if exit_code and (outcome["bytes"] > _MEMORY_EXHAUSTION_BYTES or "bad_alloc" in stderr):
            return "memory"
        stderr = self._extract_runtime_events(stderr) + describe_crash(exit_code)
        output, line = choose_output(
            stdout.encode(), {int(line): text.encode() for line, text in outcome["written"].items()}
        )
        if line:
            self._runtime_events["writes_file", line] = None
        return RunResult(
            output.decode().replace("\r\n", "\n"), stderr, exit_code, Verdict.OUTPUT_LIMIT if outcome["limit"] else None
        )


def compile_program(source: str, languages: Sequence[LanguageId], host: Host, timeout_seconds: float) -> WasmProgram:
    """Build `source` as the first of `languages` that accepts it. Raise CompileError only if a judge would too."""
    install_tree_sitter_adapter(host.toolchain)
    for language in languages:
        try:
            return WasmProgram(SourceCode(language, source), host, timeout_seconds)
        except CompileError as error:
            compile_error = error
    if is_compiler_independent_error(first_error := _find_first_error(str(compile_error)), source):
        raise compile_error
    raise UnsupportedProgramError("cannot_build", _CANNOT_BUILD.format(words=first_error))


def _find_first_error(diagnostics: str) -> str:
    return next((line for line in diagnostics.split("\n") if "error:" in line), diagnostics)


def is_compiler_independent_error(error: str, source: str) -> bool:
    """Return whether GCC would report `error` too. Any other may be specific to Clang, libc++ or WASI."""
    return bool(
        _STANDARD_ERROR.search(error) or (_UNDECLARED_NAME.search(error) and not _INCOMPLETE_WASI_HEADER.search(source))
    )
