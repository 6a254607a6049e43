"""A temporary directory and the processes that run in it. Neither outlives banrye."""

import errno
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from banrye.execution.workers.process_tree import ProcessTree
from banrye.model.errors import BanryeError
from banrye.model.files import build_file_error
from banrye.model.text import Text

# Workers are detached from the terminal, so that Ctrl-C reaches only banrye.
if sys.platform == "win32":
    from banrye.execution.workers.windows import CREATE_SUSPENDED

    DETACHED_FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    # A virtual environment's python.exe only starts the real one. Bypass it, as multiprocessing does.
    PYTHON: str = getattr(sys, "_base_executable", sys.executable)
else:
    DETACHED_FLAGS = CREATE_SUSPENDED = 0
    PYTHON = sys.executable

VENV_ENVIRONMENT = {"__PYVENV_LAUNCHER__": sys.executable} if sys.executable != PYTHON else {}
INHERITED_VARIABLES = ("PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE")
DROPPED_PREFIXES = ("PYTHON", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "FORCE_COLOR")

_DISK_FULL = Text(
    "There is no room left in {directory}, where banrye runs programs. Free some space there, and try again.",
    "프로그램을 실행할 임시 폴더({directory})에 남은 공간이 없습니다. 디스크 공간을 비운 뒤 다시 실행하세요.",
)


@dataclass(frozen=True)
class Command:
    argv: list[str]
    environment: Mapping[str, str] = field(default_factory=dict)  # overrides `Workspace.environment`


def encode_for_worker(name: str) -> str:
    """Return `name` as a worker decodes it: workers run in UTF-8 mode, whatever the locale."""
    return os.fsencode(name).decode("utf-8", "surrogateescape")


def build_worker_import(module: str) -> str:
    """Return Python code that imports `main` from `workers.<module>` without importing banrye."""
    directory = encode_for_worker(str(Path(__file__).absolute().parent))
    return f"import sys; sys.path.insert(0, {directory!a}); from workers.{module} import main; del sys.path[0]"


def build_start_error(program: str, reason: object) -> BanryeError:
    message = Text("Can't start {program}: {reason}", "{program}: 실행할 수 없습니다. {reason}")
    return BanryeError("cannot_start", message.format(program=program, reason=reason))


def create_directory() -> Path:
    try:
        parent = Path(tempfile.gettempdir()).resolve()
        if sys.platform == "win32" and not str(parent).isascii():  # a Hangul user name, which MinGW can't work under
            with suppress(OSError, KeyError):
                return Path(tempfile.mkdtemp(prefix="banrye-", dir=os.environ["PROGRAMDATA"]))
        return Path(tempfile.mkdtemp(prefix="banrye-", dir=parent))
    except OSError as error:
        raise build_file_error(Path(error.filename or "TEMP"), error) from error


class Workspace:
    def __init__(self) -> None:
        self.directory = create_directory()
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if name in INHERITED_VARIABLES or not name.startswith(DROPPED_PREFIXES)
        }
        # A fixed hash seed makes a set's order, and so a failure, the same in every run.
        self.environment |= {"PYTHONUTF8": "1", "PYTHONHASHSEED": "0", "PYTHONWARNINGS": "ignore"}
        self._reaper = subprocess.Popen(
            [PYTHON, "-P", "-c", f"{build_worker_import('reaper')}; main()", str(self.directory)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            env=self.environment | VENV_ENVIRONMENT,
            start_new_session=True,
            creationflags=DETACHED_FLAGS,
        )

    def create_subdirectory(self, purpose: str) -> Path:
        """The name is deterministic, since it appears in the build commands, which are part of the cache key."""
        names = (self.directory / f"{purpose}-{number}" for number in count(1))
        directory = next(name for name in names if not name.exists())
        directory.mkdir()
        return directory

    @contextmanager
    def translate_disk_full_errors(self) -> Iterator[None]:
        """A full disk would otherwise look like a compile error, a crash or a missing answer."""
        try:
            yield
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise BanryeError("disk_full", _DISK_FULL.format(directory=self.directory.parent)) from error

    def check_disk_space(self, byte_count: int) -> None:
        """Test by writing: printf and linkers fail silently, and the free space doesn't reflect a quota."""
        with self.translate_disk_full_errors(), tempfile.TemporaryFile(dir=self.directory) as file:
            file.write(bytes(byte_count))

    def start_process(self, command: Command, directory: Path) -> tuple[subprocess.Popen[bytes], ProcessTree]:
        try:
            process = subprocess.Popen(
                command.argv,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=directory,
                env={**self.environment, **command.environment},
                start_new_session=True,
                creationflags=DETACHED_FLAGS | CREATE_SUSPENDED,
            )
        except OSError as error:
            raise build_start_error(command.argv[0], error.strerror) from error
        self._notify_reaper(process.pid)
        return process, ProcessTree(process.pid)

    def stop_process(self, process: subprocess.Popen[bytes], tree: ProcessTree) -> None:
        tree.kill()
        self._notify_reaper(process.pid)
        tree.close()
        with suppress(OSError), process:  # closes its pipes and waits for it
            pass

    def _notify_reaper(self, pid: int) -> None:
        assert self._reaper.stdin
        with suppress(OSError):
            self._reaper.stdin.write(b"%d\n" % pid)

    def close(self) -> None:
        self._reaper.communicate()
        shutil.rmtree(self.directory, ignore_errors=True)  # in case the reaper was killed
