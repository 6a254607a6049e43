"""Finds the uninitialized local that a C or C++ program's failure depends on."""

from collections.abc import Callable
from contextlib import suppress

from banrye.browser.program import UnsupportedProgramError
from banrye.languages import parse_code
from banrye.model.program import CompileError, Limits, Program, RunRequest, RunResult
from banrye.model.text import Text
from banrye.source.text_edit import TextEdit, apply_edits
from banrye.source.tree import SyntaxTree, Variable

# Zeroes every local except the one whose number, counted from 1, is the run's configuration.
_RUNTIME = """#include <stdlib.h>
#ifdef __cplusplus
#define BANRYE_IS_POD(element) __is_pod(__typeof__(element))
#else
#define BANRYE_IS_POD(element) 1
#endif
#define BANRYE_ZERO(number, local, element) \\
    if (BANRYE_IS_POD(element) && atoi(getenv("BANRYE_SETTING")) != number) \\
        __builtin_memset((void *)&local, 0, sizeof local);
"""

_UNINITIALIZED_LOCAL = Text(
    "At line {line}, `{name}` gets no value, and the program reads it. It holds garbage, so the result on a judge is "
    "a matter of luck. Initialize it, and try again.",
    "{line}번째 줄의 `{name}` 변수를 초기화하지 않고 읽습니다. 쓰레기 값이 들어 있어서 채점 결과가 운에 달렸습니다. "
    "초기화한 뒤 다시 해 보세요.",
)
_UNINITIALIZED_MEMORY = Text(
    "The result depends on memory that was given no value, such as an uninitialized local or field, so on a judge it "
    "is a matter of luck. Initialize those, and try again.",
    "초기화하지 않은 지역 변수나 멤버 변수 같은 쓰레기 값에 따라 결과가 달라져서 채점 결과가 운에 달렸습니다. "
    "초기화한 뒤 다시 해 보세요.",
)


def diagnose_uninitialized_read(
    program: Program, input_text: str, limits: Limits, is_passing: Callable[[RunResult], bool]
) -> UnsupportedProgramError:
    """Return the error for a failure that zeroing all locals removes. It names a local that alone causes it, if any."""
    message = _UNINITIALIZED_MEMORY
    if tree := program.code and parse_code(program.code):
        locals_ = _find_uninitialized_locals(tree)
        with suppress(CompileError):
            variant = program.build_variant(_instrument_locals(tree, locals_))
            requests = (RunRequest(input_text, str(number)) for number in range(len(locals_) + 1))
            passes = map(is_passing, variant.run_batch(requests, limits))
            # Configuration 0 zeroes all of `locals_`. If that run fails too, the cause is other memory.
            if next(passes) and (
                local := next((each for (each, _), passed in zip(locals_, passes) if not passed), None)
            ):
                message = _UNINITIALIZED_LOCAL.format(line=tree.get_line_number(local.start), name=local.name)
    return UnsupportedProgramError("not_faithful", message)


def _find_uninitialized_locals(tree: SyntaxTree) -> list[tuple[Variable, int]]:
    """Return each automatic variable that has no initializer, with its declaration's end offset, in source order."""
    return [
        (local, node.end)
        for node in tree.nodes
        if node.kind == "declaration" and node.parser_node.parent.type == "compound_statement"
        for local in node.defined_variables
        if not local.is_initialized
    ]


def _instrument_locals(tree: SyntaxTree, locals_: list[tuple[Variable, int]]) -> str:
    edits = (
        TextEdit(end, end, f" BANRYE_ZERO({number}, {local.name}, {local.emit_first_element()})")
        for number, (local, end) in enumerate(locals_, 1)
    )
    return _RUNTIME + apply_edits(tree.text, edits)
