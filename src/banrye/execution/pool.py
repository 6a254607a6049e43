"""Distribute runs over the cores.

Each executor has a thread that waits on its processes, and one more thread enforces the limits. The caller's thread
only waits for results, so Ctrl-C can't interrupt it while it starts a process.
"""

import math
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import psutil

from banrye.execution.executor import Executor, PersistentRequest
from banrye.execution.worker_process import GRACE_SECONDS, MB, TICK_SECONDS, RunCancelledError
from banrye.execution.workspace import Command, Workspace
from banrye.model.program import Limits, RunResult

Action = Callable[[Executor], RunResult]

MAX_READ_AHEAD = 1024  # the most results that may be buffered behind a slow run
MAX_BUFFERED_CHARACTERS = 32 * MB  # the most output that those results may hold
MEMORY_PER_EXECUTOR = 512 * MB

# Short runs are batched, since a switch between threads and processes for each would cost more than the run.
MAX_BATCH_SIZE, BATCH_SECONDS = 32, 0.02
BATCH_BYTES = 3800  # with their length prefixes, a batch's requests fit Windows' 4096-byte pipe
AVERAGE_WINDOW_RUNS = 16  # of the average CPU time; short, so that a few large inputs soon stop counting
# The batch size grows by one per this many results, so that a search that stops early wastes few runs.
RESULTS_PER_BATCH_INCREMENT = 8


@dataclass(eq=False)
class Task:
    action: Action
    request: PersistentRequest | None = None  # what `action` will send to the persistent worker, for prefetching
    batch_size: int = 1  # the most tasks in a batch that starts with this one
    outcome: RunResult | Exception | None = None
    is_needed: bool = True

    def get_result(self) -> RunResult:
        if isinstance(self.outcome, Exception):
            raise self.outcome
        assert self.outcome
        return self.outcome

    def get_batching_cost(self, other: Task) -> float:
        """Return the bytes that `other` adds to this task's batch, or infinity if it can't join the batch."""
        own, joining = self.request, other.request
        can_join = own and joining and own.worker is joining.worker and own.input_file_text is None
        return len(joining.frame) if joining and can_join else math.inf

    def get_output_size(self) -> int:
        return len(self.outcome.stdout) + len(self.outcome.stderr) if isinstance(self.outcome, RunResult) else 0


def take_ready_tasks(tasks: Iterator[Task]) -> Iterator[Task]:
    """Yield at least one task, and stop after `BATCH_SECONDS`, so that executors don't wait for many large inputs."""
    deadline = time.monotonic() + BATCH_SECONDS
    for task in tasks:
        yield task
        if time.monotonic() > deadline:
            return


