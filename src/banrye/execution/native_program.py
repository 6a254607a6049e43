"""A built solution as a `Program`."""

import itertools
import re
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from banrye.execution import sanitizers
from banrye.execution.base_program import BaseProgram
from banrye.execution.crashes import OUT_OF_MEMORY, describe_crash
from banrye.execution.executor import Executor, PersistentRequest, build_persistent_request
from banrye.execution.launch_spec import LaunchSpec
from banrye.execution.pool import ExecutorPool, Task
from banrye.execution.workers.runtime import ARGUMENT_VARIABLE, encode_configuration
from banrye.languages import portability
from banrye.model.budget import WORK_CLOCK, Budget, build_budget_warning
from banrye.model.errors import Notice
from banrye.model.program import Limits, Program, RunRequest, RunResult, SourceCode, Verdict
from banrye.model.text import Text

AUDITED_RUNS = frozenset(16**power for power in range(1, 6))
# Without the leading \b, a long identifier would take quadratic time.
EXCEPTION_NAME = re.compile(r"\b\w+(?:Error|Exception)\b")
SANITIZING_SECONDS = 20  # a slow solution would take minutes on the largest inputs
_SANITIZING_INCOMPLETE = build_budget_warning(
    Text(
        "The check for undefined behaviour ran out of time before the largest inputs.",
        "배열 범위 같은 오류는 시간이 모자라 큰 입력까지 검사하지 못했습니다.",
    )
)


class NativeProgram(BaseProgram[SourceCode | None]):
    def __init__(
        self,
        name: str,
        code: SourceCode | None,
        launch_spec: LaunchSpec,
        pool: ExecutorPool,
        build_without_files: Callable[[frozenset[int]], Program],
        build_code: Callable[[SourceCode], Program],
    ) -> None:
        """`build_without_files` takes the lines on which opening a file must fail."""
        super().__init__(name, code, launch_spec.portability_warnings)
        self._launch_spec, self._pool = launch_spec, pool
        self._rebuild_program, self._build_code = build_without_files, build_code
        self._worker = launch_spec.worker
        self._trusted_signatures: set[tuple[object, ...]] = set()
        self._persistent_run_counter = itertools.count(1)

    def run_isolated(self, text: str, limits: Limits) -> RunResult:
        return self._pool.run_exclusively(partial(self._run_in_new_process, RunRequest(text), limits))

    def run_batch(self, requests: Iterable[RunRequest], limits: Limits) -> Generator[RunResult]:
        worker, process_limits = self._worker, limits.add_memory(self._launch_spec.overhead_memory_mb)
        command, reads_file = worker(limits.memory_mb) if worker else None, self._launch_spec.worker_reads_file

        def create_task(request: RunRequest) -> Task:
            persistent_request = (
                build_persistent_request(command, request, process_limits, reads_file=reads_file)
                if command and self._worker
                else None
            )
            return Task(partial(self._run_request, persistent_request, request, limits), persistent_request)

        return self._pool.run_tasks(map(create_task, requests))

    def build_variant(self, text: str) -> Program:
        assert self.code
        return self._build_code(self.code._replace(text=text))

    def run_sanitizers(self, texts: Iterable[str], limits: Limits) -> Sequence[Notice]:
        if not (command := self._launch_spec.build_sanitized()):
            return []
        inputs = sanitizers.sort_by_length(texts)
        actions = (
            partial(Executor.run_in_new_process, command=command, text=text, limits=sanitizers.relax_limits(limits))
            for text in inputs
        )
        with closing(self._pool.run_tasks(map(Task, actions))) as runs:
            budget = Budget(SANITIZING_SECONDS)
            results = itertools.takewhile(
                lambda _: not budget.is_expired, zip(inputs, map(WORK_CLOCK.charge_run, runs))
            )
            return [*sanitizers.collect_findings(self.name, results), *[_SANITIZING_INCOMPLETE] * budget.is_expired]

    def _build_without_files(self, missing_file_lines: frozenset[int]) -> Program:
        return self._rebuild_program(missing_file_lines)

    def _run_in_new_process(self, request: RunRequest, limits: Limits, executor: Executor) -> RunResult:
        command = self._launch_spec.command(limits.memory_mb)
        argv = [*command.argv, request.argument] if request.argument else command.argv
        variables = {**encode_configuration(request.configuration), ARGUMENT_VARIABLE: request.argument}
        command = replace(command, argv=argv, environment={**command.environment, **variables})
        return self._postprocess_run(
            executor.run_in_new_process(
                command,
                request.input_text,
                limits.add_memory(self._launch_spec.overhead_memory_mb),
                input_file_name=self._launch_spec.input_file_name,
            )
        )

    def _run_request(
        self, persistent_request: PersistentRequest | None, request: RunRequest, limits: Limits, executor: Executor
    ) -> RunResult:
        """Run in persistent mode where that is known to match a new process.

        The first run with each exit signature is repeated in a new process, and so is each of `AUDITED_RUNS`.
        After any mismatch, all runs get new processes.
        """
        if not (persistent_request and self._worker):
            return self._run_in_new_process(request, limits, executor)
        run = executor.run_persistent(persistent_request)
        run = run and self._postprocess_run(run)
        is_audited = next(self._persistent_run_counter) in AUDITED_RUNS
        is_trusted = run and get_exit_signature(run) in self._trusted_signatures and not is_audited
        if run and (run.exceeded_limit or is_trusted or request.may_reuse_classes):
            return run
        fresh_run = self._run_in_new_process(request, limits, executor)
        if run and run.stdout == fresh_run.stdout and get_exit_signature(run) == get_exit_signature(fresh_run):
            self._trusted_signatures.add(get_exit_signature(run))
        elif not fresh_run.exceeded_limit:
            self._worker = None
        return fresh_run

    def _postprocess_run(self, run: RunResult) -> RunResult:
        """Charge `run` to the work clock, extract the runtime events from stderr, and restore the user's file names."""
        WORK_CLOCK.charge_run(run)
        if not run.stderr and not run.exit_code:
            return run
        for event_id, detail in portability.RUNTIME_EVENT.findall(run.stderr):
            if event_id == "missing_module":
                raise portability.build_missing_module_error(self.name, detail)
        stderr = self._launch_spec.rewrite_stderr(self._extract_runtime_events(run.stderr))
        if description := describe_crash(run.exit_code):
            stderr = f"{stderr.rstrip()}\n{description}".lstrip("\n")
        is_out_of_memory = run.exit_code and OUT_OF_MEMORY.search(stderr)
        return replace(
            run,
            stderr=stderr,
            exceeded_limit=run.exceeded_limit or (Verdict.MEMORY_LIMIT if is_out_of_memory else None),
        )


def get_exit_signature(run: RunResult) -> tuple[object, ...]:
    return run.exit_code, *EXCEPTION_NAME.findall(run.stderr)[-1:]
