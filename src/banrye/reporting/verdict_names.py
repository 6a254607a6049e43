"""Display names of verdicts, as Korean judges word them."""

from banrye.model.program import Verdict
from banrye.model.text import Text

VERDICT_NAMES = {
    Verdict.PASSED: Text("Passed", "통과"),
    Verdict.WRONG_ANSWER: Text("Wrong answer", "틀렸습니다"),
    Verdict.PRESENTATION_ERROR: Text("Presentation error", "출력 형식 오류"),
    Verdict.RUNTIME_ERROR: Text("Runtime error", "런타임 에러"),
    Verdict.TIME_LIMIT: Text("Time limit", "시간 초과"),
    Verdict.MEMORY_LIMIT: Text("Memory limit", "메모리 초과"),
    Verdict.OUTPUT_LIMIT: Text("Output limit", "출력 초과"),
    Verdict.COMPILE_ERROR: Text("Compile error", "컴파일 에러"),
    Verdict.NOT_SUBMITTABLE: Text("Not submittable", "제출 불가"),
    Verdict.NOT_RUN: Text("Not run", "실행 못 함"),
}
