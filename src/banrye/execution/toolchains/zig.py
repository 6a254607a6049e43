"""A downloadable C and C++ compiler: Zig, which its developers publish on PyPI, and which bundles Clang."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from banrye.execution import get_cache_directory
from banrye.model.errors import BanryeError
from banrye.model.text import Text

PACKAGE = "ziglang==0.17.1"
SUBCOMMANDS = {"c": "cc", "c++": "c++"}
# Zig builds its C++ library anew for each level of optimisation, which takes a minute. So every build has the same.
FLAGS = ["-O2", "-g0", "-UNDEBUG"]  # unlike GCC's, its -O2 defines NDEBUG, which disables `assert`


def get_directory() -> Path:
    return get_cache_directory().absolute() / "compiler"


def get_executable() -> Path:
    return get_directory() / "ziglang" / ("zig.exe" if sys.platform == "win32" else "zig")


def get_environment() -> dict[str, str]:
    """Put Zig's caches inside its directory, so that deleting the directory uninstalls it completely."""
    return dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(get_directory() / "cache"))


def download_compiler() -> None:
    """Install atomically: the directory appears only once it is complete."""
    get_directory().parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=get_directory().parent) as temporary_directory:
        pip = [sys.executable, "-P", "-m", "pip", "install", "--disable-pip-version-check", "--no-cache-dir"]
        staging_directory = Path(temporary_directory, "new")
        if subprocess.call([*pip, "--only-binary", ":all:", "--target", staging_directory, PACKAGE], stdout=sys.stderr):
            message = Text(
                "The compiler could not be installed; pip's words are above. Is the network up?",
                "컴파일러를 설치하지 못했습니다. 위의 pip 메시지와 인터넷 연결을 확인하세요.",
            )
            raise BanryeError("not_installed", message)
        shutil.rmtree(get_directory(), ignore_errors=True)
        staging_directory.replace(get_directory())
