# coding: utf-8  # noqa: UP009
"""Run banrye from this directory with only Python installed: the first run installs the dependencies into .venv.

python start.py my_solution.py    a hunt, or any other banrye command
python start.py test              the tests; further arguments go to pytest
"""

# Every Python, even 2.7, must parse this file to reach the version check. So it has no f-strings and no unpacking.
# ruff: noqa: RUF005

import sys

if sys.version_info < (3, 15):
    sys.stderr.write(
        "banrye needs Python 3.15 or later, and this is {version}. Get it from https://www.python.org/downloads/\n"
        "If you have it already, run: {command} start.py\n"
        "Python 3.15 이상이 필요합니다(지금은 {version}). https://www.python.org/downloads/ 에서 설치하세요.\n"
        "이미 설치했다면 이렇게 실행하세요: {command} start.py\n".format(
            version=sys.version.split()[0], command="py -3.15" if sys.platform == "win32" else "python3.15"
        )
    )
    sys.exit(2)

import hashlib
import locale
import os
import re
import shutil
import signal
import subprocess
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NETWORK_ERROR = re.compile(b"connection broken by|(Connection|ConnectTimeout|ReadTimeout|Proxy|SSL)Error")


def restart_in_locale_encoding():
    """Turn UTF-8 mode off under a locale such as ko_KR.EUC-KR, as banrye does, so that pip can encode ROOT."""
    is_legacy_locale = locale.getencoding().upper().replace("-", "") in ("EUCKR", "CP949")
    if is_legacy_locale and os.name != "nt" and not os.environ.get("PYTHONUTF8"):
        os.execve(sys.executable, sys.orig_argv, os.environ | {"PYTHONUTF8": "0"})


def install_dependencies(extras):
    """Do nothing unless pyproject.toml, ROOT or the Python version has changed since the last installation."""
    stamp = VENV / ("installed" + extras)
    configuration = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + sys.implementation.cache_tag.encode()
    expected_digest = hashlib.sha256(configuration).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == expected_digest:
        return
    sys.stderr.write("Installing into .venv (once) / .venv에 설치하는 중입니다(처음 한 번)\n")
    venv.create(VENV, clear=not is_venv_compatible(), with_pip=True, symlinks=os.name != "nt")
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", "." + extras]
    subprocess.run(
        command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=True
    )
    stamp.write_text(expected_digest)


def is_venv_compatible():
    """Return whether the interpreter in VENV runs, and has the same minor version as this one."""
    try:
        process = subprocess.run(
            [PYTHON, "-I", "-S", "-c", "import sys; print(sys.implementation.cache_tag)"], capture_output=True
        )
    except OSError:
        return False
    return process.stdout.strip() == sys.implementation.cache_tag.encode()


def report_install_error(error):
    output = getattr(error, "output", None)
    if output:
        sys.stderr.buffer.write(output)
    else:
        sys.stderr.write(str(error) + "\n")
    sys.stderr.write("The installation failed, for the reason above. / 위의 오류 때문에 설치하지 못했습니다.\n")
    if output and NETWORK_ERROR.search(output):
        sys.stderr.write("Is the network up? / 인터넷 연결을 확인하세요.\n")


def exec_venv_python(arguments):
    command = [str(PYTHON), "-P"] + arguments  # -P keeps a user's random.py from shadowing the standard library's
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows has no exec; Ctrl-C reaches the child, which cleans up
    sys.exit(subprocess.call(command))


def format_start_command():
    """Return the prefix of the commands that banrye prints, in a form that cmd, PowerShell and sh all accept."""
    python, script = sys.orig_argv[0], sys.argv[0].replace(os.sep, "/")
    if not re.fullmatch(r"[\w.:/\\-]+", python):  # PowerShell doesn't run a quoted path
        python = "py" if shutil.which("py") else Path(python).name.removesuffix(".exe")
    if not re.fullmatch(r"[\w.:/-]+", script):
        script = "start.py" if re.search(r'[$%!`"\\]', script) else '"' + script + '"'
    return python + " " + script


def main():
    restart_in_locale_encoding()
    is_test_run = sys.argv[1:2] == ["test"]
    try:
        install_dependencies("[dev]" if is_test_run else "")
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        report_install_error(error)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    if is_test_run:
        os.chdir(ROOT)
        worker_count = (os.process_cpu_count() or 1) + 1  # many tests wait for a timeout or a browser
        exec_venv_python(["-m", "pytest", "-n", str(worker_count), "--dist", "loadgroup"] + sys.argv[2:])
    os.environ["BANRYE_COMMAND"] = format_start_command()
    exec_venv_python(["-m", "banrye"] + sys.argv[1:])


if __name__ == "__main__":
    main()
