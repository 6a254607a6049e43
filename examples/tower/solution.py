from itertools import groupby

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
DIRECTIONS = {0: RIGHT, 1: DOWN, 2: LEFT, 3: UP}


def spiral(n):
    """Every cell but the centre, outward: left 1, down 1, right 2, up 2, left 3, and so on."""
    cells = []
    row = column = n // 2
    for leg in range(2 * n - 1):
        down, right = (LEFT, DOWN, RIGHT, UP)[leg % 4]
        for _ in range(leg // 2 + 1):
            row, column = row + down, column + right
            cells.append((row, column))
    return cells[:-1]  # the last leg ends one step off the board


def runs_of(line):
    return [(len(list(run)), number) for number, run in groupby(line)]


n, rounds = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]
cells = spiral(n)
place_of = {cell: place for place, cell in enumerate(cells)}
line = [board[row][column] for row, column in cells if board[row][column]]

score = 0
for _ in range(rounds):
    d, s = map(int, input().split())

    # Strike and slide. The farthest goes first, so that a deletion moves no other target.
    down, right = DIRECTIONS[d]
    for distance in range(s, 0, -1):
        place = place_of[n // 2 + down * distance, n // 2 + right * distance]
        if place < len(line):
            score += line.pop(place)

    # Explode. A whole wave vanishes before any two runs can join.
    runs = runs_of(line)
    while any(length >= 4 for length, _ in runs):
        score += sum(length * number for length, number in runs if length >= 4)
        runs = runs_of([number for length, number in runs if length < 4 for _ in range(length)])

    # Regroup, into a new list: it may be shorter than the old one.
    line = [marble for run in runs for marble in run][: len(cells)]

print(score)
