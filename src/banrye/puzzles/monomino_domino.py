"""Monomino Domino: as in its sequel, but blocks fall after a line vanishes, so each tile keeps its block's number."""

from dataclasses import replace
from functools import partial

from banrye.kit.frames import EventStream, Frame, phase
from banrye.kit.grid import EMPTY, Grid, find_equal_runs
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.model.text import Text
from banrye.puzzles import monomino_domino_2 as sequel

METADATA = sequel.METADATA._replace(
    id="monomino-domino",
    title=Text("Monomino Domino", "모노미노도미노"),
    aliases=("19235",),
    judges=[Baekjoon(1, 512, vm_seconds=1)],
    rules=(
        sequel.METADATA.rules[0],
        Text(
            "Each full row vanishes and scores 1. Then every block falls until it meets a tile or the end. A block of "
            "two tiles falls as one, unless it has lost a tile, and blocks never join. This repeats while any row is "
            "full.",
            "가득 찬 행은 사라지고 한 행에 1점을 얻습니다. 그러면 블록마다 다른 타일이나 끝에 닿을 때까지 떨어집니다. "
            "두 칸짜리 블록은 한 칸이 지워지지 않는 한 붙은 채로 움직이고, 블록끼리 합쳐지지는 않습니다. 가득 찬 행이 "
            "없을 때까지 반복합니다.",
        ),
        sequel.METADATA.rules[2],
    ),
)


# The input

ROW, COLUMN = sequel.ROW, sequel.COLUMN  # `banrye list` reads their bounds from this module


# The rules


def simulate_case(blocks: list[sequel.Block]) -> EventStream:
    boards = sequel.Boards()
    both = boards.green, boards.blue
    yield render_start(0, boards)
    for turn, block in enumerate(blocks, 1):
        yield render_drop(turn, boards, block, sequel.drop_on_both_boards(boards, block, tile=turn))
        while any(full := [sequel.remove_full_rows(board) for board in both]):
            boards.score += sum(full)
            yield render_clear(turn, boards, full)
            if sum(map(apply_gravity, both)):
                yield render_fall(turn, boards)
        if any(pale := [sequel.clear_pale_rows(board) for board in both]):
            yield render_pale(turn, boards, pale)
    return [boards.score, boards.count_tiles()]


def apply_gravity(board: Grid) -> int:
    """Return the total distance fallen. Rows go bottom-up, so a vertical block's top tile follows its bottom one."""
    distance = 0
    for row in reversed(range(sequel.DEPTH - 1)):
        for left, width, tile in find_equal_runs(board[row]):
            level, columns = row, slice(left, left + width)
            while tile != EMPTY and level + 1 < sequel.DEPTH and not any(board[level + 1][columns]):
                board[level][columns], board[level + 1][columns] = [EMPTY] * width, [tile] * width
                level += 1
            distance += level - row
    return distance


# The replay

render_start, render_drop, render_clear = sequel.render_start, sequel.render_drop, sequel.render_clear


@phase("fall", "낙하")
def render_fall(boards: sequel.Boards) -> Frame:
    caption = Text(
        "Each block goes on until it meets a tile or the end. Two tiles with one number stay together.",
        "블록마다 다른 타일이나 끝에 닿을 때까지 떨어집니다. 번호가 같은 두 타일은 붙은 채로 움직입니다.",
    )
    return sequel.build_frame(boards, caption)


render_pale = sequel.render_pale


# The mistakes

MISTAKES = [
    Mistake(
        "nothing-falls",
        "fall",
        {"sum(map(apply_gravity, both))": "False"},
        Text("Rows only move down whole", "블록을 떨어뜨리지 않고 줄만 내림"),
        Text(
            "After a line vanishes, each block falls as far as it can. The program only shifts the lines, as in "
            "Baekjoon 20061.",
            "줄이 사라지면 블록마다 끝까지 떨어집니다. 이 프로그램은 백준 20061번처럼 줄만 통째로 내립니다.",
        ),
    ),
    Mistake(
        "dominoes-break",
        "fall",
        {"find_equal_runs(board[row])": "[(column, 1, tile) for column, tile in enumerate(board[row])]"},
        Text("A block's two tiles fall apart", "두 칸짜리 블록이 쪼개져서 떨어짐"),
        Text(
            "A block stops as soon as either of its tiles meets something. The program lets each tile fall by itself.",
            "두 칸짜리 블록은 한쪽만 걸려도 멈춥니다. 이 프로그램은 타일을 하나씩 따로 떨어뜨립니다.",
        ),
    ),
    Mistake(
        "no-chain",
        "clear",
        {"while any(full": "if any(full"},
        Text("Lines that fill by falling stay", "떨어져서 다시 찬 줄을 안 지움"),
        Text(
            "Falling blocks can fill another line, which vanishes too. The program looks only once for each block.",
            "블록이 떨어져서 다시 가득 찬 줄도 지웁니다. 이 프로그램은 블록을 놓을 때마다 한 번만 검사합니다.",
        ),
    ),
    replace(sequel.PALE_FIRST, edits={"tile=turn))": "tile=turn))\nlist(map(sequel.clear_pale_rows, both))"}),
]

PUZZLE = replace(
    sequel.PUZZLE,
    metadata=METADATA,
    simulate_case=simulate_case,
    build_scene=partial(sequel.build_scene, style="shapes"),
    mistakes=MISTAKES,
)
