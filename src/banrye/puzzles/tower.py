"""Maze Tower Defense is blizzard with two differences: the direction codes, and points for struck marbles."""

from dataclasses import replace
from functools import partial

from banrye.kit.grid import DOWN, LEFT, RIGHT, UP
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.model.text import Text
from banrye.puzzles import blizzard
from banrye.puzzles.fast import blizzard as fast

METADATA = blizzard.METADATA._replace(
    id="tower",
    title=Text("Maze Tower Defense", "미로 타워 디펜스"),
    aliases=("타워", "미로 타워", "타워 디펜스", "maze-tower-defense"),
    judges=[Codetree()],
    rules=(
        *blizzard.METADATA.rules[:-1],
        Text(
            "d is 0 right, 1 down, 2 left or 3 up. A struck marble scores its number too.",
            "d는 0 오른쪽, 1 아래, 2 왼쪽, 3 위입니다. 공격으로 없앤 것도 번호만큼 점수가 됩니다.",
        ),
    ),
    assumed=Text(
        "banrye assumes this puzzle's bounds and guarantees (5 ≤ N ≤ 25, M ≤ 100, the rest as in blizzard).",
        "이 문제의 범위와 보장 조건은 banrye가 가정한 것입니다(5 ≤ N ≤ 25, M ≤ 100, 나머지는 blizzard와 같음).",
    ),
)

TOWER = blizzard.Edition(blizzard.SIDE.replace_bounds(5, 25), {0: RIGHT, 1: DOWN, 2: LEFT, 3: UP})

_STRUCK_MARBLES = "points = sum(game.line[index] for index in hit)"

MISTAKES = [
    Mistake(
        "other-direction-codes",
        "strike",
        blizzard.MISTAKES[0].edits,
        Text("The other judge's direction codes", "다른 채점 사이트의 방향 번호"),
        Text(
            "Here d is 0 right, 1 down, 2 left, 3 up. The program takes them in blizzard's order: up, down, left, "
            "right.",
            "이 문제의 d는 0 오른쪽, 1 아래, 2 왼쪽, 3 위입니다. "
            "이 프로그램은 마법사 상어와 블리자드의 순서(위, 아래, 왼쪽, 오른쪽)를 씁니다.",
        ),
    ),
    Mistake(
        "struck-marbles-not-scored",
        "strike",
        {_STRUCK_MARBLES: "points = 0"},
        Text("Struck marbles don't score", "공격으로 없앤 것을 점수에 넣지 않음"),
        Text(
            "Here the marbles that a strike removes score their number too. The program counts only those that "
            "explode.",
            "이 문제에서는 공격으로 없앤 몬스터도 번호만큼 점수가 됩니다. "
            "이 프로그램은 4개 이상 이어져 사라진 것만 셉니다.",
        ),
    ),
    *blizzard.MISTAKES[2:],
]

PUZZLE = replace(
    blizzard.PUZZLE,
    metadata=METADATA,
    read_input=partial(blizzard.read_input, edition=TOWER),
    edits={"points = 0": _STRUCK_MARBLES},
    shapes=blizzard.build_shapes(TOWER),
    mistakes=MISTAKES,
    fast_solver=lambda case: fast.compute_score(case.board, case.casts, TOWER.directions, scores_struck_marbles=True),
)
