"""The requests that the page can send. web/src/types.d.ts describes every request and reply."""

import json
from collections.abc import Callable
from dataclasses import asdict

from banrye import api
from banrye.browser.host import Host
from banrye.browser.hunt import run_hunt
from banrye.browser.language_detection import detect_languages
from banrye.model.errors import BanryeError
from banrye.oracle.verdicts import list_assumption_warnings
from banrye.puzzles import find_puzzle
from banrye.replay.playback import build_replay
from banrye.reporting.page_data import PageData, build_replay_data


def dispatch_request(call: str, arguments: str, host: Host) -> str:
    """The worker's entry point. `arguments` and the returned reply are JSON."""
    handlers: dict[str, Callable[..., object]] = {
        "generate": api.generate,
        "check": check_input,
        "hunt": lambda **arguments: run_hunt(host, **arguments),
    }
    return json.dumps(handlers[call](**json.loads(arguments)), default=asdict)


def check_input(puzzle: str, text: str) -> PageData:
    selected_puzzle = find_puzzle(puzzle)
    try:
        replay = build_replay(selected_puzzle, text)
    except BanryeError as error:  # the input has no answer, or far exceeds the constraints
        return {"problems": [error.message], "notes": [], "page": None}
    problems = [problem.message for problem in replay.evaluation.problems]
    notes = [note.message for note in list_assumption_warnings(selected_puzzle) if problems]
    return {"problems": problems, "notes": notes, "page": build_replay_data(replay)}


def needs_toolchain(source: str) -> bool:
    return "c++" in detect_languages(source)
