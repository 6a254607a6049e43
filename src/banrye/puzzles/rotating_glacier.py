"""Codetree's Rotating Glacier is Firestorm, but a block's quadrants move clockwise without rotating."""

from dataclasses import replace

from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.schema import InputSchema
from banrye.model.text import Text
from banrye.puzzles import firestorm as original
from banrye.puzzles.fast import firestorm as fast

METADATA = original.METADATA._replace(
    id="rotating-glacier",
    title=Text("Rotating Glacier", "회전하는 빙하"),
    aliases=(),
    judges=[Codetree()],
    rules=(
        Text(
            "Each cell of a 2^N × 2^N board holds some ice, or 0. A storm of level L cuts the board into blocks of "
            "2^L × 2^L cells. The four quarters of each block move one place clockwise, and don't turn themselves. At "
            "level 0 nothing moves.",
            "2^N × 2^N 격자의 칸마다 얼음의 양이 적혀 있습니다(없으면 0). 단계(레벨)가 L이면 격자를 2^L × 2^L 크기의 "
            "부분 격자로 나누고, 각각을 4등분한 조각을 모양 그대로 시계 방향으로 한 자리씩 옮깁니다. 단계가 0이면 "
            "움직이지 않습니다.",
        ),
        *original.METADATA.rules[1:],
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that this puzzle has the bounds of Baekjoon 20058, and that the largest lump is no lone cell.",
        "이 문제의 범위는 백준 20058번과 같고, 가장 큰 덩어리가 1칸인 입력은 없다고 가정했습니다.",
    ),
)

_LONE_CELL = Text(
    "the largest lump is a lone cell. The judge accepts programs that print 0 for it, and programs that print 1.",
    "가장 큰 덩어리가 1칸입니다. 이때 0을 출력하는 풀이와 1을 출력하는 풀이가 모두 채점을 통과합니다.",
)


def compute_answer(case: original.Case) -> list[int]:
    return fast.compute_answer(case.ice, case.levels, by_quarters=True)


def read_input(schema: InputSchema) -> original.Case:
    case = original.read_input(schema)
    if compute_answer(case)[1] == 1:
        schema.report_violation("lone_cell", _LONE_CELL)
    return case


WHOLE_BLOCK_TURNS = Mistake(
    "whole-block-turns",
    "turn",
    {"shift_cell((row, column), direction, half)": "column, block - 1 - row"},
    Text("The whole block turns", "부분 격자를 통째로 돌림"),
    Text(
        "A quarter moves as it is. The program turns the whole block by 90°, as in Baekjoon 20058.",
        "4등분한 조각은 모양 그대로 자리만 옮깁니다. 이 프로그램은 백준 20058번처럼 통째로 90도 돌립니다.",
    ),
)

PUZZLE = replace(
    original.PUZZLE,
    metadata=METADATA,
    read_input=read_input,
    edits={
        "return column, block - 1 - row  # the top row becomes the right column": (
            "half = block // 2\n"
            "direction = [[RIGHT, DOWN], [UP, LEFT]][row >= half][column >= half]\n"
            "return shift_cell((row, column), direction, half)"
        ),
        "case.side, level)": "case.side, level, by_quarters=True)",
    },
    mistakes=[WHOLE_BLOCK_TURNS, *(mistake for mistake in original.MISTAKES if mistake.id != "lone-cell-is-no-lump")],
    fast_solver=compute_answer,
)
