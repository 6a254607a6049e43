"""`--watch`, with real saves."""

import json
import signal
import subprocess
import sys
import threading

import pytest
from commands import BANRYE_ARGV, CORRECT_BLIZZARD, WRONG_BLIZZARD, write_file


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_save_cancels_running_hunt_and_starts_another(tmp_path):
    path = write_file(tmp_path, "a.py", "print(")
    command = [*BANRYE_ARGV, "--watch", path, "--json", "--no-spoilers", "--search-time", "3600"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        (watchdog := threading.Timer(120, process.kill)).start()

        def save_source(source):
            write_file(tmp_path, "draft", source).replace(path)

        def wait_for_message(phrase):
            assert any(phrase in line for line in process.stderr)

        assert json.loads(process.stdout.readline())["verdict"] == "compile_error"
        save_source(WRONG_BLIZZARD)
        assert json.loads(process.stdout.readline())["puzzle"] == "blizzard"
        save_source(WRONG_BLIZZARD + "\n")
        assert json.loads(process.stdout.readline())["last_counterexample"] == "still_fails"
        save_source(CORRECT_BLIZZARD)
        wait_for_message("Searching")  # the search would run for an hour
        save_source("print(")
        assert json.loads(process.stdout.readline())["verdict"] == "compile_error"
        wait_for_message("Waiting")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert "Traceback" not in process.stderr.read()
        watchdog.cancel()
