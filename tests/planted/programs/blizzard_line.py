from collections import deque
from itertools import groupby

FIRST = {1: 6, 2: 2, 3: 0, 4: 4}  # 방향마다 상어 바로 옆 칸의 번호


def flatten(rows):
    cells = []
    while rows:
        cells += rows[0]
        rows = list(zip(*rows[1:]))[::-1]
    return [x for x in reversed(cells) if x]


def shoot(beads, d, s):
    targets = [FIRST[d] * k + k + 4 * k * (k - 1) - 1 for k in range(1, s + 1)]
    for i in reversed(targets):
        if i < len(beads):
            del beads[i]


def burst(beads):
    found = []
    start = 0
    for color, group in groupby(beads):
        size = len(list(group))
        if size >= 4:
            found.append((start, size, color))
        start += size
    points = 0
    for start, size, color in reversed(found):
        del beads[start : start + size]
        points += size * color
    return points


def split(beads, limit):
    queue = deque(beads)
    result = []
    while queue:
        color, count = queue.popleft(), 1
        while queue and queue[0] == color:
            queue.popleft()
            count += 1
        result += [count, color]
    return result[:limit]


def solve():
    n, m = map(int, input().split())
    beads = flatten([list(map(int, input().split())) for _ in range(n)])
    answer = 0
    for _ in range(m):
        d, s = map(int, input().split())
        shoot(beads, d, s)
        while points := burst(beads):
            answer += points
        beads = split(beads, n * n - 1)
    print(answer)


solve()
