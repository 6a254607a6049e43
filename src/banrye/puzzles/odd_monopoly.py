"""Codetree's Winner-Takes-All Monopoly is Adult Shark, but an answer of exactly 1,000 is -1."""

from dataclasses import replace

from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.model.text import Text
from banrye.puzzles import adult_shark as original

METADATA = original.METADATA._replace(
    id="odd-monopoly",
    title=Text("Winner-Takes-All Monopoly", "승자독식 모노폴리"),
    aliases=("모노폴리",),
    judges=[Codetree()],
    rules=(
        Text(
            "Here a player is called a shark, a contract a smell and a turn a second, as in Baekjoon 19237.",
            "여기서는 백준 19237번처럼 플레이어를 상어, 독점 계약을 냄새, 한 턴을 1초라고 부릅니다.",
        ),
        *original.METADATA.rules[:-1],
        Text(
            "Print the second in which shark 1 is left alone, or -1 if that is 1,000 or later.",
            "1번 상어만 남게 되는 시간을 출력합니다. 1,000초 이상이면 -1입니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes the bounds of Baekjoon 19237, and that every player starts next to an empty cell.",
        "범위는 백준 19237번과 같고, 처음에는 플레이어마다 옆에 빈칸이 있다고 가정했습니다.",
    ),
)

PRINTS_1000 = Mistake(
    "goes-on-to-1000",
    None,
    {"1000": "1001"},
    Text("1,000 is printed", "1,000을 답으로 출력"),
    Text(
        "Here an answer of 1,000 or more is -1. The program prints 1000, as Baekjoon 19237 would have it.",
        "이 문제는 답이 1,000 이상이면 -1입니다. 이 프로그램은 백준 19237번처럼 1000을 그대로 출력합니다.",
    ),
)

PUZZLE = replace(
    original.PUZZLE, metadata=METADATA, edits={"1001": "1000"}, mistakes=[*original.MISTAKES[:-2], PRINTS_1000]
)