def count_executors() -> int:
    """Return the number of usable cores, reduced if each couldn't have `MEMORY_PER_EXECUTOR`."""
    return min(os.process_cpu_count() or 1, max(2, psutil.virtual_memory().available // MEMORY_PER_EXECUTOR))


class ExecutorPool:
    def __init__(self) -> None:
        self.workspace = Workspace()
        self._executors = [Executor(self.workspace) for _ in range(count_executors())]
        self._running: list[Task | None] = [None] * len(self._executors)
        self._queue: deque[Task] = deque()
        self._exclusive_task: Task | None = None  # while it is set, no other task starts
        self._buffered_characters = 0
        self._is_closed = False
        self._lock = threading.RLock()
        self._task_queued, self._task_finished = threading.Condition(self._lock), threading.Condition(self._lock)
        self._stopped = threading.Event()
        self._threads = [
            threading.Thread(target=self._process_tasks, args=(i,), daemon=True) for i in range(len(self._executors))
        ]
        for thread in [*self._threads, threading.Thread(target=self._enforce_limits, daemon=True)]:
            thread.start()

    def run_exclusively(self, action: Action) -> RunResult:
        """Run `action` with no concurrent run. Long runs of an unfinished `run_tasks` are cancelled and requeued."""
        task = Task(action)
        with self._lock:
            try:
                self._exclusive_task = task
                self._task_queued.notify_all()
                while task.outcome is None:
                    self._wait_for_result()
            finally:
                task.is_needed, self._exclusive_task = False, None
                self._task_queued.notify_all()
        return task.get_result()

    def run_command(self, command: Command, limits: Limits) -> RunResult:
        """Run a tool, such as a compiler, exclusively and with empty input."""
        return self.run_exclusively(lambda executor: executor.run_in_new_process(command, "", limits))

    def run_tasks(self, requested_tasks: Iterable[Task]) -> Generator[RunResult]:
        source, is_exhausted = iter(requested_tasks), False
        tasks: deque[Task] = deque()
        result_count, average_seconds, batch_size = 0, 0.0, 1

        def can_enqueue_tasks() -> bool:
            is_queue_short = len(self._queue) < 2 * len(self._executors) * batch_size
            return not tasks or (
                is_queue_short and len(tasks) < MAX_READ_AHEAD and self._buffered_characters < MAX_BUFFERED_CHARACTERS
            )

        try:
            while tasks or not is_exhausted:
                if not is_exhausted and can_enqueue_tasks():
                    new_tasks = list(islice(take_ready_tasks(source), min(batch_size, MAX_READ_AHEAD - len(tasks))))
                    is_exhausted = not new_tasks
                    for task in new_tasks:
                        task.batch_size = batch_size
                    tasks += new_tasks
                    with self._lock:
                        self._queue += new_tasks
                        self._task_queued.notify()
                    if not tasks or tasks[0].outcome is None:
                        continue
                with self._lock:
                    if tasks[0].outcome is None:
                        if is_exhausted or not can_enqueue_tasks():
                            self._wait_for_result()
                        continue
                    self._buffered_characters -= tasks[0].get_output_size()
                yield (run := tasks.popleft().get_result())
                result_count += 1
                average_seconds += (run.cpu_seconds - average_seconds) / min(result_count, AVERAGE_WINDOW_RUNS)
                max_size_by_time = int(BATCH_SECONDS / (average_seconds + 1e-9))
                batch_size = max(1, min(result_count // RESULTS_PER_BATCH_INCREMENT, max_size_by_time, MAX_BATCH_SIZE))
        finally:
            with self._lock:
                for task in tasks:
                    task.is_needed = False
                    self._buffered_characters -= task.get_output_size()
                self._queue = deque(task for task in self._queue if task.is_needed)

    def _wait_for_result(self) -> None:
        if self._is_closed:
            raise ValueError("the program is closed")
        self._task_finished.wait(0.1)  # on Windows, Ctrl-C can't interrupt a wait without a timeout

    def _take_task(self, index: int) -> Task | None:
        if self._exclusive_task:
            can_start = index == 0 and self._exclusive_task.outcome is None and not any(self._running)
            return self._exclusive_task if can_start else None
        return self._queue.popleft() if self._queue else None

    def _take_batch(self, index: int) -> deque[Task]:
        """Block until executor `index` has tasks. Return an empty batch once the pool is closed."""
        while not self._is_closed:
            if not (first := self._take_task(index)):
                self._task_queued.wait()
                continue
            batch, free_bytes = deque([first]), float(BATCH_BYTES) - len(first.request.frame if first.request else b"")
            while (
                len(batch) < first.batch_size
                and self._queue
                and (size := first.get_batching_cost(self._queue[0])) <= free_bytes
            ):
                batch.append(self._queue.popleft())
                free_bytes -= size
            if self._queue:
                self._task_queued.notify()
            return batch
        return deque()

    def _process_tasks(self, index: int) -> None:
        executor, batch = self._executors[index], deque[Task]()
        while True:
            with self._lock:
                is_new_batch = not batch
                if self._is_closed or not (batch := batch or self._take_batch(index)):
                    break
                task = self._running[index] = batch[0]
            if is_new_batch and len(batch) > 1:
                executor.prefetch_requests([each.request for each in batch if each.request])
            outcome: RunResult | Exception
            try:
                with self.workspace.translate_disk_full_errors():
                    outcome = task.action(executor)
            except Exception as error:
                outcome = error
            with self._lock:
                if not isinstance(outcome, RunCancelledError):
                    batch.popleft()
                    task.outcome = outcome
                    self._buffered_characters += (
                        task.get_output_size() if task.is_needed and task is not self._exclusive_task else 0
                    )
                if isinstance(outcome, RunCancelledError) or not (batch and executor.has_pending_requests):
                    self._queue.extendleft(each for each in reversed(batch) if each.is_needed)
                    batch.clear()
                    self._running[index] = None
                    if self._exclusive_task:
                        self._task_queued.notify_all()
                    self._task_finished.notify_all()
        executor.close()

    def _enforce_limits(self) -> None:
        while not self._stopped.wait(TICK_SECONDS):
            for index, executor in enumerate(self._executors):
                with self._lock:  # so that cancelling one task can't hit the next
                    if task := self._running[index]:
                        may_continue = task.is_needed and self._exclusive_task in (None, task)
                        executor.enforce_limits(0 if self._is_closed else math.inf if may_continue else GRACE_SECONDS)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._task_queued.notify_all()
        try:
            for thread in self._threads:
                thread.join()
        finally:
            self._stopped.set()
            self.workspace.close()
