"""`--watch`: runs a hunt at each save. A save cancels the running hunt through the SIGINT handler."""

import signal
import sys
import threading
import time
from _thread import interrupt_main
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from banrye.cli.common import EXIT_INTERRUPTED, print_message
from banrye.model.errors import BanryeError
from banrye.model.files import build_file_error
from banrye.model.text import Text

_DEBOUNCE_MILLISECONDS = 20  # one save causes several file system events


class _HuntCancelled(BaseException):
    """Not an Exception, since the engine converts those to warnings."""


def watch_file(path: Path, run_hunt: Callable[[], int]) -> int:
    """Call `run_hunt` at each save of `path`, until Ctrl-C.

    An error in the first run is raised: it is probably in the command line, which a save cannot fix.
    """
    watcher, is_first_run = _FileWatcher(path), True
    signal.signal(signal.SIGINT, watcher.handle_interrupt)
    try:
        watcher.start()
        while True:
            try:
                if watcher.run_until_save(run_hunt) == EXIT_INTERRUPTED:
                    return EXIT_INTERRUPTED
            except BanryeError as error:
                if is_first_run:
                    raise
                print_message(Text("Error:", "오류:") + error.message)
            is_first_run = False
            sys.stdout.flush()
            watcher.wait_for_save()
            timestamp = time.strftime("%H:%M:%S")
            print_message(
                Text(f"\n----- {path.name} saved at {timestamp} -----", f"\n----- {timestamp} {path.name} 저장됨 -----")
            )
    finally:
        watcher.stop_watching()


class _FileWatcher(threading.Thread):
    def __init__(self, path: Path) -> None:
        super().__init__(daemon=True)
        self._display_name, self._path = path.name, path.resolve()
        self._ready, self._saved, self._stopping = threading.Event(), threading.Event(), threading.Event()
        self._hunted_contents: bytes | None = None  # None unless a hunt is running
        self._is_cancelling = False
        self._error: OSError | None = None

    def run(self) -> None:
        """Watch the parent directory, because editors save by renaming a new file over the old one."""
        changes = watch(
            self._path.parent,
            watch_filter=lambda _, changed: Path(changed).name == self._path.name,
            recursive=False,
            step=_DEBOUNCE_MILLISECONDS,
            stop_event=self._stopping,
            rust_timeout=_DEBOUNCE_MILLISECONDS,
            yield_on_timeout=True,  # the first timeout signals that the watcher is ready
        )
        try:
            for changed in changes:
                self._ready.set()
                if changed and (contents := self._read_contents()) and contents != self._hunted_contents:
                    self._saved.set()
                    if self._hunted_contents is not None:
                        self._is_cancelling = True
                        interrupt_main()
        except OSError as error:
            self._error = error
        self._ready.set()

    def run_until_save(self, run_hunt: Callable[[], int]) -> int | None:
        """Return the exit code of `run_hunt`, or None if a save cancelled it."""
        self._ready.wait()
        with suppress(_HuntCancelled):
            try:
                self._saved.clear()
                self._hunted_contents = self._read_contents()
                return run_hunt()
            finally:
                self._hunted_contents = None
        self._saved.set()  # the `clear` above may have erased the save that cancelled this run
        return None

    def wait_for_save(self) -> None:
        if not (self._saved.is_set() or self._error):
            name = self._display_name
            message = Text(
                f"\nWaiting for you to save {name}. Ctrl+C ends this.",
                f"\n{name} 파일을 저장하면 다시 검사합니다. 끝내려면 Ctrl+C를 누르세요.",
            )
            print_message(message)
        while not self._saved.wait(0.1):  # on Windows, Ctrl-C cannot interrupt a wait without a timeout
            if self._error:
                raise build_file_error(self._path.parent, self._error)

    def handle_interrupt(self, *_: object) -> None:
        is_cancellation, self._is_cancelling = self._is_cancelling, False
        if not is_cancellation:
            raise KeyboardInterrupt
        if self._hunted_contents is not None:
            self._hunted_contents = None  # so that another save does not interrupt the cleanup
            raise _HuntCancelled

    def stop_watching(self) -> None:
        self._stopping.set()
        self.join()

    def _read_contents(self) -> bytes:
        """Return the file's bytes, which can be empty in the middle of a save."""
        with suppress(OSError):
            return self._path.read_bytes()
        return b""
