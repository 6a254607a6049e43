"""Find the installed JDKs and their versions."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from banrye.execution.toolchains.compilers import find_programs, query_tool
from banrye.model.errors import BanryeError
from banrye.model.text import Text

ECLIPSE_PLUGINS = [
    "~/.p2/pool/plugins",
    "/Applications/*.app/Contents/Eclipse/plugins",
    *(
        f"{parent}/{unpacked}/plugins"
        for parent in ("C:", "D:", "C:/Program Files", "~", "~/Desktop", "~/OneDrive/*", "~/Downloads")
        for unpacked in ("eclipse*", "eclipse*/eclipse", "sts*", "sts*/sts*")
    ),
]
INSTALL_DIRECTORIES = [
    "~/.jdks/*/bin",
    "~/.jdks/*/Contents/Home/bin",
    "~/.sdkman/candidates/java/*/bin",
    "~/Library/Java/JavaVirtualMachines/*/Contents/Home/bin",
    "/Library/Java/JavaVirtualMachines/*/Contents/Home/bin",
    "/opt/homebrew/opt/openjdk*/bin",
    "/usr/local/opt/openjdk*/bin",
    "/usr/lib/jvm/*/bin",
    "C:/Program Files/*/*jdk*/bin",
    "C:/Program Files/Zulu/*/bin",
    # IntelliJ's own, wherever its installer or Toolbox put it.
    "C:/Program Files/JetBrains/*/jbr/bin",
    "~/AppData/Local/Programs/*/jbr/bin",
    "~/AppData/Local/JetBrains/*/jbr/bin",
    "~/AppData/Local/JetBrains/Toolbox/apps/*/*/*/jbr/bin",
    "~/.local/share/JetBrains/Toolbox/apps/*/jbr/bin",
    "~/Applications/*.app/Contents/jbr/Contents/Home/bin",
    "/Applications/*.app/Contents/jbr/Contents/Home/bin",
    # Eclipse's own. Its installer keeps it in a pool, and a zip is unpacked anywhere.
    *(f"{plugins}/org.eclipse.justj.*/jre/bin" for plugins in ECLIPSE_PLUGINS),
]

INSTALL_COMMANDS = {
    "windows": "winget install EclipseAdoptium.Temurin.25.JDK",
    "macos": "brew install --cask temurin",
    "linux": "sudo apt install default-jdk",
}
_NO_JDK = Text(
    "{name} needs a JDK, and none was found. Install one, then open a new terminal:\n"
    "  Windows: {windows}\n  macOS:   {macos}\n  Ubuntu:  {linux}",
    "{name} 파일을 실행하는 데 필요한 JDK를 찾지 못했습니다. 설치한 뒤 터미널을 새로 여세요:\n"
    "  Windows: {windows}\n  macOS:   {macos}\n  Ubuntu:  {linux}",
)


class Jdk(NamedTuple):
    javac: Path
    java: Path  # beside `javac`; the one on PATH may be older
    version: int  # the feature release, such as 8 or 21


def find_default_jdk(name: str) -> Jdk:
    """Return the JDK on PATH or in JAVA_HOME, or else the newest. `name` is the solution's, for the error."""
    if jdk := next(_find_jdks(["$JAVA_HOME/bin"]), None) or find_newest_jdk():
        return jdk
    raise BanryeError("no_compiler", _NO_JDK.format(name=name, **INSTALL_COMMANDS))


def find_newest_jdk() -> Jdk | None:
    return max(_find_jdks(["$JAVA_HOME/bin", *INSTALL_DIRECTORIES]), key=lambda jdk: jdk.version, default=None)


def _find_jdks(directory_patterns: Iterable[str]) -> Iterator[Jdk]:
    for javac in find_programs(["javac"], directory_patterns):
        java = javac.resolve().with_stem("java")
        if java.is_file() and not _is_placeholder(javac):
            yield Jdk(javac, java, _read_version(javac.resolve()))


@cache
def _read_version(javac: Path) -> int:
    """Return 0 if it is unknown. Most JDKs have a `release` file, which is much cheaper than starting javac."""
    release = javac.parent.parent / "release"
    text = (
        release.read_text("latin-1")
        if release.is_file() and os.access(release, os.R_OK)
        else query_tool(javac, "-version")
    )
    version = re.search(r'^(?:JAVA_VERSION="|javac )(?:1\.)?(\d+)', text or "", re.MULTILINE)
    return int(version[1]) if version else 0


def _is_placeholder(javac: Path) -> bool:
    """macOS has a /usr/bin/javac even with no JDK."""
    is_system_stub = sys.platform == "darwin" and javac == Path("/usr/bin/javac")
    return is_system_stub and query_tool(Path("/usr/libexec/java_home")) is None
